#include "engine/edit/move_joint.h"

#include <algorithm>

#include "engine/rig/flesh.h"

namespace weightroom {
namespace {

/// The cosine of about 8°. A twist axis that is farther than this from the bone was never aimed along it: the
/// trunk's runs up the middle, whatever branches from it.
constexpr float along_bone = 0.99F;

Vec3 direction_of(const Joint& joint) {
    return normalized(mean_tip(joint) - joint.head);
}

/// Turns the motions the shortest way from the bone's old direction to its new one, which adds no roll.
void aim_motions(Joint& joint, Vec3 was) {
    const Vec3 now = direction_of(joint);
    if (now == was || std::abs(dot(was, joint.motion(Axis::twist).axis)) < along_bone) {
        return;
    }
    const Vec3 hinge = cross(was, now);
    const Quat turn = turn_about(length(hinge) > 0 ? normalized(hinge) : joint.motion(Axis::bend).axis,
                                 to_degrees(std::atan2(length(hinge), dot(was, now))));
    for (Motion& motion : joint.motions) {
        motion.axis = normalized(rotate(turn, motion.axis));
    }
}

/// Which of the owner's tips ends at `moved`. Joints may share a place, and a tip that is there for one that
/// stays must stay.
std::optional<std::size_t> tip_at(const Skeleton& skeleton, JointId owner, JointId moved, float tolerance) {
    const auto there = [&](Vec3 place) { return distance(place, skeleton[moved].head) <= tolerance; };
    const std::vector<Vec3>& tips = skeleton[owner].tips;
    const auto staying = std::ranges::count_if(skeleton.joints, [&](const Joint& other) {
        return &other != &skeleton[moved] && other.parent == owner && there(other.head);
    });
    const bool own_bone = skeleton[moved].parent == owner && skeleton[moved].deforms;
    if (owner == moved || std::ranges::count_if(tips, there) <= (own_bone ? 0 : staying)) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(std::ranges::find_if(tips, there) - tips.begin());
}

void move_head(Skeleton& skeleton, JointId joint, Vec3 place, float tolerance) {
    if (skeleton[joint].head == place) {
        return;
    }
    for (JointId owner = 0; owner < skeleton.size(); ++owner) {
        if (const auto tip = tip_at(skeleton, owner, joint, tolerance)) {
            skeleton.joints[owner].tips[*tip] = place;
        }
    }
    skeleton.joints[joint].head = place;
}

} // namespace

Skeleton with_joint_moved(const Body& body, JointId joint, Vec3 place, bool mirror) {
    const float tolerance = same_place_share * body.surface.extent;
    const std::vector<std::optional<JointId>>& twins = body.symmetry.joint_twin;
    const bool mirrored = mirror && joint < twins.size() && twins[joint];
    Skeleton skeleton = body.skeleton;
    if (mirrored && twins[joint] == joint) {
        place -= body.symmetry.normal * body.symmetry.side(place);
    } else if (mirrored) {
        move_head(skeleton, *twins[joint], body.symmetry.reflected(place), tolerance);
    }
    move_head(skeleton, joint, place, tolerance);
    for (JointId other = 0; other < skeleton.size(); ++other) {
        aim_motions(skeleton.joints[other], direction_of(body.skeleton[other]));
    }
    return skeleton;
}

Joint placed_as(Joint joint, const Joint& other) {
    joint.head = other.head;
    joint.tips = other.tips;
    joint.motions = other.motions;
    return joint;
}

std::optional<JointId> newly_collapsed(const Body& body, const Skeleton& after) {
    const auto collapsed = [&](const Joint& joint) {
        return std::ranges::any_of(joint.tips, [&](Vec3 tip) {
            return distance(tip, joint.head) <= same_place_share * body.surface.extent;
        });
    };
    for (JointId joint = 0; joint < after.size(); ++joint) {
        if (collapsed(after[joint]) && !collapsed(body.skeleton[joint])) {
            return joint;
        }
    }
    return std::nullopt;
}

std::shared_ptr<const Body> with_skeleton(Body body, Skeleton skeleton, Task& task) {
    body.skeleton = std::move(skeleton);
    const bool rigged = std::ranges::any_of(body.skeleton.joints, &Joint::deforms);
    if (body.symmetry.joint_twin.size() != body.skeleton.size()) {
        body.symmetry = {};
        body.symmetry.joint_twin.resize(body.skeleton.size());
    }
    if (rigged && !body.symmetry.found) {
        body.symmetry = find_symmetry(body.surface, body.skeleton);
    } else if (rigged) {
        // A joint that was too far astray to pair may have been put right.
        std::vector<std::optional<JointId>>& twins = body.symmetry.joint_twin;
        const std::vector<std::optional<JointId>> found =
            find_symmetry(body.surface, body.skeleton).joint_twin;
        for (JointId joint = 0; joint < body.skeleton.size(); ++joint) {
            if (const auto twin = found[joint]; twin && !twins[joint] && !twins[*twin]) {
                twins[joint] = twin;
                twins[*twin] = joint;
            }
        }
    }
    body.territory = rigged ? find_territory(body.surface, body.skeleton, task) : Territory{};
    return std::make_shared<const Body>(std::move(body));
}

} // namespace weightroom
