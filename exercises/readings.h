#pragma once

// A reading is one number about an attempt. docs/packs.md says what each quantity is.

#include "engine/autorig/markers.h"
#include "engine/skin/skinning.h"
#include "exercises/attempt.h"

namespace weightroom {

enum class Quantity : std::uint8_t {
    weight,
    sum,
    angle,
    cosine,
    girth,
    bulge,
    stretch,
    bent_pieces,
    offset,
    drift,
    unweighted,
    over_limit,
    not_normalized,
    asymmetric,
    torn,
    influences,
    faulty,
    faulty_share,
    unmended,
    untested,
    fixable, ///< From here on they read the rigging.
    edge_loops,
    markers_left,
    marker_doubts,
    distance,
    ik_influence,
    flip,
    wrong_bend,
    reasons,
    correctives,
    slider,
    limb_error,
    foot_slide,
    feet_down,
    stride,
    checks_failing,
    checks_asking,
    note_words,
};

std::vector<Quantity> all_quantities();
std::string_view name_of(Quantity quantity);

/// What a reading changes with, and so when it must be taken again.
enum class Depends : std::uint8_t {
    little,       ///< It costs nothing.
    on_weights,   ///< Or on anything else that an edit changes.
    on_pose,      ///< And on the weights.
    on_diagnosis, ///< On the weights, and too slow for a frame.
};

Depends dependence_of(Quantity quantity);

/// A quantity, and the bounds that it should lie within. With neither, it is only shown.
struct Target {
    Quantity of = Quantity::angle;
    std::optional<float> at_least;
    std::optional<float> at_most;
    std::string joint; ///< Empty for that of the first movement.
    std::optional<Axis> axis;
    std::string label;            ///< In place of the quantity's own.
    std::optional<Vec3> place;    ///< For `distance`, on the left side.
    std::optional<Marker> marker; ///< What `distance` is of, in place of the joint.
    std::string shape;            ///< For `slider`.

    bool bounded() const { return at_least || at_most; }
    /// It goes by the value as the screen rounds it, so that what looks right is right.
    bool met_by(float value) const;
};

/// The character that is read: an attempt's own, or one of its setups, or one that is ahead of it in a drag.
struct Specimen {
    const Attempt& attempt;
    const Weights& weights;
    Pose pose; ///< With any driven joints turned.
    Skinning skinning;
};

/// The attempt as it stands.
Specimen specimen_of(const Attempt& attempt);

float reading(const Target& target, const Specimen& specimen);

/// "Girth kept".
std::string title_of(const Target& target, const Attempt& attempt);
/// With its unit: "26%", "1.5 cm".
std::string reading_text(Quantity quantity, float value);
/// "at least 90°", "45% to 55%". Empty with no bounds.
std::string bounds_text(const Target& target);

/// The joint and axis that the target is about, and how far the lesson or the joint's range takes them.
Turn turn_of(const Target& target, const Attempt& attempt);
/// Whether the variant's first movement is on the character's right, so that it gets mirror images.
bool on_right_side(const Attempt& attempt);
/// Nothing unless the variant watches one.
std::optional<VertexId> watched_vertex(const Attempt& attempt);
/// The target's place, on the variant's side.
Vec3 place_of(const Target& target, const Attempt& attempt);
/// Where the joint of the first movement belongs.
Vec3 rightful_place(const Attempt& attempt);
/// Where a place that this joint carries would be in the pose, if the joint were there.
Vec3 on_course(const Attempt& attempt, Vec3 place, const Pose& pose);

} // namespace weightroom
