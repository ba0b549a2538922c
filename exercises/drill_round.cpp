#include "exercises/drill_round.h"

#include <algorithm>
#include <utility>

#include "engine/diagnose/audit.h"
#include "engine/edit/tidy.h"
#include "engine/error.h"
#include "exercises/drill_shot.h"
#include "exercises/planting.h"
#include "exercises/twins.h"

namespace weightroom::drill {
namespace {

constexpr int most_shots = 100;
constexpr int plantings_a_shot = 6;

/// Whether the movement could bring that kind out, and leave no doubt of its name.
bool suits(const Skeleton& skeleton, const Turn& turn, FaultKind kind) {
    constexpr float hose_degrees = 70; // In a smaller bend, a blend that is too wide only looks soft.
    if (kind == FaultKind::volume_loss) {
        return std::abs(turn.degrees) >= hose_degrees && runs_straight(skeleton, turn.joint);
    }
    // In a twist a hard line is too like a candy wrapper, and the limb never leaves unweighted skin behind.
    return turn.axis != Axis::twist || (kind != FaultKind::pinch && kind != FaultKind::unweighted);
}

/// Whether skin that the limb dragged from here would look like a bleed and nothing else. Moving skin that is
/// held back passes for unweighted skin; skin beside the joint, or that only slides, for a crease.
bool could_bleed(const Subject& subject, const Round& round, VertexId vertex, const Affine& limb) {
    constexpr float least_gap = 0.35F; // From the joint, in halves of the picture's height.
    constexpr float outward_cosine = 0.25F;
    const Joint& joint = subject.body->skeleton[round.turn.joint];
    const Vec3 place = subject.body->mesh.positions[vertex];
    const Vec3 pull = normalized(transform_point(limb, place) - place);
    if (dot(pull, subject.body->mesh.normals[vertex]) < outward_cosine ||
        weight_of((*subject.weights)[vertex], joint.parent.value()) > 0.5F) {
        return false;
    }
    const auto own = project(round.camera, place, 1);
    const auto pivot = project(round.camera, joint.head, 1);
    return own && pivot && std::max(std::abs(own->x), std::abs(own->y)) < 1 &&
           std::hypot(own->x - pivot->x, own->y - pivot->y) >= least_gap;
}

/// The sound weights of the skin where a fault could show, and none elsewhere: a planter leaves bare skin
/// alone.
Weights bed_for(const Subject& subject, const Round& round) {
    // Shares of a vertex's weight that the limb carries.
    constexpr float half_blend = 0.45F; // Either side of a half.
    constexpr float wholly = 0.99F;
    constexpr float hardly = 0.005F;
    constexpr float in_picture = 1.2F; // From its centre, in halves of its height.
    const Body& body = *subject.body;
    const JointId joint = round.turn.joint;
    const std::vector<bool> carried = carried_by(body.skeleton, joint);
    const Affine limb = skinning_matrices(body.skeleton, pose_of(round.turn))[joint];
    const float reach = round.camera.distance * std::tan(to_radians(Camera::field_of_view_degrees) / 2);
    bool limb_known = false;
    const auto suitable = [&](VertexId vertex) {
        const Influences& row = (*subject.weights)[vertex];
        const float moving = carried_share(row, carried);
        switch (round.order.kind) {
            case FaultKind::torn_seam: // Only the seam in the blend opens as a crack.
                return std::abs(moving - 0.5F) < half_blend;
            case FaultKind::bleed:
                // With one vertex of the limb, since a planter bleeds only from joints that are in use.
                return moving > wholly ? !std::exchange(limb_known, true)
                                       : moving < hardly && could_bleed(subject, round, vertex, limb);
            default:
                return reshapes_a_blend(round.order.kind)
                           ? weight_of(row, joint) + weight_of(row, body.skeleton[joint].parent.value()) > 0
                           : distance(body.mesh.positions[vertex], round.camera.target) < in_picture * reach;
        }
    };
    Weights bed(subject.weights->size());
    for (VertexId vertex = 0; vertex < bed.size(); ++vertex) {
        if (suitable(vertex)) {
            bed[vertex] = (*subject.weights)[vertex];
        }
    }
    return bed;
}

/// Whether the fault lies where the movement brings it out.
bool is_in_play(const Subject& subject, const Round& sound, const PlantedFault& fault) {
    constexpr float least_carried = 0.8F; // Skin that would hardly have moved is not seen to stay.
    if (sound.order.kind != FaultKind::unweighted) {
        return !reshapes_a_blend(sound.order.kind) || fault.joint == sound.turn.joint;
    }
    const std::vector<bool> carried = carried_by(subject.body->skeleton, sound.turn.joint);
    float total = 0;
    for (const VertexId vertex : fault.vertices) {
        total += carried_share((*subject.weights)[vertex], carried);
    }
    return total > least_carried * static_cast<float>(fault.vertices.size());
}

/// A planter's bleed comes from any bone, and shows only if that bone moves. This gives it to one that does.
void bleed_from_the_limb(const Subject& subject, PlantedFault& fault, JointId limb) {
    if (carried_by(subject.body->skeleton, limb)[fault.joint]) {
        return;
    }
    for (const VertexId vertex : fault.vertices) {
        const Influences& sound = (*subject.weights)[vertex];
        const float stray = weight_of(fault.weights[vertex], fault.joint) - weight_of(sound, fault.joint);
        Influences row;
        set_weight(row, limb, stray);
        add_scaled(row, sound, 1 - stray);
        fault.weights[vertex] = row;
    }
    fault.joint = limb;
}

/// A whole ring of asymmetry cannot be missed in its view, so the subtler rounds keep only a spot of it.
void keep_a_spot(const Body& body, PlantedFault& fault, Strength strength, Dice& dice) {
    constexpr std::array<float, all_strengths.size()> reach_radii{0.4F, 0.9F, INFINITY};
    const float reach = reach_radii[static_cast<std::size_t>(strength)] * body.territory.radii[fault.joint];
    const Vec3 centre = body.mesh.positions[fault.vertices[dice.below(fault.vertices.size())]];
    std::erase_if(fault.vertices,
                  [&](VertexId vertex) { return distance(body.mesh.positions[vertex], centre) > reach; });
}

/// Drops the fringe where the view of symmetry would show nothing.
void keep_what_differs(const Subject& subject, PlantedFault& fault) {
    std::erase_if(fault.vertices, [&](VertexId vertex) {
        return difference(fault.weights[vertex], (*subject.weights)[vertex]) <= asymmetry_tolerance;
    });
}

/// The sound weights with the fault in them. It goes on both sides of the body, so that only asymmetry lights
/// the view of symmetry. Nothing when it lies across the middle, where that cannot be done.
std::optional<Weights> weights_with(const Subject& subject, FaultKind kind, const PlantedFault& fault) {
    const Body& body = *subject.body;
    Weights weights = *subject.weights;
    for (const VertexId vertex : fault.vertices) {
        Weights row{fault.weights[vertex]};
        if (kind == FaultKind::bleed) {
            limit_influences(row, influence_limit);
            normalize_weights(row);
        }
        weights[vertex] = row.front();
        const auto twin = body.symmetry.point_twin[body.surface.point_of[vertex]];
        if (twin && kind != FaultKind::asymmetric && kind != FaultKind::torn_seam) {
            const VertexId other = body.surface.copies[*twin].front();
            if (!std::ranges::binary_search(fault.vertices, other)) {
                set_point_weights(body.surface, weights, *twin, body.symmetry.reflected(row.front()));
            }
        }
    }
    const auto lopsided = [&](VertexId vertex) {
        return asymmetry_at(body.surface.point_of[vertex], weights, body.surface, body.symmetry).value_or(0) >
               asymmetry_tolerance;
    };
    if (kind != FaultKind::torn_seam &&
        std::ranges::any_of(fault.vertices, lopsided) != (kind == FaultKind::asymmetric)) {
        return std::nullopt;
    }
    return weights;
}

/// The true candy wrapper needs no planting: it is the sound weights, wrung under linear blending.
std::optional<Round> candy_wrapper(const Subject& subject, const Shot& shot) {
    constexpr float half_waist = 0.35F; // Of the weight, either side of a half: the skin that thins.
    Round round = shot.sound;
    round.method = SkinMethod::linear;
    round.joint = round.turn.joint;
    const std::vector<bool> carried = carried_by(subject.body->skeleton, round.joint);
    for (VertexId vertex = 0; vertex < round.weights->size(); ++vertex) {
        if (std::abs(carried_share((*round.weights)[vertex], carried) - 0.5F) < half_waist) {
            round.place.push_back(vertex);
        }
    }
    return !round.place.empty() && shows_fairly(*subject.body, shot, round) ? std::optional(round)
                                                                            : std::nullopt;
}

/// What shows is what counts, and at a small joint it takes a stronger fault to show as much.
Strength stronger_for(const Order& order) {
    if (view_for(order.kind) != View::shaded || order.kind == FaultKind::volume_loss) {
        return order.strength;
    }
    return order.strength == Strength::faint ? Strength::medium : Strength::strong;
}

std::optional<Round> plant_in(const Subject& subject, const Shot& shot, Dice& dice) {
    const Order& order = shot.sound.order;
    if (shot.sound.turn.axis == Axis::twist && order.kind == FaultKind::volume_loss) {
        return candy_wrapper(subject, shot);
    }
    const Weights bed = bed_for(subject, shot.sound);
    for (int planting = 0; planting < plantings_a_shot; ++planting) {
        const auto seed = static_cast<Seed>(dice.below(1U << 31U));
        const Strength strength = planting % 2 == 0 ? order.strength : stronger_for(order);
        auto fault = plant_fault(*subject.body, bed, {order.kind, strength, seed, influence_limit});
        if (!fault) {
            break;
        }
        if (order.kind == FaultKind::asymmetric) {
            keep_a_spot(*subject.body, *fault, order.strength, dice);
            keep_what_differs(subject, *fault);
        } else if (order.kind == FaultKind::bleed) {
            bleed_from_the_limb(subject, *fault, shot.sound.turn.joint);
        }
        auto weights = is_in_play(subject, shot.sound, *fault) ? weights_with(subject, order.kind, *fault)
                                                               : std::nullopt;
        if (!weights) {
            continue;
        }
        Round round = shot.sound;
        round.weights = std::make_shared<const Weights>(std::move(*weights));
        round.place = std::move(fault->vertices);
        round.joint = fault->joint;
        if (shows_fairly(*subject.body, shot, round)) {
            return round;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Round> make_round(const Subject& subject, const Order& order, Task& task,
                                std::optional<JointId> avoided) {
    const Body& body = *subject.body;
    std::vector<Turn> turns = subject.movements;
    std::erase_if(turns, [&](const Turn& turn) {
        return !suits(body.skeleton, turn, order.kind) || turn.joint == avoided ||
               (avoided && turn.joint == body.symmetry.joint_twin[*avoided]);
    });
    Dice dice(order.seed);
    for (int tried = 0; tried < most_shots && !turns.empty(); ++tried) {
        task.report(static_cast<float>(tried) / most_shots);
        const auto shot = draw_shot(subject, turns, order, dice);
        if (!shot) {
            continue;
        }
        if (auto round = plant_in(subject, *shot, dice)) {
            return order.sound ? shot->sound : *round;
        }
    }
    return std::nullopt;
}

Round next_round(const Subject& subject, std::span<const Result> history, std::vector<FaultKind>& kinds,
                 Seed seed, Task& task) {
    while (!kinds.empty()) {
        Order order = next_order(history, kinds, seed);
        std::optional<Round> round = make_round(subject, order, task);
        if (!round) {
            order.strength = Strength::strong;
            ++order.seed;
            round = make_round(subject, order, task);
        }
        if (round) {
            return *round;
        }
        std::erase(kinds, order.kind);
    }
    throw InputError(
        "This model has no place where a planted fault would show. Choose one with limbs that bend.");
}

Round check_round(const Subject& subject, int sitting, std::size_t index, Task& task) {
    constexpr int most_seeds = 8;
    Order order = check_orders(sitting).at(index);
    std::optional<JointId> avoided;
    if (sitting > 1) {
        const auto first = check_orders(1);
        const auto same = std::ranges::find_if(first, [&](const Order& other) {
            return other.kind == order.kind && other.sound == order.sound;
        });
        avoided = check_round(subject, 1, static_cast<std::size_t>(same - first.begin()), task).turn.joint;
    }
    for (int tried = 0; tried < most_seeds; ++tried, order.seed += 1U << 24U) {
        if (auto round = make_round(subject, order, task, avoided)) {
            return *round;
        }
    }
    throw InputError("No fair round could be made for the check. Your answers so far are kept.");
}

Weights weights_for_views(const Subject& subject, const Round& round) {
    const Body& body = *subject.body;
    JointId middle = 0; // A joint that is its own twin is the same on both sides.
    while (middle + 1 < body.skeleton.size() && is_paired(body, middle)) {
        ++middle;
    }
    Weights weights;
    for (const PointId point : body.surface.point_of) {
        const Influences& row = (*round.weights)[body.surface.copies[point].front()];
        weights.push_back(row.empty() ? Influences{{middle, 1}} : row);
    }
    return weights;
}

} // namespace weightroom::drill
