// Counting the edge loops at elbows and knees.

#include <fmt/core.h>

#include <algorithm>

#include "engine/autorig/markers.h"
#include "engine/checks/preflight_steps.h"
#include "engine/diagnose/diagnose.h"
#include "engine/error.h"
#include "engine/rig/body_parts.h"
#include "engine/triangle_boxes.h"
#include "engine/turns.h"

namespace weightroom {
namespace {

/// An elbow or a knee.
struct Hinge {
    std::string name;
    Vec3 place;
    Vec3 along; ///< Unit length.
};

Hinge hinge_between(std::string name, Vec3 above, Vec3 place, Vec3 below) {
    return {std::move(name), place, normalized(normalized(place - above) + normalized(below - place))};
}

Hinge hinge_at(const Skeleton& skeleton, JointId id) {
    const Joint& joint = skeleton[id];
    return hinge_between(joint_in_words(skeleton, id),
                         joint.parent ? skeleton[*joint.parent].head : joint.head, joint.head,
                         mean_tip(joint));
}

std::vector<Hinge> hinges_of(const PreflightSubject& subject) {
    const Skeleton& skeleton = subject.standing_skeleton;
    std::vector<Hinge> hinges;
    if (skeleton.size() > 0) {
        const Anatomy anatomy = recognise_body(skeleton, bounds_of(subject.standing.points));
        for (JointId joint = 0; joint < skeleton.size(); ++joint) {
            const BodyPart part = anatomy.parts[joint];
            if (skeleton[joint].parent && (part == BodyPart::elbow || part == BodyPart::knee)) {
                hinges.push_back(hinge_at(skeleton, joint));
            }
        }
    } else if (subject.stance) {
        try {
            using enum Marker;
            Task task;
            const Markers at = find_markers(subject.standing, task);
            for (const auto& [above, joint, below] : {std::array{left_shoulder, left_elbow, left_wrist},
                                                      std::array{right_shoulder, right_elbow, right_wrist},
                                                      std::array{left_hip, left_knee, left_ankle},
                                                      std::array{right_hip, right_knee, right_ankle}}) {
                std::string name = "the " + std::string(name_of(joint));
                std::ranges::replace(name, '_', ' ');
                hinges.push_back(hinge_between(std::move(name), at.at(above), at.at(joint), at.at(below)));
            }
        } catch (const InputError&) {
            // With no joint found there is nothing to count, and the check says so.
        }
    }
    return hinges;
}

struct HingeRings {
    int count = 0;
    std::vector<PointId> shown; ///< Those rings, and the next on either side.
};

/// The limb's radius, by rays from the joint, and the parts that they meet. Nothing when most of them miss.
std::optional<float> radius_round(const Surface& surface, const Hinge& hinge, std::vector<bool>& parts) {
    constexpr std::size_t rays = 12;
    std::vector<float> reaches;
    for (std::size_t ray = 0; ray < rays; ++ray) {
        const Quat turn = turn_about(hinge.along, 360 * (static_cast<float>(ray) + 0.37F) / rays);
        if (const auto hit = surface.boxes().first_hit(
                surface.points, {hinge.place, rotate(turn, any_across(hinge.along))})) {
            reaches.push_back(hit->distance);
            parts[surface.part[hit->corners[0]]] = true;
        }
    }
    std::ranges::sort(reaches);
    return 2 * reaches.size() > rays ? std::optional(reaches[reaches.size() / 2]) : std::nullopt;
}

/// A slice between two rings of n points cuts 2n triangles. So the points near the joint, over half the
/// triangles in a slice, is the number of rings, however the faces were split and whether or not rings close.
std::optional<HingeRings> rings_round(const Surface& surface, const Hinge& hinge) {
    constexpr float widest_radii = 2; // Skin farther than this from the bones is another limb's.
    constexpr float shown_radii = 3.2F;
    std::vector<bool> parts(part_count(surface));
    const auto radius = radius_round(surface, hinge, parts);
    if (!radius) {
        return std::nullopt;
    }
    const auto height = [&](Vec3 place) { return dot(place - hinge.place, hinge.along) / *radius; };
    const auto on_limb = [&](Vec3 place) {
        return length(cross(place - hinge.place, hinge.along)) < widest_radii * *radius;
    };
    std::vector<int> cuts;
    for (const float level : {-0.83F, -0.41F, 0.03F, 0.43F, 0.81F}) {
        int& cut = cuts.emplace_back();
        for (const Triangle& triangle : surface.triangles) {
            for (std::size_t corner = 0; corner < 3 && parts[surface.part[triangle[0]]]; ++corner) {
                const Vec3 a = surface.points[triangle[corner]];
                const Vec3 b = surface.points[triangle[(corner + 1) % 3]];
                if (height(a) < level && height(b) >= level) {
                    cut += on_limb(lerp(a, b, (level - height(a)) / (height(b) - height(a)))) ? 1 : 0;
                }
            }
        }
    }
    std::erase(cuts, 0);
    if (cuts.empty()) {
        return std::nullopt;
    }
    HingeRings rings;
    float near = 0;
    for (PointId point = 0; point < surface.size(); ++point) {
        const Vec3 place = surface.points[point];
        if (parts[surface.part[point]] && on_limb(place) && std::abs(height(place)) < shown_radii) {
            rings.shown.push_back(point);
            near += std::abs(height(place)) < 1 ? 1.0F : 0.0F;
        }
    }
    std::ranges::sort(cuts);
    rings.count = static_cast<int>(std::lround(2 * near / static_cast<float>(cuts[cuts.size() / 2])));
    return rings;
}

} // namespace

int edge_loops_at(const Surface& surface, const Skeleton& skeleton, JointId joint) {
    const auto rings = rings_round(surface, hinge_at(skeleton, joint));
    return rings ? rings->count : 0;
}

PreflightResult check_edge_loops(const PreflightSubject& subject) {
    // One loop to turn with the joint, and one on either side to hold the limb's girth.
    constexpr int enough = 3;
    std::optional<int> fewest;
    std::string lacking;
    std::vector<PointId> points;
    for (const Hinge& hinge : hinges_of(subject)) {
        if (const auto rings = rings_round(subject.standing, hinge)) {
            fewest = std::min(fewest.value_or(rings->count), rings->count);
            if (rings->count < enough) {
                lacking += fmt::format("{}{} has {}", lacking.empty() ? "" : ", ", hinge.name, rings->count);
                points.insert(points.end(), rings->shown.begin(), rings->shown.end());
            }
        }
    }
    if (!fewest) {
        return {.state = CheckState::skipped, .detail = "No elbow or knee was found to count them at."};
    }
    if (lacking.empty()) {
        return {.detail = fmt::format("Each elbow and knee has at least {} edge loops.", *fewest)};
    }
    make_distinct(points);
    return {.state = *fewest < enough - 1 ? CheckState::fails : CheckState::warns,
            .detail = fmt::format(
                "A joint needs {} edge loops to bend and keep its shape: {}. No painting makes up for "
                "missing vertices. Add loops in a modelling program.",
                enough, lacking),
            .vertices = vertices_of(subject.surface, points)};
}

} // namespace weightroom
