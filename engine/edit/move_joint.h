#pragma once

#include <memory>

#include "engine/body.h"

namespace weightroom {

/// The body's skeleton with the joint's head at `place`. Its children stay, the bones that end at it follow,
/// and the motions of each bone that changed direction turn with it. With `mirror` its twin goes to the
/// mirror image, and a joint that is its own twin stays on the plane.
Skeleton with_joint_moved(const Body& body, JointId joint, Vec3 place, bool mirror);

/// The joint with the head, tips and motions of `other`. Whether it deforms is no matter of its place.
Joint placed_as(Joint joint, const Joint& other);

/// A joint that has a bone of no length in `after`, and none in the body.
std::optional<JointId> newly_collapsed(const Body& body, const Skeleton& after);

/// The body with this skeleton in it. If it has as many joints, those that were twins stay so, wherever they
/// have gone. Where no joint deforms, it has no territory.
std::shared_ptr<const Body> with_skeleton(Body body, Skeleton skeleton, Task& task);

} // namespace weightroom
