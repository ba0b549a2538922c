#pragma once

#include <span>

#include "exercises/record.h"

namespace weightroom {

/// The points in this pose, from where they are best seen.
Sight sight_of(const Body& body, const Weights& weights, std::span<const PointId> points, const Pose& pose);

/// The finding in its worst pose.
Sight sight_of(const Body& body, const Weights& weights, const Finding& finding);

/// The same, or the finding at rest if that pose buries most of it where no brush can go.
Sight paintable_sight(const Body& body, const Weights& weights, const Finding& finding);

/// The whole model, from the front and a little to its left.
Camera whole_view(const Body& body);

/// False for a fault that is inside a mouth or under armour, which nobody could click.
bool can_be_seen(const Body& body, const Weights& weights, const Finding& finding);

/// Some of the finding's points that this camera sees in this pose.
std::vector<PointId> seen_of(const Body& body, const Weights& weights, const Finding& finding,
                             const Pose& pose, const Camera& camera);

/// Whether the picture has some of the finding in view, in a pose that shows it.
bool pictured(const Body& body, const Weights& weights, const Finding& finding, const Pose& pose,
              const Camera& camera);

} // namespace weightroom
