#pragma once

// What the Author screen works out for an author: a first movement, and a fault from a click.

#include "engine/body.h"
#include "exercises/lesson.h"

namespace weightroom {

/// Raising an arm, or failing that bending the longest bone.
Movement first_movement_of(const Skeleton& skeleton);

/// As far as it goes, up to a right angle.
float usual_degrees(const Motion& motion);

/// The joint's main motion, that far.
Movement bending_of(const Skeleton& skeleton, JointId joint);

/// To about a ten-thousandth of the model's size, so that the file can be read.
float legible(float length, const Body& body);
Vec3 legible(Vec3 place, const Body& body);
Camera legible(Camera camera, const Body& body);

/// A fault at that point of the skin, of a size that suits the limb. A bleed follows `moved`, the joint that
/// the lesson poses, unless that carries the skin already.
FaultRecipe fault_at(const Body& body, PointId point, FaultKind kind, JointId moved);

/// Offers the kind's name and the tools that cure it, and unlocks the view that it is found in.
void suit_lesson_to(Lesson& lesson, FaultKind kind);

} // namespace weightroom
