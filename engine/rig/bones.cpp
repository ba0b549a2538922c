#include "engine/rig/bones.h"

#include <algorithm>
#include <map>

#include "engine/parallel.h"
#include "engine/rig/bone_table.h"

namespace weightroom {
namespace {

/// A share of the model's size, for a bone that nothing gives a length: long enough to see and to grab.
constexpr float stub_share = 0.02F;
/// How much of the way to the skin an inferred bone runs, so that its tip stays inside.
constexpr float inferred_reach = 0.85F;

/// A triangle, as a sample of the skin.
struct Patch {
    Vec3 centre;
    float area = 0;
    std::uint32_t part = 0; ///< Which connected piece of the skin it is in.
};

bool stays_inside(const Flesh& flesh, Vec3 from, Vec3 to) {
    return flesh.contains(lerp(from, to, 0.25F)) && flesh.contains(lerp(from, to, 0.5F)) &&
           flesh.contains(lerp(from, to, 0.75F)) && flesh.contains(to);
}

void add_child_tips(Skeleton& skeleton, const std::vector<JointUse>& uses, const Flesh& flesh) {
    for (JointId child = 0; child < skeleton.size(); ++child) {
        const auto parent = skeleton[child].parent;
        if (!parent) {
            continue;
        }
        Joint& joint = skeleton.joints[*parent];
        const Vec3 tip = skeleton[child].head;
        const bool apart = distance(joint.head, tip) > same_place_share * flesh.bounds().diagonal();
        if (apart &&
            (uses[child] != JointUse::control || (joint.deforms && stays_inside(flesh, joint.head, tip)))) {
            joint.tips.push_back(tip);
        }
    }
}

/// Most tools point one and the same axis of every joint down its bone. That axis, if this file's did.
std::optional<Vec3> bone_axis(const Skeleton& skeleton, std::span<const Affine> frames) {
    // Within 8°, on at least three bones in four.
    constexpr float aligned = 0.99F;
    for (const Vec3 axis :
         {Vec3{0, 1, 0}, Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, -1, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, -1}}) {
        int bones = 0;
        int agreeing = 0;
        for (JointId joint = 0; joint < skeleton.size(); ++joint) {
            if (skeleton[joint].deforms && skeleton[joint].tips.size() == 1) {
                const Vec3 bone = normalized(skeleton[joint].tips.front() - skeleton[joint].head);
                ++bones;
                agreeing += dot(bone, normalized(transform_direction(frames[joint], axis))) > aligned ? 1 : 0;
            }
        }
        if (bones > 0 && 4 * agreeing >= 3 * bones) {
            return axis;
        }
    }
    return std::nullopt;
}

/// A button or a speck nearby must not draw the bone aside.
void keep_largest_part(std::vector<Patch>& skin) {
    std::map<std::uint32_t, float> areas;
    for (const Patch& patch : skin) {
        areas[patch.part] += patch.area;
    }
    const auto largest = std::max_element(areas.begin(), areas.end(),
                                          [](const auto& a, const auto& b) { return a.second < b.second; });
    std::erase_if(skin, [&](const Patch& patch) { return patch.part != largest->first; });
}

/// For each deforming joint that has no tip yet, the skin that is nearer to its head than to any bone.
std::vector<std::vector<Patch>> skin_around_leaves(const Skeleton& skeleton, const Welding& welding) {
    // A leaf's head is its parent's tip, and this much of a head start gives the leaf what lies beyond it.
    constexpr float leaf_advantage = 0.999F;
    constexpr float safe_share = 0.45F; // Under half: one distance may grow as fast as the other shrinks.
    constexpr std::size_t job_triangles = 2048;
    const BoneTable table(skeleton);
    std::vector<std::size_t> leaves;
    for (std::size_t slot = 0; slot < table.joints().size(); ++slot) {
        if (skeleton[table.joints()[slot]].tips.empty()) {
            leaves.push_back(slot);
        }
    }
    const auto patch_of = [&](std::size_t index) {
        const Triangle& triangle = welding.triangles[index];
        const Vec3 a = welding.points[triangle[0]];
        const Vec3 b = welding.points[triangle[1]];
        const Vec3 c = welding.points[triangle[2]];
        return Patch{(a + b + c) / 3, length(cross(b - a, c - a)) / 2, welding.part[triangle[0]]};
    };
    std::vector<JointId> owners(leaves.empty() ? 0 : welding.triangles.size());
    for_each_range(owners.size(), job_triangles, [&](std::size_t first, std::size_t last) {
        std::vector<float> distances;
        Vec3 measured;
        float clearance = 0; // Within this of the last place measured, no leaf can be the nearest.
        for (std::size_t index = first; index < last; ++index) {
            const Vec3 centre = patch_of(index).centre;
            if (distance(centre, measured) < clearance) {
                owners[index] = owners[index - 1];
                continue;
            }
            table.measure(centre, distances);
            for (const std::size_t leaf : leaves) {
                distances[leaf] *= leaf_advantage;
            }
            const std::size_t owner = place_of_least(distances);
            owners[index] = table.joints()[owner];
            measured = centre;
            clearance = INFINITY;
            for (const std::size_t leaf : leaves) {
                clearance = std::min(clearance, safe_share * (distances[leaf] - distances[owner]));
            }
        }
    });
    std::vector<std::vector<Patch>> skin(skeleton.size());
    for (std::size_t index = 0; index < owners.size(); ++index) {
        if (skeleton[owners[index]].tips.empty()) {
            skin[owners[index]].push_back(patch_of(index));
        }
    }
    std::for_each(skin.begin(), skin.end(), keep_largest_part);
    return skin;
}

/// Toward the middle of the patches. Zero when they surround the head evenly.
Vec3 toward_skin(Vec3 head, const std::vector<Patch>& skin) {
    // A half sphere around the head scores 0.5.
    constexpr float lopsided = 0.25F;
    Vec3 pull;
    float spread = 0;
    for (const Patch& patch : skin) {
        pull += (patch.centre - head) * patch.area;
        spread += distance(patch.centre, head) * patch.area;
    }
    return length(pull) > lopsided * spread ? normalized(pull) : Vec3{};
}

/// The skin around a place that several joints share says nothing about any one of them.
bool shares_head(const Skeleton& skeleton, JointId joint, float size) {
    return std::count_if(skeleton.joints.begin(), skeleton.joints.end(), [&](const Joint& other) {
               return other.deforms && distance(other.head, skeleton[joint].head) <= same_place_share * size;
           }) > 1;
}

Vec3 onward_from_parent(const Skeleton& skeleton, JointId joint, float size) {
    for (auto above = skeleton[joint].parent; above; above = skeleton[*above].parent) {
        if (const Vec3 along = skeleton[joint].head - skeleton[*above].head;
            length(along) > same_place_share * size) {
            return normalized(along);
        }
    }
    return {0, 1, 0};
}

float leaf_length(const Ray& bone, const std::vector<Patch>& skin, const Flesh& flesh) {
    const float size = flesh.bounds().diagonal();
    float reach = 0;
    for (const Patch& patch : skin) {
        reach = std::max(reach, dot(patch.centre - bone.origin, bone.direction));
    }
    reach = reach > same_place_share * size ? reach : stub_share * size;
    const auto exit = flesh.first_hit(bone);
    // Where armour overlaps, the first skin met is not the end of the body.
    if (exit && exit->distance < reach &&
        !flesh.contains(bone.origin + bone.direction * (inferred_reach * reach))) {
        reach = exit->distance;
    }
    return std::max(inferred_reach * reach, 2 * same_place_share * size);
}

} // namespace

void infer_tips(Skeleton& skeleton, const std::vector<JointUse>& uses, const Flesh& flesh,
                const Welding& welding, std::span<const Affine> frames) {
    add_child_tips(skeleton, uses, flesh);
    const float size = flesh.bounds().diagonal();
    const std::optional<Vec3> axis = bone_axis(skeleton, frames);
    const std::vector<std::vector<Patch>> skin = skin_around_leaves(skeleton, welding);
    for (JointId index = 0; index < skeleton.size(); ++index) {
        Joint& joint = skeleton.joints[index];
        if (!joint.tips.empty()) {
            continue;
        }
        const bool shared = shares_head(skeleton, index, size);
        const Vec3 by_skin = shared ? Vec3{} : toward_skin(joint.head, skin[index]);
        const Vec3 by_axis = axis ? normalized(transform_direction(frames[index], *axis)) : Vec3{};
        Vec3 direction = by_axis != Vec3{} && dot(by_axis, by_skin) >= 0 ? by_axis : by_skin;
        const bool guessed = direction == Vec3{};
        if (guessed) {
            direction = onward_from_parent(skeleton, index, size);
        }
        const float reach = joint.deforms && !(shared && guessed)
                                ? leaf_length({joint.head, direction}, skin[index], flesh)
                                : stub_share * size;
        joint.tips.push_back(joint.head + direction * reach);
    }
}

} // namespace weightroom
