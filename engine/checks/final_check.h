#pragma once

// The last look at a rig before an animator gets it. It measures what can be measured, and asks for the rest.

#include <map>

#include "engine/checks/check_state.h"
#include "engine/motion/take.h"
#include "engine/shapes/blend_shape.h"

namespace weightroom {

enum class FinalItem : std::uint8_t {
    hierarchy,
    neutral_pose,
    weights,
    shoulders,
    elbows,
    hips,
    knees,
    ik_fk,
    contacts,
    face,
    retargeting,
    playback,
    real_clip,
};
inline constexpr std::array all_final_items{
    FinalItem::hierarchy, FinalItem::neutral_pose, FinalItem::weights,     FinalItem::shoulders,
    FinalItem::elbows,    FinalItem::hips,         FinalItem::knees,       FinalItem::ik_fk,
    FinalItem::contacts,  FinalItem::face,         FinalItem::retargeting, FinalItem::playback,
    FinalItem::real_clip};
/// "ik_fk", and "IK and FK".
std::string_view name_of(FinalItem item);
std::string_view title_of(FinalItem item);
/// What a person is asked about it, to which yes is the good answer. Empty where measuring is enough.
std::string_view question_of(FinalItem item);

/// What the rigger has said.
struct SignOff {
    std::map<FinalItem, bool> answers;
    std::string notes;  ///< For the animator.
    std::string limits; ///< What the rig is known not to do.
    bool operator==(const SignOff&) const = default;
};

using Takes = std::vector<std::shared_ptr<const Take>>;

struct FinishedRig {
    const Body& body;
    const Weights& weights;
    const Armature& armature; ///< Its skeleton is the body's.
    const BlendShapes& shapes;
    const Takes& takes;
    std::size_t file_clips = 0;
    const SignOff& sign_off;
    int limit = 4; ///< Influences for each vertex.
};

struct FinalResult {
    FinalItem item = FinalItem::hierarchy;
    CheckState measured = CheckState::passes; ///< Never `asks`.
    CheckState state = CheckState::passes;    ///< With the answer taken in. No answer passes what failed.
    std::string detail;                       ///< What was measured and, unless it passes, what to do.
    std::optional<JointId> joint;             ///< Where to look,
    Pose pose;                                ///< in what pose,
    std::vector<VertexId> vertices;           ///< and at what.
};

/// One for each item, in order. Only `playback` is timed, and it never does worse than warn.
std::vector<FinalResult> final_check(const FinishedRig& rig, Task& task);

/// The results with these answers in place of those that they were made with. It costs nothing.
std::vector<FinalResult> with_answers(std::vector<FinalResult> results, const SignOff& sign_off);

} // namespace weightroom
