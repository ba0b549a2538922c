#include "engine/rig/mirror_plane.h"

#include <algorithm>

#include "engine/rig/joint_name.h"
#include "engine/rig/triangle_tree.h"

namespace weightroom {
namespace {

/// A mirror image within this share of the model's size lies on the skin.
constexpr float near_share = 0.01F;
/// A plane that is only a guess may be out by this share, so a joint within it is on neither side.
constexpr float loose_share = 3 * near_share;
/// A plane is one of symmetry if it scores this: see `Fitter::score`.
constexpr float least_score = 0.5F;
/// A later candidate must beat an earlier one by this much, since the earlier are the likelier.
constexpr float clearly_better = 0.02F;

class Fitter {
public:
    explicit Fitter(const Surface& surface) : surface_(surface), tree_(surface.points, surface.triangles) {
        constexpr PointId most_samples = 400;
        for (PointId point = 0; point < surface.size(); point += surface.size() / most_samples + 1) {
            samples_.push_back(surface.points[point]);
        }
    }

    /// From 0, where no mirror image is near the skin, to 1, where all are on it.
    float score(const Plane& plane) const {
        const float near = near_share * surface_.extent;
        float total = 0;
        for (const Vec3 sample : samples_) {
            const std::optional<Hit> hit = tree_.nearest(plane.reflected(sample), near);
            total += hit ? 1 - hit->distance / near : 0;
        }
        return total / static_cast<float>(samples_.size());
    }

    /// Moves the plane midway between the samples and the skin nearest to their images, over and over.
    Plane refined(Plane plane) const {
        constexpr int rounds = 12;
        for (int round = 0; round < rounds; ++round) {
            Vec3 across;
            std::vector<Vec3> middles;
            for (const Vec3 sample : samples_) {
                if (const auto hit = tree_.nearest(plane.reflected(sample), loose_share * surface_.extent)) {
                    const Vec3 image = hit->on(surface_.points);
                    across += plane.side(sample) > 0 ? sample - image : image - sample;
                    middles.push_back(lerp(sample, image, 0.5F));
                }
            }
            if (dot(across, plane.normal) <= 0) {
                break;
            }
            plane = {normalized(across), 0};
            for (const Vec3 middle : middles) {
                plane.offset += dot(plane.normal, middle) / static_cast<float>(middles.size());
            }
        }
        return plane;
    }

private:
    const Surface& surface_;
    TriangleTree tree_;
    std::vector<Vec3> samples_;
};

/// Midway between the joints that are named as twins, facing those named left.
std::optional<Plane> named_plane(const Skeleton& skeleton) {
    const std::vector<std::optional<JointId>> twins = named_twins(skeleton);
    Vec3 leftward;
    Vec3 total;
    float count = 0;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (twins[joint]) {
            total += skeleton[joint].head;
            count += 1;
            if (JointName(skeleton[joint].name).has({"l", "left"})) {
                leftward += skeleton[joint].head - skeleton[*twins[joint]].head;
            }
        }
    }
    const Vec3 normal = normalized(leftward);
    return length(normal) > 0 ? std::optional(Plane{normal, dot(normal, total / count)}) : std::nullopt;
}

/// Through the centre of the skin, across its longest and its shortest level direction.
std::array<Plane, 2> principal_planes(const Surface& surface) {
    const Vec3 origin = bounds_of(surface.points).centre();
    Vec3 moment;
    float area = 0;
    for (PointId point = 0; point < surface.size(); ++point) {
        moment += (surface.points[point] - origin) * surface.areas[point];
        area += surface.areas[point];
    }
    const Vec3 centre = origin + (area > 0 ? moment / area : moment);
    double x_over_z = 0;
    double x_with_z = 0;
    for (PointId point = 0; point < surface.size(); ++point) {
        const Vec3 offset = surface.points[point] - centre;
        x_over_z += surface.areas[point] * (offset.x * offset.x - offset.z * offset.z);
        x_with_z += surface.areas[point] * 2 * offset.x * offset.z;
    }
    const auto angle = static_cast<float>(std::atan2(x_with_z, x_over_z) / 2);
    const Vec3 longest{std::cos(angle), 0, std::sin(angle)};
    const Vec3 shortest{-longest.z, 0, longest.x};
    return {Plane{longest, dot(longest, centre)}, Plane{shortest, dot(shortest, centre)}};
}

bool along_x(const Plane& plane) {
    constexpr float askew_degrees = 15; // A character that is turned by less still faces the front.
    return std::abs(plane.normal.x) > std::cos(to_radians(askew_degrees));
}

bool has_limbs_on_both_sides(const Skeleton& skeleton, const Plane& plane, float model_size) {
    const std::vector<std::optional<JointId>> twins = pair_joints(skeleton, plane, model_size);
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (twins[joint].value_or(joint) != joint &&
            plane.side(skeleton[joint].head) > loose_share * model_size) {
            return true;
        }
    }
    return false;
}

} // namespace

std::vector<Plane> usual_planes(const Surface& surface, const Skeleton& skeleton) {
    constexpr float rounding_share = 1e-6F; // Of the model's size: a few roundings of a float.
    // A prop in one hand moves the middle of the box, so the origin and the first joint are tried too.
    std::vector<Plane> planes{{.offset = bounds_of(surface.points).centre().x}};
    for (const float x : {0.0F, skeleton.size() > 0 ? skeleton[parents_first(skeleton).front()].head.x : 0}) {
        if (std::ranges::none_of(planes, [&](const Plane& plane) {
                return std::abs(plane.offset - x) <= rounding_share * surface.extent;
            })) {
            planes.push_back({.offset = x});
        }
    }
    return planes;
}

bool defies_names(const Plane& plane, const Skeleton& skeleton) {
    const std::optional<Plane> named = named_plane(skeleton);
    return named && std::abs(dot(named->normal, plane.normal)) < std::cos(to_radians(45));
}

std::optional<Plane> fit_mirror_plane(const Surface& surface, const Skeleton& skeleton) {
    if (surface.triangles.empty() || surface.extent == 0) {
        return std::nullopt;
    }
    const Fitter fitter(surface);
    std::optional<Plane> best;
    float most = least_score;
    const auto consider = [&](const Plane& plane) {
        if (const float score = fitter.score(plane);
            score > most && !defies_names(plane, skeleton) &&
            (along_x(plane) || has_limbs_on_both_sides(skeleton, plane, surface.extent))) {
            most = score + clearly_better;
            best = plane;
        }
    };
    std::vector<Plane> guesses = usual_planes(surface, skeleton);
    std::for_each(guesses.begin(), guesses.end(), consider);
    const std::optional<Plane> named = named_plane(skeleton);
    const std::array<Plane, 2> principal = principal_planes(surface);
    guesses = {named.value_or(guesses.front()), principal[0], principal[1]};
    for (const Plane& guess : guesses) {
        consider(guess);
        consider(fitter.refined(guess));
    }
    if (!best) {
        return best;
    }
    const Vec3 positive = along_x(*best) ? Vec3{1, 0, 0} : named ? named->normal : Vec3{1, 0, 0.1F};
    return dot(best->normal, positive) < 0 ? Plane{-best->normal, -best->offset} : best;
}

} // namespace weightroom
