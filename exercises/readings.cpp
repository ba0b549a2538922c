#include "exercises/readings.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/audit.h"
#include "engine/diagnose/diagnose.h"
#include "engine/diagnose/shape.h"
#include "engine/region.h"
#include "engine/skin/reference.h"
#include "engine/text.h"
#include "exercises/answer_key.h"
#include "exercises/dial.h"
#include "exercises/mending.h"
#include "exercises/rigging/posture.h"
#include "exercises/study.h"
#include "exercises/twins.h"

namespace weightroom {
namespace {

/// A plate whose edges change by less than this share still looks solid.
constexpr float solid_stretch = 0.01F;

Turn first_turn(const Attempt& attempt) {
    return attempt.movements().empty() ? attempt.movement().value_or(Turn{}) : attempt.movements().front();
}

std::vector<Vec3> posed_vertices(const Specimen& s) {
    const Posture posture = posture_of(s.attempt.bench(), s.pose);
    return skin_reference(shaped_mesh(s.attempt.bench(), posture), s.weights, posture.matrices,
                          s.skinning.method, s.skinning.use)
        .positions;
}

const Influences& watched_row(const Specimen& s) {
    return s.weights[watched_vertex(s.attempt).value_or(0)];
}

Audit audit_of(const Specimen& s) {
    const Body& body = s.attempt.body();
    return audit_weights(s.weights, body.surface, body.symmetry, s.attempt.record().limit);
}

float weight_on(const Aim& aim, const Specimen& s) {
    return weight_of(watched_row(s), aim.joint);
}

float sum_of(const Aim& /*aim*/, const Specimen& s) {
    return weight_sum(watched_row(s));
}

float angle_of(const Aim& aim, const Specimen& s) {
    return std::abs(s.pose.degrees(aim.joint, aim.axis));
}

float half_cosine(const Aim& aim, const Specimen& s) {
    return percent * std::cos(to_radians(angle_of(aim, s)) / 2);
}

float girth_of(const Aim& aim, const Specimen& s) {
    return percent * girth_kept(s.attempt.body(), aim.joint, posed_vertices(s));
}

float bulge_of(const Aim& aim, const Specimen& s) {
    const Body& body = s.attempt.body();
    return percent *
           bulge_at(body, aim.joint, posture_of(s.attempt.bench(), s.pose).matrices, posed_vertices(s));
}

float worst_stretch(const Aim& /*aim*/, const Specimen& s) {
    const std::vector<float> stretches = piece_stretches(s.attempt.body().surface, posed_vertices(s));
    return stretches.empty() ? 0 : percent * std::ranges::max(stretches);
}

float bent_pieces(const Aim& /*aim*/, const Specimen& s) {
    return static_cast<float>(
        std::ranges::count_if(piece_stretches(s.attempt.body().surface, posed_vertices(s)),
                              [](float stretch) { return stretch > solid_stretch; }));
}

float offset_of(const Aim& /*aim*/, const Specimen& s) {
    return centimetres *
           distance(s.attempt.body().skeleton[first_turn(s.attempt).joint].head, rightful_place(s.attempt));
}

/// Over the skin of the joints below it, which no sound blend at the joint reaches.
float drift_of(const Aim& /*aim*/, const Specimen& s) {
    const Body& body = s.attempt.body();
    const JointId joint = first_turn(s.attempt).joint;
    const std::vector<bool> carried = carried_by(body.skeleton, joint);
    Skeleton right = body.skeleton;
    right.joints[joint].head = rightful_place(s.attempt);
    const std::vector<Affine> matrices = skinning_matrices(right, s.pose);
    const std::vector<Vec3> posed = posed_vertices(s);
    float total = 0;
    float area = 0;
    for (PointId point = 0; point < body.surface.size(); ++point) {
        if (const JointId home = body.territory.home(point); carried[home] && home != joint) {
            const Vec3 wanted = transform_point(matrices[home], body.surface.points[point]);
            total += body.surface.areas[point] * distance(posed[body.surface.copies[point].front()], wanted);
            area += body.surface.areas[point];
        }
    }
    return area > 0 ? centimetres * total / area : 0;
}

template <std::vector<VertexId> Audit::*List>
float audited(const Aim& /*aim*/, const Specimen& s) {
    return static_cast<float>((audit_of(s).*List).size());
}

float most_influences(const Aim& /*aim*/, const Specimen& s) {
    return static_cast<float>(audit_of(s).max_influences);
}

float faulty_in(const Body& body, const Weights& weights) {
    Region faulty(body.surface.size());
    for (const Finding& finding : diagnose(body, weights)) {
        for (const PointId point : finding.points) {
            faulty[point] = faulty[point] || finding.severity == Severity::fault;
        }
    }
    return static_cast<float>(vertices_of(body.surface, points_of(faulty)).size());
}

float faulty_of(const Aim& /*aim*/, const Specimen& s) {
    return faulty_in(s.attempt.body(), s.weights);
}

float faulty_share(const Aim& aim, const Specimen& s) {
    const float start = faulty_in(s.attempt.body(), s.attempt.bench().starting_weights());
    return percent * faulty_of(aim, s) / std::max(start, 1.0F);
}

/// On the first movement's side only, since the other is left to a mirror.
float unmended_of(const Aim& aim, const Specimen& s) {
    const Body& body = s.attempt.body();
    Region faulty(body.surface.size());
    const std::vector<const Finding*> began = faults_to_mend(s.attempt);
    for (const Finding& finding : open_faults(s.attempt, s.weights)) {
        if (std::ranges::none_of(began,
                                 [&](const Finding* fault) { return same_fault(body, *fault, finding); })) {
            continue;
        }
        for (const PointId point : finding.points) {
            const bool on_right = body.symmetry.side(body.surface.points[point]) < 0;
            faulty[point] =
                faulty[point] || (finding.joint == aim.joint && on_right == on_right_side(s.attempt));
        }
    }
    return static_cast<float>(vertices_of(body.surface, points_of(faulty)).size());
}

float untested_of(const Aim& /*aim*/, const Specimen& s) {
    std::size_t count = 0;
    for (const Setup* setup : setups_of(s.attempt)) {
        for (std::size_t movement = 0; movement < s.attempt.movements().size(); ++movement) {
            count += tested(s.attempt, *setup, movement) ? 0U : 1U;
        }
    }
    return static_cast<float>(count);
}

/// By Quantity.
constexpr std::array<Dial, static_cast<std::size_t>(Quantity::untested) + 1> skin_dials{{
    {"weight", "Weight", "", 2, Depends::little, weight_on},
    {"sum", "Total", "", 2, Depends::little, sum_of},
    {"angle", "Angle", "°", 0, Depends::little, angle_of},
    {"cosine", "cos(θ/2)", "%", 0, Depends::little, half_cosine},
    {"girth", "Girth kept", "%", 0, Depends::on_pose, girth_of},
    {"bulge", "Bulge", "%", 0, Depends::on_pose, bulge_of},
    {"stretch", "Worst stretch", "%", 0, Depends::on_pose, worst_stretch},
    {"bent_pieces", "Bent pieces", "", 0, Depends::on_pose, bent_pieces},
    {"offset", "From its place", " cm", 1, Depends::little, offset_of},
    {"drift", "Limb off course", " cm", 1, Depends::on_pose, drift_of},
    {"unweighted", "Unweighted", "", 0, Depends::on_weights, audited<&Audit::unweighted>},
    {"over_limit", "Over the limit", "", 0, Depends::on_weights, audited<&Audit::over_limit>},
    {"not_normalized", "Sums not 1", "", 0, Depends::on_weights, audited<&Audit::not_normalized>},
    {"asymmetric", "Asymmetric", "", 0, Depends::on_weights, audited<&Audit::asymmetric>},
    {"torn", "Torn", "", 0, Depends::on_weights, audited<&Audit::torn_seam>},
    {"influences", "Most influences", "", 0, Depends::on_weights, most_influences},
    {"faulty", "Faulty vertices", "", 0, Depends::on_diagnosis, faulty_of},
    {"faulty_share", "Faults, of the start", "%", 0, Depends::on_diagnosis, faulty_share},
    {"unmended", "Left to mend", "", 0, Depends::on_diagnosis, unmended_of},
    {"untested", "Tests to go", "", 0, Depends::little, untested_of},
}};

const Dial& dial_of(Quantity quantity) {
    const auto index = static_cast<std::size_t>(quantity);
    return index < skin_dials.size() ? skin_dials[index] : rigging_dials()[index - skin_dials.size()];
}

} // namespace

std::vector<Quantity> all_quantities() {
    std::vector<Quantity> all;
    const std::size_t count = skin_dials.size() + rigging_dials().size();
    all.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        all.push_back(static_cast<Quantity>(index));
    }
    return all;
}

std::string_view name_of(Quantity quantity) {
    return dial_of(quantity).name;
}

Depends dependence_of(Quantity quantity) {
    return dial_of(quantity).depends;
}

bool Target::met_by(float value) const {
    const float half_digit = 0.5F * std::pow(10.0F, static_cast<float>(-dial_of(of).decimals));
    return value > at_least.value_or(value) - half_digit && value < at_most.value_or(value) + half_digit;
}

Specimen specimen_of(const Attempt& attempt) {
    return {attempt, attempt.bench().weights(), driven_pose(attempt, attempt.bench().pose()),
            skinning_of(attempt)};
}

float reading(const Target& target, const Specimen& specimen) {
    return dial_of(target.of).read({turn_of(target, specimen.attempt), target}, specimen);
}

std::string title_of(const Target& target, const Attempt& attempt) {
    const Turn turn = turn_of(target, attempt);
    const Joint& joint = attempt.body().skeleton[turn.joint];
    return !target.label.empty()           ? target.label
           : target.of == Quantity::weight ? "Weight on " + joint.name
           : target.of == Quantity::slider ? target.shape
           : target.of == Quantity::angle  ? joint.motion(turn.axis).label
                                           : std::string(dial_of(target.of).title);
}

std::string reading_text(Quantity quantity, float value) {
    const Dial& dial = dial_of(quantity);
    if (std::isinf(value)) {
        return "none";
    }
    if (dial.decimals == 0 && dial.unit.empty() && value >= 0) {
        return std::string(trimmed(counted(static_cast<std::size_t>(std::lround(value)), "", "")));
    }
    return fmt::format("{:.{}f}{}", value, dial.decimals, dial.unit);
}

std::string bounds_text(const Target& target) {
    const std::string least = target.at_least ? reading_text(target.of, *target.at_least) : "";
    std::string most = target.at_most ? reading_text(target.of, *target.at_most) : "";
    if (least == most || (least.empty() && target.at_most == 0)) {
        return most;
    }
    return least.empty() ? "at most " + most : most.empty() ? "at least " + least : least + " to " + most;
}

bool on_right_side(const Attempt& attempt) {
    const Body& body = attempt.body();
    const JointId joint = first_turn(attempt).joint;
    return is_paired(body, joint) && body.symmetry.side(body.skeleton[joint].head) < 0;
}

Turn turn_of(const Target& target, const Attempt& attempt) {
    const Body& body = attempt.body();
    Turn turn = first_turn(attempt);
    if (!target.joint.empty()) {
        const JointId named = find_joint(body.skeleton, target.joint);
        turn.joint = on_right_side(attempt) ? twin_or_self(body, named) : named;
    }
    turn.axis = target.axis.value_or(turn.axis);
    for (const Turn& movement : attempt.movements()) {
        if (movement.joint == turn.joint && movement.axis == turn.axis) {
            return movement;
        }
    }
    const Motion& motion = body.skeleton[turn.joint].motion(turn.axis);
    turn.degrees = motion.max_degrees >= -motion.min_degrees ? motion.max_degrees : motion.min_degrees;
    return turn;
}

std::optional<VertexId> watched_vertex(const Attempt& attempt) {
    const std::optional<Vec3>& place = attempt.lesson().variant(attempt.seed()).watched;
    return place ? std::optional(nearest_position(attempt.body().mesh.positions, *place)) : std::nullopt;
}

Vec3 place_of(const Target& target, const Attempt& attempt) {
    const Vec3 place = target.place.value_or(Vec3{});
    return on_right_side(attempt) ? attempt.body().symmetry.reflected(place) : place;
}

Vec3 rightful_place(const Attempt& attempt) {
    const JointId joint = first_turn(attempt).joint;
    const Vec3 misplaced = attempt.lesson().variant(attempt.seed()).misplaced;
    for (const auto& edit : attempt.bench().history()) {
        const auto first = std::ranges::find(edit->joints, joint, &JointChange::joint);
        if (first != edit->joints.end()) {
            return first->before.head - misplaced;
        }
    }
    return attempt.body().skeleton[joint].head - misplaced;
}

Vec3 on_course(const Attempt& attempt, Vec3 place, const Pose& pose) {
    const JointId joint = first_turn(attempt).joint;
    Skeleton right = attempt.body().skeleton;
    right.joints[joint].head = rightful_place(attempt);
    return transform_point(skinning_matrices(right, pose)[joint], place);
}

} // namespace weightroom
