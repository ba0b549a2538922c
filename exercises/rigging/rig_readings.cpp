// The quantities that read a rigging. Where there is nothing to read, each gives infinity, which meets no
// goal.

#include <algorithm>
#include <sstream>

#include "engine/checks/preflight.h"
#include "engine/controls/handles.h"
#include "engine/text.h"
#include "exercises/dial.h"
#include "exercises/rigging/posture.h"

namespace weightroom {
namespace {

constexpr float unreadable = INFINITY;

const Rigging& rigging_in(const Specimen& s) {
    return s.attempt.bench().rigging();
}

template <typename Items, typename Test>
float how_many(const Items& items, const Test& test) {
    return static_cast<float>(std::ranges::count_if(items, test));
}

float fixable_of(const Aim& /*aim*/, const Specimen& s) {
    const Body& body = s.attempt.body();
    return how_many(
        preflight(body.mesh, body.surface, body.skeleton, nullptr),
        [](const PreflightResult& result) { return result.fix && result.state != CheckState::passes; });
}

float loops_of(const Aim& aim, const Specimen& s) {
    return static_cast<float>(edge_loops_at(s.attempt.body().surface, s.attempt.body().skeleton, aim.joint));
}

float markers_left(const Aim& /*aim*/, const Specimen& s) {
    return how_many(all_markers, [&](Marker marker) {
        return is_needed(marker) && !rigging_in(s).markers.contains(marker);
    });
}

float marker_doubts(const Aim& /*aim*/, const Specimen& s) {
    const Markers& markers = rigging_in(s).markers;
    return how_many(check_markers(s.attempt.body().surface, markers),
                    [&](const MarkerDoubt& doubt) { return markers.contains(doubt.marker); });
}

Vec3 posed_head(const Aim& aim, const Specimen& s) {
    return transform_point(posture_of(s.attempt.bench(), s.pose).matrices[aim.joint],
                           s.attempt.body().skeleton[aim.joint].head);
}

float distance_of(const Aim& aim, const Specimen& s) {
    const Vec3 place = place_of(aim.target, s.attempt);
    if (!aim.target.marker) {
        return centimetres * distance(posed_head(aim, s), place);
    }
    const Markers& markers = rigging_in(s).markers;
    const auto found =
        markers.find(on_right_side(s.attempt) ? twin_of(*aim.target.marker) : *aim.target.marker);
    return found == markers.end() ? unreadable : centimetres * distance(found->second, place);
}

bool is_working_ik(const Constraint& constraint) {
    return constraint.kind == ConstraintKind::ik && constraint.target;
}

/// Of the IK that the joint owns.
float ik_influence(const Aim& aim, const Specimen& s) {
    for (const Constraint& constraint : rigging_in(s).constraints) {
        if (constraint.owner == aim.joint && is_working_ik(constraint)) {
            return percent * constraint.influence;
        }
    }
    return unreadable;
}

/// Likewise.
template <float IkTrial::*Measure>
float tried(const Aim& aim, const Specimen& s) {
    const Armature armature = armature_of(s.attempt.bench());
    for (std::size_t index = 0; index < armature.constraints.size(); ++index) {
        if (armature.constraints[index].owner == aim.joint && is_working_ik(armature.constraints[index])) {
            return try_ik(armature, index).*Measure;
        }
    }
    return unreadable;
}

/// Of the joint's own constraints, those that say why they are there.
float reasons_of(const Aim& aim, const Specimen& s) {
    return how_many(rigging_in(s).constraints, [&](const Constraint& constraint) {
        return constraint.owner == aim.joint && !trimmed(constraint.reason).empty() &&
               (constraint.target || !fields_of(constraint.kind).target);
    });
}

/// Those that the joint drives.
float correctives_of(const Aim& aim, const Specimen& s) {
    return how_many(rigging_in(s).shapes,
                    [&](const auto& shape) { return shape->driver && shape->driver->joint == aim.joint; });
}

float slider_of(const Aim& aim, const Specimen& s) {
    const auto found = s.pose.sliders.find(aim.target.shape);
    return found == s.pose.sliders.end() ? 0 : percent * found->second;
}

/// The retargeted take, or else the procedural walk.
std::shared_ptr<const Take> take_in_work(const Specimen& s) {
    const Rigging& rigging = rigging_in(s);
    return take_named(rigging, rigging.borrowing ? rigging.borrowing->source->take.name : gait_take_name);
}

float limb_error(const Aim& /*aim*/, const Specimen& s) {
    const auto take = take_in_work(s);
    return take ? take->limb_error_degrees.value_or(unreadable) : unreadable;
}

float slide_of(const Aim& /*aim*/, const Specimen& s) {
    const auto take = take_in_work(s);
    return take && !take->footfalls.empty() ? centimetres * foot_slide(*take, s.attempt.body().skeleton)
                                            : unreadable;
}

float feet_down(const Aim& /*aim*/, const Specimen& s) {
    const auto take = take_in_work(s);
    return take ? static_cast<float>(fewest_feet_down(*take)) : 0;
}

float stride_of(const Aim& /*aim*/, const Specimen& s) {
    return rigging_in(s).gait ? percent * rigging_in(s).gait->stride : 0;
}

template <CheckState State>
float checks_that(const Aim& /*aim*/, const Specimen& s) {
    Task unwatched;
    return how_many(final_results(s.attempt.bench(), 0, s.attempt.record().limit, unwatched),
                    [](const FinalResult& result) { return result.state == State; });
}

/// In the shorter of the notes and the limits.
float note_words(const Aim& /*aim*/, const Specimen& s) {
    const auto words_in = [](const std::string& text) {
        // A script that leaves no spaces has about this many bytes to a word.
        constexpr std::size_t longest_word = 12;
        std::istringstream stream(text);
        std::size_t count = 0;
        for (std::string word; stream >> word;) {
            count += std::max<std::size_t>(1, word.size() / longest_word * 2);
        }
        return static_cast<float>(count);
    };
    return std::min(words_in(rigging_in(s).sign_off.notes), words_in(rigging_in(s).sign_off.limits));
}

/// By Quantity.
constexpr std::array<Dial, static_cast<std::size_t>(Quantity::note_words) -
                               static_cast<std::size_t>(Quantity::untested)>
    dials{{
        {"fixable", "Fixes on offer", "", 0, Depends::on_diagnosis, fixable_of},
        {"edge_loops", "Edge loops", "", 0, Depends::on_weights, loops_of},
        {"markers_left", "Markers to place", "", 0, Depends::little, markers_left},
        {"marker_doubts", "Markers in doubt", "", 0, Depends::on_weights, marker_doubts},
        {"distance", "From its place", " cm", 1, Depends::on_pose, distance_of},
        {"ik_influence", "On IK", "%", 0, Depends::little, ik_influence},
        {"flip", "Worst flip", "°", 0, Depends::on_weights, tried<&IkTrial::flip_degrees>},
        {"wrong_bend", "Bends astray by", "°", 0, Depends::on_weights, tried<&IkTrial::wrong_degrees>},
        {"reasons", "Constraints with a reason", "", 0, Depends::little, reasons_of},
        {"correctives", "Correctives", "", 0, Depends::little, correctives_of},
        {"slider", "Slider", "%", 0, Depends::little, slider_of},
        {"limb_error", "Limbs off the source", "°", 0, Depends::little, limb_error},
        {"foot_slide", "Feet slide", " cm", 1, Depends::on_weights, slide_of},
        {"feet_down", "Fewest feet down", "", 0, Depends::on_weights, feet_down},
        {"stride", "Stride", "%", 0, Depends::little, stride_of},
        {"checks_failing", "Checks that fail", "", 0, Depends::on_diagnosis, checks_that<CheckState::fails>},
        {"checks_asking", "Questions left", "", 0, Depends::on_diagnosis, checks_that<CheckState::asks>},
        {"note_words", "Words in each note", "", 0, Depends::little, note_words},
    }};

} // namespace

std::span<const Dial> rigging_dials() {
    return dials;
}

} // namespace weightroom
