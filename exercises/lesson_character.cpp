// The character that a lesson gives the learner.

#include <fmt/core.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/edit/move_joint.h"
#include "engine/error.h"
#include "engine/io/confined.h"
#include "engine/io/model.h"
#include "engine/rig/twist.h"
#include "exercises/goals.h"
#include "exercises/lesson.h"
#include "exercises/rigging/preparing.h"
#include "exercises/study.h"
#include "exercises/twins.h"

namespace weightroom {
namespace {

/// So that a wrong name is found as the lesson opens, and not at its step.
void check_joints_of_goals(const Lesson& lesson, const Skeleton& skeleton) {
    const auto check = [&](const std::vector<Target>& targets) {
        for (const Target& target : targets) {
            if (!target.joint.empty()) {
                find_joint(skeleton, target.joint);
            }
        }
    };
    for (const LessonStep& step : lesson.steps) {
        check({{.joint = step.joint}});
        if (step.goal) {
            check(step.goal->targets);
            check(step.goal->unless);
        }
    }
    if (lesson.study) {
        check(lesson.study->readings);
    }
}

/// The rig's skeleton, with what the lesson changes about the joint of the first movement and its twin.
Skeleton lesson_skeleton(const Lesson& lesson, const Variant& variant, const Rig& rig) {
    const Movement& movement = variant.movements.front();
    const JointId joint = find_joint(rig.skeleton, movement.joint);
    Body body{.skeleton = rig.skeleton, .surface = weld(rig.mesh)}; // The rest is slow, and not needed.
    body.symmetry = find_symmetry(body.surface, body.skeleton);
    Skeleton skeleton =
        variant.misplaced == Vec3{}
            ? rig.skeleton
            : with_joint_moved(body, joint, rig.skeleton[joint].head + variant.misplaced, true);
    if (!lesson.study) {
        return skeleton;
    }
    if (lesson.study->twist_bones > 0 && !skeleton[joint].parent) {
        throw InputError(fmt::format("{}: {} has no bone above it for \"twist_bones\". Move another joint.",
                                     (lesson.folder / "lesson.toml").string(), movement.joint));
    }
    for (const JointId side : with_twin(body, joint)) {
        Motion& motion = skeleton.joints[side].motions[static_cast<std::size_t>(movement.axis)];
        if (lesson.study->widen) {
            motion.min_degrees = std::min(motion.min_degrees, movement.degrees);
            motion.max_degrees = std::max(motion.max_degrees, movement.degrees);
        }
        if (lesson.study->twist_bones > 0) {
            add_twist_joints(skeleton, side, lesson.study->twist_bones);
        }
    }
    return skeleton;
}

} // namespace

RiggedCharacter load_character(const Lesson& lesson, Seed seed,
                               const std::optional<std::filesystem::path>& own_model) {
    if (lesson.needs_model() != own_model.has_value()) {
        throw InputError(fmt::format(
            fmt::runtime(own_model
                             ? "The lesson \"{}\" has a model of its own. Leave out --model."
                             : "The lesson \"{}\" runs on a model of yours. Name its file with --model."),
            lesson.id));
    }
    const std::string source = own_model ? own_model->string() : lesson.model;
    const auto character = builtin_character(source);
    const auto model = [&] {
        return character   ? model_of(make_character(*character))
               : own_model ? read_model(source)
                           : read_confined_model(source);
    };
    RiggedCharacter rig =
        lesson.rigs() ? prepared_character(model(), lesson.variant(seed).preparation)
                      : RiggedCharacter(character ? make_character(*character) : upright_rig(model()));
    check_joints_of_goals(lesson, rig.skeleton);
    if (lesson.study || lesson.variant(seed).misplaced != Vec3{}) {
        rig.skeleton = lesson_skeleton(lesson, lesson.variant(seed), rig);
    }
    return rig;
}

std::optional<std::filesystem::path> stand_in_model(const Lesson& lesson) {
    return lesson.needs_model() ? std::optional<std::filesystem::path>("builtin:human") : std::nullopt;
}

} // namespace weightroom
