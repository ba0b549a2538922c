#include "engine/motion/retarget.h"

#include <algorithm>

#include "engine/error.h"
#include "engine/motion/planting.h"

namespace weightroom {
namespace motion {
namespace {

/// The upper bone, then the lower.
std::array<Vec3, 2> long_bones(const Skeleton& skeleton, const LimbJoints& limb,
                               std::span<const Affine> frame = {}) {
    const auto place = [&](JointId joint, Vec3 rest) {
        return frame.empty() ? rest : transform_point(frame[joint], rest);
    };
    const Vec3 middle = place(limb.lower, skeleton[limb.lower].head);
    return {middle - place(limb.upper, skeleton[limb.upper].head),
            place(limb.last(), limb.end_place) - middle};
}

/// A straight limb does not show which way it bends, and a capture's may be 30° from the usual. Its frames
/// do.
void measure_hinge(LimbJoints& limb, const Skeleton& skeleton, const Take& take) {
    constexpr float least_degrees = 25;
    Vec3 sum;
    for (const std::vector<Affine>& frame : take.frames) {
        const std::array<Vec3, 2> bones = long_bones(skeleton, limb, frame);
        if (degrees_between(bones[0], bones[1]) > least_degrees) {
            sum += rotate(reversed(turn_in(frame[limb.upper])), cross(bones[0], bones[1]));
        }
    }
    limb.hinge = dot(sum, limb.hinge) > 0 ? normalized(sum) : limb.hinge;
}

void bear_arm(std::vector<Bearing>& bearings, const Skeleton& skeleton, const LimbJoints& arm) {
    const auto bear_digit = [&](const JointChain& digit) {
        for (const JointId index : digit) {
            const Joint& joint = skeleton[index];
            bearings[index] = {mean_tip(joint) - joint.head, joint.motion(Axis::bend).axis};
        }
    };
    std::for_each(arm.fingers.begin(), arm.fingers.end(), bear_digit);
    bear_digit(arm.thumb);
    if (arm.end) {
        bearings[*arm.end] = hand_bearing(skeleton, arm);
    }
}

/// Feet differ too much in shape for their bones to be matched, so their soles are.
void bear_foot(std::vector<Bearing>& bearings, const LimbJoints& leg, Vec3 sole_up) {
    const Vec3 ahead = on_the_level(leg.toe_end - leg.heel);
    if (leg.end) {
        bearings[*leg.end] = {sole_up, cross(sole_up, ahead.z > 0 ? ahead : onward)};
    }
    for (const JointId toe : leg.toes) {
        bearings[toe] = bearings[*leg.end];
    }
}

/// How each joint lies at rest. The trunk stands upright in every rest pose, whatever the curve of its bones.
std::vector<Bearing> bearings_of(const Physique& body, const Sided<Vec3>& soles) {
    std::vector<Bearing> bearings(body.skeleton.size());
    for (std::size_t side = 0; side < 2; ++side) {
        for (const std::optional<LimbJoints>* limb : {&body.arms[side], &body.legs[side]}) {
            if (*limb) {
                const std::array<Vec3, 2> bones = long_bones(body.skeleton, **limb);
                bearings[(*limb)->upper] = {bones[0], (*limb)->hinge};
                bearings[(*limb)->lower] = {bones[1], (*limb)->hinge};
            }
        }
        if (body.arms[side]) {
            bear_arm(bearings, body.skeleton, *body.arms[side]);
        }
        if (body.legs[side]) {
            bear_foot(bearings, *body.legs[side], soles[side]);
        }
    }
    return bearings;
}

class Retargeter {
public:
    Retargeter(const Performance& source, const Mesh& mesh, const Skeleton& target,
               const RetargetSettings& settings)
        : from_(physique_of({}, source.skeleton)),
          to_(physique_of(mesh, target)),
          take_(transformed(source.take, from_.standing)),
          settings_(settings),
          on_legs_(from_.has_legs() && to_.has_legs()) {
        for (auto* limbs : {&from_.arms, &from_.legs}) {
            for (std::optional<LimbJoints>& limb : *limbs) {
                if (limb) {
                    measure_hinge(*limb, from_.skeleton, take_);
                }
            }
        }
        if (on_legs_) {
            contacts_ = find_contacts(from_, take_);
        }
    }

    Take run(const JointMap& map, Task& task) {
        link(map);
        std::vector<Puppet> frames(take_.frames.size(), Puppet(to_.skeleton));
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            task.report(static_cast<float>(frame) / static_cast<float>(frames.size()));
            pose(frames[frame], take_.frames[frame]);
        }
        if (on_legs_ && settings_.plant_feet) {
            plant_feet(frames, to_, contacts_, take_.frames_per_second, settings_.scale_travel);
        }
        Take result{.name = take_.name, .frames_per_second = take_.frames_per_second};
        for (const Puppet& puppet : frames) {
            result.frames.push_back(puppet.matrices());
        }
        for (std::size_t side = 0; on_legs_ && side < 2; ++side) {
            const std::vector<Footfall> falls = footfalls_of(contacts_[side], *to_.legs[side]);
            result.footfalls.insert(result.footfalls.end(), falls.begin(), falls.end());
        }
        result.limb_error_degrees = limb_error(result);
        return transformed(std::move(result), inverse(to_.standing));
    }

private:
    struct Drive {
        JointId target = 0;
        JointId source = 0;
        Quat rest; ///< Lays the target's bone as the source's lies at rest.
    };

    void link(const JointMap& map) {
        const std::vector<Bearing> from = bearings_of(from_, {contacts_[0].sole_up, contacts_[1].sole_up});
        const std::vector<Bearing> to = bearings_of(to_, {upward, upward});
        for (const JointId joint : parents_first(to_.skeleton)) {
            if (joint < map.size() && map[joint] && *map[joint] < from.size()) {
                drives_.push_back({joint, *map[joint],
                                   settings_.match_rest ? turn_onto(to[joint], from[*map[joint]]) : Quat{}});
            }
        }
        if (drives_.empty()) {
            throw InputError(
                "No joint of the motion drives a joint of the character. Choose a motion that was "
                "made for this kind of body, or pair their joints in the joint map.");
        }
        if (settings_.scale_travel) {
            const float size = bone_bounds(from_.skeleton).diagonal();
            scale_ = on_legs_   ? to_.leg_length() / from_.leg_length()
                     : size > 0 ? bone_bounds(to_.skeleton).diagonal() / size
                                : 1;
        }
    }

    void pose(Puppet& puppet, const std::vector<Affine>& frame) const {
        for (const Drive& drive : drives_) {
            puppet.orient(drive.target, turn_in(frame[drive.source]) * drive.rest);
        }
        for (const std::optional<LimbJoints>& arm : to_.arms) {
            if (arm) {
                share_twist(puppet, *arm);
            }
        }
        if (on_legs_) {
            puppet.move(*to_.pelvis, hips_place(frame) - between_hips(puppet, to_));
        } else {
            const Drive& top = drives_.front();
            const Vec3 rest = from_.skeleton[top.source].head;
            puppet.move(top.target, (transform_point(frame[top.source], rest) - rest) * scale_);
        }
    }

    /// Scaled heights count from the ankles, since a leg's length says nothing of its boot's.
    Vec3 hips_place(const std::vector<Affine>& frame) const {
        Vec3 hips;
        float from_floor = 0;
        float to_floor = 0;
        for (std::size_t side = 0; side < 2; ++side) {
            const JointId hip = from_.legs[side]->upper;
            hips += transform_point(frame[hip], from_.skeleton[hip].head) / 2;
            from_floor += (settings_.scale_travel ? contacts_[side].ankle_floor : from_.ground) / 2;
            to_floor += (settings_.scale_travel ? to_.legs[side]->end_place.y : to_.ground) / 2;
        }
        return on_the_level(to_.between_hips()) + upward * to_floor +
               (hips - on_the_level(from_.between_hips()) - upward * from_floor) * scale_;
    }

    /// Each limb against the same limb, whatever the map says.
    std::optional<float> limb_error(const Take& result) const {
        double sum = 0;
        double count = 0;
        const auto compare = [&](const std::optional<LimbJoints>& from, const std::optional<LimbJoints>& to) {
            for (std::size_t frame = 0; from && to && frame < result.frames.size(); ++frame) {
                const std::array<Vec3, 2> wanted = long_bones(from_.skeleton, *from, take_.frames[frame]);
                const std::array<Vec3, 2> got = long_bones(to_.skeleton, *to, result.frames[frame]);
                sum += degrees_between(wanted[0], got[0]) + degrees_between(wanted[1], got[1]);
                count += 2;
            }
        };
        for (std::size_t side = 0; side < 2; ++side) {
            compare(from_.arms[side], to_.arms[side]);
            compare(from_.legs[side], to_.legs[side]);
        }
        return count > 0 ? std::optional(static_cast<float>(sum / count)) : std::nullopt;
    }

    Physique from_;
    Physique to_;
    Take take_;
    RetargetSettings settings_;
    bool on_legs_;
    Sided<FootContacts> contacts_;
    std::vector<Drive> drives_; ///< Parents first.
    float scale_ = 1;
};

} // namespace
} // namespace motion

Take retarget(const Performance& source, const Mesh& mesh, const Skeleton& target, const JointMap& map,
              const RetargetSettings& settings, Task& task) {
    return motion::Retargeter(source, mesh, target, settings).run(map, task);
}

} // namespace weightroom
