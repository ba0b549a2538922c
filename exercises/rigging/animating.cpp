// Takes, and the rigger's word on how they look.

#include <fmt/core.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/error.h"
#include "engine/lower_case.h"
#include "engine/motion/stress.h"
#include "engine/text.h"
#include "exercises/rigging/changes.h"
#include "exercises/rigging/posture.h"
#include "exercises/rigging/rig_editing.h"

namespace weightroom::rigging {
namespace {

/// Each is a second of frames, which are solved again after every change to the armature.
constexpr std::size_t most_keys = 60;

std::shared_ptr<const Performance> builtin_performance(const std::string& from) {
    const auto clip = from.starts_with(builtin_prefix)
                          ? value_named(all_stress_clips, from.substr(builtin_prefix.size()))
                          : std::nullopt;
    if (!clip) {
        throw InputError(
            fmt::format("No Action may open a file, so “{}” cannot be read. The built-in motions "
                        "are {} and one of: {}.",
                        from, builtin_prefix, names_of(all_stress_clips)));
    }
    Performance performance = stress_performance(*clip);
    performance.take.name = "Borrowed " + lower_case(title_of(*clip));
    return std::make_shared<const Performance>(std::move(performance));
}

Borrowing& last_borrowing(Parts& parts) {
    if (!parts.rest.borrowing) {
        throw InputError("No motion has been retargeted yet. Choose one first.");
    }
    return *parts.rest.borrowing;
}

Outcome retarget_again(Parts& parts, std::string label) {
    const Borrowing& borrowing = last_borrowing(parts);
    const std::string name = borrowing.source->take.name;
    const Body& body = parts.body();
    Take take =
        retarget(*borrowing.source, body.mesh, body.skeleton, borrowing.map, borrowing.settings, parts.task);
    take.name = name;
    std::string reply =
        fmt::format("Limbs are {:.0f}° from the source's on average.", take.limb_error_degrees.value_or(0));
    if (!take.footfalls.empty()) {
        reply += fmt::format(" Planted feet slide {}.", slide_text(body, take));
    }
    parts.keep(std::move(take));
    parts.pose = {};
    return {.reply = std::move(reply), .step = std::move(label), .clip = name};
}

void need_joints(const Parts& parts) {
    if (parts.armature.skeleton.joints.empty()) {
        throw InputError("This model has no skeleton to move. Rig it first.");
    }
}

} // namespace

Outcome change(Parts& parts, const KeyPose& /*key*/) {
    need_joints(parts);
    std::vector<Pose>& keys = parts.rest.keys;
    if (keys.size() >= most_keys) {
        throw InputError(fmt::format("“{}” holds {} poses at most.", keyed_take_name, most_keys));
    }
    keys.push_back(parts.pose);
    keys.back().sliders.clear();
    return {.reply = fmt::format("“{}” has {}, a second apart. An export bakes the constraints into it.",
                                 keyed_take_name, counted(keys.size(), "pose", "poses")),
            .step = "Key the pose"};
}

Outcome change(Parts& parts, const Retarget& borrow) {
    need_joints(parts);
    const std::optional<Borrowing>& last = parts.rest.borrowing;
    if (borrow.source || (borrow.from && (!last || last->from != borrow.from))) {
        const auto source = borrow.source ? borrow.source : builtin_performance(*borrow.from);
        parts.rest.borrowing = {borrow.from.value_or(source->take.name), source,
                                map_joints(source->skeleton, parts.body().mesh, parts.body().skeleton)};
    }
    last_borrowing(parts).settings = borrow.settings;
    return retarget_again(parts, "Retarget " + last->source->take.name);
}

Outcome change(Parts& parts, const MapJoint& row) {
    Borrowing& borrowing = last_borrowing(parts);
    borrowing.map[row.joint] =
        row.to.empty() ? std::nullopt : std::optional(find_joint(borrowing.source->skeleton, row.to));
    return retarget_again(parts, "Map " + parts.name(row.joint));
}

Outcome change(Parts& parts, const Walk& steps) {
    need_joints(parts);
    const Body& body = parts.body();
    Take take = walk(body.mesh, body.skeleton, steps.gait);
    take.name = gait_take_name;
    std::string reply = fmt::format("It walks on {}, with never fewer than {} down. Planted feet slide {}.",
                                    counted(find_legs(body.mesh, body.skeleton).size(), "leg", "legs"),
                                    fewest_feet_down(take), slide_text(body, take));
    parts.keep(std::move(take));
    parts.rest.gait = steps.gait;
    parts.pose = {};
    return {.reply = std::move(reply), .step = "Make a walk", .clip = std::string(gait_take_name)};
}

Outcome change(Parts& parts, const RemoveClip& removal) {
    Rigging& rest = parts.rest;
    if (std::erase_if(rest.takes, [&](const auto& take) { return take->name == removal.clip; }) == 0) {
        throw InputError(fmt::format("No clip “{}” was made here. A file's own clips stay.", removal.clip));
    }
    if (removal.clip == keyed_take_name) {
        rest.keys.clear();
    } else if (removal.clip == gait_take_name) {
        rest.gait.reset();
    }
    if (rest.borrowing && rest.borrowing->source->take.name == removal.clip) {
        rest.borrowing.reset();
    }
    return {.reply = fmt::format("Removed “{}”.", removal.clip), .step = "Remove " + removal.clip};
}

Outcome change(Parts& parts, const Sign& sign) {
    SignOff& sign_off = parts.rest.sign_off;
    if (sign.item && question_of(*sign.item).empty()) {
        throw InputError(fmt::format("“{}” is measured, so it takes no answer.", title_of(*sign.item)));
    }
    if (sign.item) {
        sign_off.answers[*sign.item] = sign.yes;
    }
    sign_off.notes = trimmed(sign.notes.value_or(sign_off.notes));
    sign_off.limits = trimmed(sign.limits.value_or(sign_off.limits));
    return {.step = sign.item ? fmt::format("Answer: {}", title_of(*sign.item)) : "Write the notes"};
}

} // namespace weightroom::rigging
