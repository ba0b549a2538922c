#pragma once

#include <span>

#include "exercises/record.h"

namespace weightroom {

/// How the character is being looked at.
struct Viewing {
    Pose pose;
    View view = View::shaded;
    Skinning skinning;
};

inline Viewing viewing_of(const Shot& shot) {
    return {shot.pose, shot.view, shot.skinning};
}

/// The view that colours a fault of this kind, where a pose hardly shows it.
std::optional<View> own_view(FaultKind kind);

/// The view itself if it is some kind's own, and otherwise the shaded one: all that a spot or a picture needs
/// to know.
View judged_view(View view);

/// As `showing`, where 1 and up can be seen, but for any view and either use of the weights.
float plainness(const Finding& finding, const Body& body, const Weights& weights, const Viewing& viewing);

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

/// Whether the picture shows the finding, and has some of it in view.
bool pictured(const Body& body, const Weights& weights, const Finding& finding, const Viewing& viewing,
              const Camera& camera);

} // namespace weightroom
