#include "exercises/rigging/rig_editing.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/controls/solve.h"
#include "engine/error.h"
#include "exercises/rigging/changes.h"
#include "exercises/rigging/posture.h"

namespace weightroom {
namespace rigging {

void Parts::renumber(const Renumbering& joints) {
    rest.file_joints = false;
    pose = renumbered(pose, joints);
    for (Pose& key : rest.keys) {
        key = renumbered(key, joints);
    }
    for (auto& shape : rest.shapes) {
        if (shape->driver && joints[shape->driver->joint] != shape->driver->joint) {
            // One that has lost its joint keeps what was sculpted, behind a slider.
            BlendShape heir = *shape;
            const auto joint = joints[shape->driver->joint];
            heir.driver = joint ? std::optional(Turn{*joint, shape->driver->axis, shape->driver->degrees})
                                : std::nullopt;
            shape = std::make_shared<const BlendShape>(std::move(heir));
        }
    }
    for (auto& take : rest.takes) {
        take = std::make_shared<const Take>(renumbered(*take, joints));
    }
    if (rest.borrowing) {
        const JointMap was = std::exchange(rest.borrowing->map, JointMap(armature.skeleton.size()));
        for (std::size_t joint = 0; joint < std::min(was.size(), joints.size()); ++joint) {
            if (joints[joint]) {
                rest.borrowing->map[*joints[joint]] = was[joint];
            }
        }
    }
}

void Parts::keep(Take take) {
    const auto old = std::ranges::find(rest.takes, take.name, &Take::name);
    (old != rest.takes.end() ? *old : rest.takes.emplace_back()) =
        std::make_shared<const Take>(std::move(take));
}

} // namespace rigging

namespace {

rigging::Parts parts_of(const Workbench& bench, Task& task) {
    return {bench, task, armature_of(bench), bench.rigging(), bench.weights().sharing(), bench.pose()};
}

Outcome apply_to(rigging::Parts& parts, const RigAction& action) {
    Outcome outcome = std::visit([&](const auto& kind) { return change(parts, kind); }, action.kind);
    check_constraints(parts.armature);
    return outcome;
}

RigState assembled(rigging::Parts& parts) {
    Rigging& rest = parts.rest;
    const Skeleton& skeleton = parts.armature.skeleton;
    const Rigging& was = parts.bench.rigging();
    rest.bones = parts.armature.bones;
    rest.constraints = parts.armature.constraints;
    rest.file_joints = rest.file_joints && std::ranges::equal(skeleton.joints, parts.body().skeleton.joints,
                                                              {}, &Joint::parent, &Joint::parent);
    if (rest.borrowing) {
        rest.borrowing->map.resize(skeleton.size());
    }
    if (!rest.keys.empty() && (rest.keys != was.keys || rest.constraints != was.constraints ||
                               rest.bones != was.bones || skeleton.joints != parts.body().skeleton.joints)) {
        parts.keep(keyed_take(parts.armature, rest.keys));
    }
    return {skeleton, std::make_shared<const Rigging>(rest)};
}

} // namespace

Outcome perform_rigging(Workbench& bench, const RigAction& action, Task& task) {
    try {
        rigging::Parts parts = parts_of(bench, task);
        Outcome outcome = apply_to(parts, action);
        const RigChange change{bench.rig_state(), assembled(parts)};
        if (*change.after.rigging == bench.rigging() && !parts.bind_again &&
            change.after.skeleton.joints == change.before.skeleton.joints) {
            return {.reply = "That changed nothing.", .clip = outcome.clip};
        }
        Workbench next = bench;
        next.adopt(change.after, task);
        if (parts.bind_again) {
            parts.weights =
                bound_weights(Workbench(next.shared_body()), {BindMethod::automatic}, nullptr, task);
        }
        next.set_pose(parts.pose);
        outcome.checkpoint = next.edit(std::move(parts.weights), outcome.step, {}, change)->id;
        bench = std::move(next);
        return outcome;
    } catch (const InputError& error) {
        return refusal(error.what());
    }
}

std::optional<RigState> rig_preview(const Workbench& bench, const RigAction& action) {
    try {
        Task unwatched;
        rigging::Parts parts = parts_of(bench, unwatched);
        apply_to(parts, action);
        return assembled(parts);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::string constraint_title(const Skeleton& skeleton, const Constraint& constraint) {
    return fmt::format("{} · {}", skeleton[constraint.owner].name, title_of(constraint.kind));
}

float height_of(const Body& body) {
    const Bounds bounds = bounds_of(body.mesh.positions);
    return bounds.high.y > bounds.low.y ? bounds.high.y - bounds.low.y : body.surface.extent;
}

std::string slide_text(const Body& body, const Take& take) {
    const float slide = foot_slide(take, body.skeleton);
    return fmt::format("{:.1f} cm ({:.1f}% of its height)", 100 * slide, 100 * slide / height_of(body));
}

} // namespace weightroom
