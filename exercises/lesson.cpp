#include "exercises/lesson.h"

#include <fmt/core.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/edit/move_joint.h"
#include "engine/error.h"
#include "engine/io/confined.h"
#include "engine/io/model.h"
#include "engine/rig/twist.h"
#include "engine/text.h"
#include "exercises/dealing.h"
#include "exercises/goals.h"
#include "exercises/pack_files.h"
#include "exercises/rigging/preparing.h"
#include "exercises/study.h"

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

bool Lesson::has(Step kind) const {
    return std::ranges::count(steps, kind, &LessonStep::kind) > 0;
}

bool Lesson::allows(Tool tool) const {
    const Tool wider = tool == Tool::clean   ? Tool::limit
                       : tool == Tool::weld  ? Tool::fill
                       : tool == Tool::table ? Tool::paint
                                             : tool;
    return std::ranges::count(tools, tool) + std::ranges::count(tools, wider) > 0;
}

bool Lesson::rigs() const {
    return std::ranges::any_of(tools, is_for_rigging) ||
           std::ranges::any_of(variants, [](const Variant& variant) { return !variant.preparation.empty(); });
}

std::vector<Pack> read_packs(const std::filesystem::path& folder) {
    std::error_code error;
    std::vector<std::filesystem::path> found;
    if (has_manifest(folder)) {
        found.push_back(folder);
    } else {
        for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
            if (has_manifest(entry.path())) {
                found.push_back(entry.path());
            }
        }
    }
    if (found.empty()) {
        throw InputError(
            fmt::format("{}: {}. Name the folder that holds a pack's pack.toml.", folder.string(),
                        std::filesystem::is_directory(folder, error) ? "there is no lesson pack here"
                                                                     : "there is no such folder"));
    }
    std::sort(found.begin(), found.end());
    std::vector<Pack> packs;
    std::ranges::transform(found, std::back_inserter(packs), [](const auto& one) { return read_pack(one); });
    std::ranges::stable_sort(packs, {}, &Pack::order);
    return packs;
}

std::shared_ptr<const Lesson> find_lesson(const std::vector<Pack>& packs, std::string_view id) {
    std::vector<std::string> names;
    for (const Pack& pack : packs) {
        for (const auto& lesson : pack.lessons) {
            if (goes_by(*lesson, id)) {
                return lesson;
            }
            names.push_back(id.find('/') == std::string_view::npos ? lesson->id : full_id(*lesson));
        }
    }
    const std::vector<std::string_view> ids(names.begin(), names.end());
    throw InputError(fmt::format("There is no lesson \"{}\".{} `weightroom lesson list` names them all.", id,
                                 did_you_mean(id, ids)));
}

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

} // namespace weightroom
