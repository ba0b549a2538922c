#include "exercises/drill_shot.h"

#include <algorithm>

namespace weightroom::drill {
namespace {

/// Faint first.
using ForStrengths = std::array<float, all_strengths.size()>;

/// By FaultKind: the least of the picture that must show a fault, in per cent. One per cent is a square of 55
/// pixels in a window of 1280 by 720. Below these, pictures were too like their sound twins to judge alone.
constexpr std::array<ForStrengths, all_fault_kinds.size()> least_percent{{
    {0.55F, 0.65F, 0.8F},
    {1.2F, 1.8F, 2.4F},
    {0.3F, 0.5F, 0.8F},
    {0.35F, 0.8F, 1.6F},
    {0.06F, 0.3F, 1.0F},
    {0.06F, 0.3F, 1.0F},
    {0.1F, 0.5F, 1.5F},
    {0.06F, 0.11F, 0.2F},
}};
/// A patch that shows more than this many times its least is too plain for any but the first level.
constexpr float widest_band = 3;

/// How much of the full twist a round of each strength has.
constexpr ForStrengths twist_shares{0.8F, 0.9F, 1};

float least_share(FaultKind kind, Strength strength) {
    return least_percent[index_of(kind)][static_cast<std::size_t>(strength)] / 100;
}

std::vector<Vec3> skinned(const Body& body, const Round& round) {
    PosedMesh posed;
    make_cpu_backend()
        ->prepare(body.mesh, *round.weights, WeightUse::normalized)
        ->skin(skinning_matrices(body.skeleton, pose_of(round.turn)), round.method, posed);
    return std::move(posed.positions);
}

/// By the thickness of the limb, or the many small joints would have most of the rounds.
Turn draw_turn(const Body& body, std::span<const Turn> turns, Strength strength, Dice& dice) {
    std::vector<float> running;
    float total = 0;
    for (const Turn& turn : turns) {
        total += body.territory.radii[turn.joint];
        running.push_back(total);
    }
    const auto drawn = std::upper_bound(running.begin(), running.end() - 1, dice.between(0, total));
    Turn turn = turns[static_cast<std::size_t>(drawn - running.begin())];
    turn.degrees *= turn.axis == Axis::twist ? twist_shares[static_cast<std::size_t>(strength)] : 1;
    return turn;
}

/// Roughly square to the limb's travel, and from above only when that travel is level.
Camera draw_camera(const Body& body, const Turn& turn, Dice& dice) {
    constexpr float least_context = 0.06F; // Of the model's size: enough to tell what part of it this is.
    constexpr float level_cosine = 0.8F;
    const Joint& joint = body.skeleton[turn.joint];
    const Vec3 axis = joint.motion(turn.axis).axis;
    const Vec3 any{dice.between(-1, 1), dice.between(-0.3F, 0.6F), dice.between(-1, 1)};
    const Vec3 from =
        turn.axis == Axis::twist ? any - axis * dot(any, axis) : (dice.one_in(2) ? axis : -axis) + any * 0.7F;
    const Vec3 bone = mean_tip(joint) - joint.head;
    const float closest = std::max(
        {3 * body.territory.radii[turn.joint], length(bone) / 2, least_context * body.surface.extent});
    const float radius = std::min(closest * dice.between(1, 1.7F), body.surface.extent / 2);
    const Vec3 midway = rotate(turn_about(axis, turn.degrees / 2), bone);
    Camera camera = looking_from(framing({}, joint.head + midway * 0.15F, radius), from);
    camera.pitch_degrees =
        std::clamp(camera.pitch_degrees, -15.0F,
                   turn.axis != Axis::twist && std::abs(axis.y) > level_cosine ? 50.0F : 30.0F);
    return camera;
}

/// Whether the skin of these joints, near the one that turns, is large in the picture and hidden by nothing
/// else.
bool in_the_clear(const Body& body, const Round& round, std::span<const JointId> homes, const Glimpse& whole,
                  std::span<const Vec3> places) {
    constexpr float reach_radii = 4;
    constexpr float least_limb = 0.008F; // Of the picture.
    constexpr float least_unhidden = 0.85F;
    const JointId joint = round.turn.joint;
    std::vector<bool> limb;
    limb.reserve(places.size());
    for (const PointId point : body.surface.point_of) {
        limb.push_back(std::ranges::count(homes, body.territory.home(point)) > 0 &&
                       distance(body.surface.points[point], body.skeleton[joint].head) <
                           reach_radii * body.territory.radii[joint]);
    }
    const float seen = whole.share_on(limb);
    return seen >= least_limb &&
           seen >= least_unhidden * Glimpse(body, places, round.camera, limb).share_on(limb);
}

/// For each point, the most degrees by which the skin faces otherwise one edge away.
std::vector<float> kinks_of(const Surface& surface, std::span<const Vec3> posed) {
    const std::vector<Vec3> normals = posed_normals(surface, posed);
    std::vector<float> kinks;
    for (PointId point = 0; point < surface.size(); ++point) {
        const Vec3 own = normals[surface.copies[point].front()];
        float least = 1;
        for (const PointId next : surface.neighbours[point]) {
            least = std::min(least, dot(own, normals[surface.copies[next].front()]));
        }
        kinks.push_back(to_degrees(std::acos(std::max(-1.0F, least))));
    }
    return kinks;
}

/// The vertices where smooth skin has become a hard line. A fold that only grows sharper is not among them:
/// it would take the two side by side to see that.
std::vector<bool> newly_creased(const Surface& surface, std::span<const Vec3> from,
                                std::span<const Vec3> to) {
    constexpr float smooth_degrees = 35;
    constexpr float least_gain_degrees = 18;
    const std::vector<float> before = kinks_of(surface, from);
    const std::vector<float> after = kinks_of(surface, to);
    std::vector<bool> creased;
    creased.reserve(to.size());
    for (const PointId point : surface.point_of) {
        creased.push_back(before[point] < smooth_degrees &&
                          after[point] > std::max(smooth_degrees, before[point] + least_gain_degrees));
    }
    return creased;
}

/// The vertices that do not lie in a hollow.
std::vector<bool> unfolded(const Surface& surface, std::span<const Vec3> posed) {
    constexpr float hollow_sine = 0.12F; // Of the angle by which the skin beside them rises.
    const std::vector<Vec3> normals = posed_normals(surface, posed);
    std::vector<bool> open;
    open.reserve(posed.size());
    for (VertexId vertex = 0; vertex < posed.size(); ++vertex) {
        open.push_back(std::ranges::none_of(surface.neighbours[surface.point_of[vertex]], [&](PointId next) {
            return dot(normalized(posed[surface.copies[next].front()] - posed[vertex]), normals[vertex]) >
                   hollow_sine;
        }));
    }
    return open;
}

std::vector<bool> marks_on(const Body& body, std::span<const VertexId> vertices) {
    std::vector<bool> marked(body.mesh.positions.size());
    for (const VertexId vertex : vertices) {
        marked[vertex] = true;
    }
    return marked;
}

/// For a bleed or unweighted skin. The patch must be seen to leave its place, and be in sight before and
/// after.
float share_strayed(const Body& body, const Shot& shot, const Round& round, std::span<const Vec3> posed,
                    const Glimpse& broken) {
    constexpr float least_stray = 0.02F; // Of the camera's distance: about 20 pixels.
    std::vector<bool> own = marks_on(body, round.place);
    std::vector<bool> others(own.size());
    for (VertexId vertex = 0; vertex < own.size(); ++vertex) {
        const bool strays = distance(posed[vertex], shot.posed[vertex]) > least_stray * round.camera.distance;
        others[vertex] = strays && !own[vertex];
        own[vertex] = strays && own[vertex];
    }
    // The fault's mirror image would be a second thing to name, as when each leg bleeds into the other.
    if (broken.share_on(others) > 0) {
        return 0;
    }
    // A small patch draws a long spike, so it is enough that this much of it is seen.
    constexpr float spike_gain = 4;
    const float shown = std::min({broken.share_unlike(shot.turned), spike_gain * shot.at_rest.share_on(own),
                                  spike_gain * broken.share_on(own)});
    if (round.order.kind != FaultKind::bleed) {
        return shown;
    }
    // A smooth swelling passes for muscle, so a bleed counts only as far as it has hard edges.
    return std::min(
        {shown, broken.share_on(own), broken.share_on(newly_creased(body.surface, shot.posed, posed))});
}

/// The share of the picture that tells the round from a sound one.
float share_shown(const Body& body, const Shot& shot, const Round& round) {
    constexpr float most_kept = 0.88F; // Of the area that a limb covers, when it is to look thin.
    const std::vector<bool> place = marks_on(body, round.place);
    if (const float seen = shot.at_rest.share_on(place);
        seen == 0 || view_for(round.order.kind) != View::shaded) {
        return seen;
    }
    const std::vector<Vec3> posed = skinned(body, round);
    const Glimpse broken(body, posed, round.camera);

    // A fold that turns the skin inside out passes for a tear.
    if ((round.order.kind == FaultKind::pinch || round.order.kind == FaultKind::bleed) &&
        broken.share_reversed(shot.turned) > least_share(FaultKind::torn_seam, Strength::faint) / 2) {
        return 0;
    }
    switch (round.order.kind) {
        case FaultKind::pinch: // It must stand out from the fold that a sound joint has too.
            return broken.share_on(newly_creased(body.surface, shot.posed, posed)) - shot.folded;
        case FaultKind::volume_loss:
            return broken.share_on(place) <= most_kept * shot.turned.share_on(place)
                       ? broken.share_unlike(shot.turned)
                       : 0;
        case FaultKind::torn_seam:
            // A crack at the bottom of a fold passes for the fold.
            return broken.share_opened(shot.turned, unfolded(body.surface, shot.posed));
        default:
            return share_strayed(body, shot, round, posed, broken);
    }
}

} // namespace

std::optional<Shot> draw_shot(const Subject& subject, std::span<const Turn> turns, const Order& order,
                              Dice& dice) {
    constexpr float least_squareness = 0.7F; // A cosine. Below it the limb comes at the camera.
    const Body& body = *subject.body;
    Round round{order, draw_turn(body, turns, order.strength, dice)};
    round.camera = draw_camera(body, round.turn, dice);
    const Vec3 axis = body.skeleton[round.turn.joint].motion(round.turn.axis).axis;
    if (round.turn.axis != Axis::twist &&
        std::abs(dot(camera_frame(round.camera).z, axis)) < least_squareness) {
        return std::nullopt;
    }
    round.weights = subject.weights;
    round.method = round.sound_method();

    const std::array own{round.turn.joint};
    const std::array both{round.turn.joint, body.skeleton[round.turn.joint].parent.value()};
    Glimpse at_rest(body, body.mesh.positions, round.camera);
    if (!in_the_clear(body, round, both, at_rest, body.mesh.positions)) {
        return std::nullopt;
    }
    std::vector<Vec3> posed = skinned(body, round);
    Glimpse turned(body, posed, round.camera);
    const float folded = turned.share_on(newly_creased(body.surface, body.mesh.positions, posed));
    if (!in_the_clear(body, round, own, turned, posed) || !in_the_clear(body, round, both, turned, posed) ||
        folded >= least_share(FaultKind::pinch, Strength::faint)) {
        return std::nullopt;
    }
    return Shot{std::move(round), std::move(posed), std::move(at_rest), std::move(turned), folded};
}

bool shows_fairly(const Body& body, const Shot& shot, const Round& round) {
    const Order& order = round.order;
    const float shown = share_shown(body, shot, round);
    const float least = least_share(order.kind, order.strength);
    const bool capped = order.strength != Strength::strong && order.kind != FaultKind::volume_loss;
    return shown >= least && (!capped || shown <= widest_band * least);
}

} // namespace weightroom::drill
