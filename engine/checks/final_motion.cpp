// The final check's items about the rig in motion.

#include <fmt/core.h>

#include <algorithm>

#include "engine/checks/final_steps.h"
#include "engine/controls/solve.h"
#include "engine/diagnose/diagnose.h"
#include "engine/error.h"
#include "engine/motion/stress.h"
#include "engine/stopwatch.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// Of its stature: under 2 cm on a person, which the eye does not catch in a step.
constexpr float most_slide_share = 0.01F;
/// Beyond this, a limb plainly does something other than the performer's did.
constexpr float most_limb_error_degrees = 10;

/// Evenly spaced frames of a take, as they play on the rig. All the takes together get a fixed number.
std::vector<std::pair<float, std::vector<Affine>>> sampled_frames(const RigUnderTest& test,
                                                                  const Take& take) {
    constexpr std::size_t frames_in_all = 48;
    constexpr std::size_t least_frames = 3;
    const std::size_t count =
        std::min(take.frames.size(), std::max(least_frames, frames_in_all / test.rig.takes.size()));
    std::vector<std::pair<float, std::vector<Affine>>> frames;
    for (std::size_t at = 0; at < count; ++at) {
        const float seconds = take.seconds() * (static_cast<float>(at) + 0.5F) / static_cast<float>(count);
        frames.emplace_back(seconds, test.played(matrices_at(take, test.skeleton(), seconds)));
    }
    return frames;
}

/// A foot whose IK handle goes down with the body, when it should stay on the ground.
std::optional<JointId> foot_carried_by_body(const RigUnderTest& test) {
    const Armature& armature = test.rig.armature;
    for (const Constraint& constraint : armature.constraints) {
        if (constraint.kind != ConstraintKind::ik || !constraint.target ||
            test.anatomy.parts[constraint.owner] != BodyPart::knee) {
            continue;
        }
        JointId body = constraint.owner;
        for (auto above = armature.skeleton[body].parent; above; above = armature.skeleton[*above].parent) {
            body = armature.skeleton[*above].deforms ? *above : body;
        }
        const Shifts crouch{{body, {.move = {0, -0.1F * test.stature(), 0}}}};
        const Affine handle = test.constrained(free_matrices(armature, {}, crouch))[*constraint.target];
        const Affine at_rest = test.constrained(free_matrices(armature, {}, {}))[*constraint.target];
        if (distance(handle.origin, at_rest.origin) > most_slide_share * test.stature()) {
            return constraint.target;
        }
    }
    return std::nullopt;
}

/// The points at the ends of edges that a pose has made long, and so many times their length at rest.
std::vector<PointId> stretched_in(const RigUnderTest& test, std::span<const Vec3> posed, float most_stretch) {
    constexpr float spike_share = 0.06F; // Of its stature: a short edge may stretch far unseen.
    const Surface& surface = test.rig.body.surface;
    const float least = spike_share * test.stature();
    std::vector<PointId> points;
    for (PointId point = 0; point < surface.size(); ++point) {
        const Vec3 here = posed[surface.copies[point].front()];
        const auto pulled = [&](PointId next) {
            const float now = distance(here, posed[surface.copies[next].front()]);
            return !(now < least ||
                     now < most_stretch * distance(surface.points[point], surface.points[next]));
        };
        if (std::ranges::any_of(surface.neighbours[point], pulled)) {
            points.push_back(point);
        }
    }
    return points;
}

/// Nothing unless the pose overstretches some skin.
std::optional<FinalResult> overstretched(const RigUnderTest& test, std::span<const Affine> matrices,
                                         std::string_view moment) {
    constexpr float ugly_stretch = 5;   // A coarse mesh's armpit or groin can reach this with sound weights.
    constexpr float spike_stretch = 10; // This takes skin that has been left behind, or dragged off.
    const std::vector<Vec3> posed = test.skinned(matrices);
    const std::vector<PointId> ugly = stretched_in(test, posed, ugly_stretch);
    if (ugly.empty()) {
        return std::nullopt;
    }
    const std::vector<PointId> spikes = stretched_in(test, posed, spike_stretch);
    const std::vector<PointId>& points = spikes.empty() ? ugly : spikes;
    const JointId joint = commonest_home(test.rig.body, points);
    return FinalResult{
        .measured = spikes.empty() ? CheckState::warns : CheckState::fails,
        .detail = fmt::format(
            "{}, skin near {} is {}. Look for missing or stray weights there.", moment, test.name(joint),
            spikes.empty() ? "stretched to several times its length" : "pulled into a spike"),
        .joint = joint,
        .vertices = vertices_of(test.rig.body.surface, points)};
}

} // namespace

FinalResult measure_contacts(const RigUnderTest& test) {
    if (const auto handle = foot_carried_by_body(test)) {
        return {.measured = CheckState::fails,
                .detail = fmt::format("{} goes down with the body, so the foot sinks into the ground in a "
                                      "crouch. Parent it to the root.",
                                      test.name(*handle)),
                .joint = handle};
    }
    std::size_t footfalls = 0;
    float most = 0;
    for (const auto& take : test.rig.takes) {
        const float slide = foot_slide(*take, test.skeleton()) / test.stature();
        if (slide > most_slide_share) {
            return {.measured = CheckState::fails,
                    .detail = fmt::format("In {}, a foot that should be planted slides by {:.1f} % of the "
                                          "character's size. Make the clip again "
                                          "with its feet planted.",
                                          take->name, 100 * slide),
                    .joint = take->footfalls.front().joint};
        }
        footfalls += take->footfalls.size();
        most = std::max(most, slide);
    }
    if (const float gap = test.bounds.low.y / test.stature(); std::abs(gap) > most_slide_share) {
        return {.measured = CheckState::warns,
                .detail = fmt::format(
                    "At rest its lowest point is {:.0f} % of its size {} the ground. Put it on y = 0.",
                    100 * std::abs(gap), gap > 0 ? "above" : "below")};
    }
    return {
        .detail =
            footfalls == 0
                ? "It stands on the ground. No clip says when its feet are down, so sliding was not measured."
                : fmt::format(
                      "It stands on the ground, and in {} no foot slides more than {:.2f} % of its size.",
                      counted(footfalls, "footfall", "footfalls"), 100 * most)};
}

FinalResult measure_retargeting(const RigUnderTest& test) {
    for (const auto& take : test.rig.takes) {
        if (take->limb_error_degrees.value_or(0) > most_limb_error_degrees) {
            return {
                .measured = CheckState::fails,
                .detail = fmt::format(
                    "In {}, the limbs are {:.0f}° from the performer's on average. Check the joint map, and "
                    "allow for the rest poses.",
                    take->name, *take->limb_error_degrees)};
        }
    }
    const auto count = [&](BodyPart part) { return std::ranges::count(test.anatomy.parts, part); };
    if (test.anatomy.on_all_fours || count(BodyPart::knee) != 2 || count(BodyPart::elbow) != 2) {
        return {.measured = CheckState::skipped,
                .detail = "It is not a humanoid, so a person's motion does not fit it."};
    }
    try {
        const Mesh& mesh = test.rig.body.mesh;
        const Performance walk = stress_performance(StressClip::walk);
        Task quiet;
        const Take take = retarget(walk, mesh, test.skeleton(),
                                   map_joints(walk.skeleton, mesh, test.skeleton()), {}, quiet);
        const float error = take.limb_error_degrees.value_or(0);
        const float slide = foot_slide(take, test.skeleton()) / test.stature();
        const bool fits = error <= most_limb_error_degrees && slide <= most_slide_share;
        return {
            .measured = fits ? CheckState::passes : CheckState::fails,
            .detail = fmt::format(
                "Given a taller actor's walk, its limbs follow to {:.1f}° on average, and planted feet slide "
                "{:.2f} % of its height.{}",
                error, 100 * slide, fits ? "" : " Check the names and the parents of the limbs' joints.")};
    } catch (const InputError& error) {
        return {.measured = CheckState::fails,
                .detail = std::string("A walk cannot be put on it. ") + error.what()};
    }
}

FinalResult measure_playback(const RigUnderTest& test) {
    constexpr int rounds = 5;
    constexpr double frame_seconds = 1.0 / 60;
    const std::vector<Affine> frame = test.rig.takes.empty()
                                          ? std::vector<Affine>(test.skeleton().size())
                                          : matrices_at(*test.rig.takes.front(), test.skeleton(), 0);
    const double seconds = median_seconds(rounds, {[&] { test.skinned(test.played(frame)); }}).front();
    FinalResult result{
        .detail = fmt::format("Constraints, shapes and skinning take {:.2f} ms a frame on this computer.",
                              1000 * seconds)};
    if (seconds > frame_seconds) {
        result.measured = CheckState::warns;
        result.detail += " That is too slow for 60 frames a second. Give the animator a lighter mesh.";
    }
    const auto too_many = [&](const Influences& row) { return std::ssize(row) > test.rig.limit; };
    if (std::ranges::any_of(test.rig.weights, too_many)) {
        result.measured = CheckState::warns;
        result.detail += fmt::format(
            " Some vertices have over {} influences, which a game engine will drop or be slowed by. Limit "
            "them.",
            test.rig.limit);
    }
    return result;
}

FinalResult measure_real_clip(const RigUnderTest& test) {
    const FinishedRig& rig = test.rig;
    if (rig.takes.empty()) {
        return rig.file_clips == 0
                   ? FinalResult{.measured = CheckState::fails,
                                 .detail =
                                     "The rig has no clip. Retarget one onto it, or make a walk: single "
                                     "poses miss what motion shows."}
                   : FinalResult{
                         .detail = fmt::format("The file has {} to watch, which this check does not measure.",
                                               counted(rig.file_clips, "clip", "clips"))};
    }
    std::size_t frames = 0;
    std::optional<FinalResult> worst;
    for (const auto& take : rig.takes) {
        for (const auto& [seconds, matrices] : sampled_frames(test, *take)) {
            auto found = overstretched(test, matrices, fmt::format("At {:.2f} s of {}", seconds, take->name));
            if (found && (!worst || found->measured > worst->measured)) {
                worst = std::move(found);
            }
            ++frames;
        }
    }
    return worst.value_or(FinalResult{.detail = fmt::format("No skin is overstretched in {} of {}.",
                                                            counted(frames, "frame", "frames"),
                                                            counted(rig.takes.size(), "clip", "clips"))});
}

} // namespace weightroom
