#include <map>

#include "engine/armature/side_names.h"
#include "engine/motion/physique.h"
#include "engine/motion/retarget.h"

namespace weightroom {
namespace motion {
namespace {

/// The one of `from` places that lies as far along as the middle of place `at` of `to`. A tie goes to the
/// lower.
std::size_t place_like(std::size_t at, std::size_t to, std::size_t from) {
    return ((2 * at + 1) * from - 1) / (2 * to);
}

/// A joint takes its driver's whole turn in the world, so chains of any two lengths end up bent alike.
void map_chain(JointMap& map, const JointChain& source, const JointChain& target) {
    for (std::size_t at = 0; at < target.size() && !source.empty(); ++at) {
        map[target[at]] = source[place_like(at, target.size(), source.size())];
    }
}

void map_one(JointMap& map, std::optional<JointId> source, std::optional<JointId> target) {
    if (target) {
        map[*target] = source;
    }
}

void map_digit(JointMap& map, const JointChain& source, const JointChain& target) {
    for (std::size_t at = 0; at < target.size() && at < source.size(); ++at) {
        map[target[at]] = source[at];
    }
}

void map_limb(JointMap& map, const std::optional<LimbJoints>& source,
              const std::optional<LimbJoints>& target) {
    if (!source || !target) {
        return;
    }
    map_one(map, source->girdle, target->girdle);
    map[target->upper] = source->upper;
    map[target->lower] = source->lower;
    map_one(map, source->end, target->end);
    map_chain(map, source->toes, target->toes);
    // A thumb with no fingers beside it is only a marker that says which way the hand faces.
    if (source->fingers.empty()) {
        return;
    }
    map_digit(map, source->thumb, target->thumb);
    for (std::size_t at = 0; at < target->fingers.size(); ++at) {
        map_digit(map, source->fingers[place_like(at, target->fingers.size(), source->fingers.size())],
                  target->fingers[at]);
    }
}

/// For tails, jaws, and all of a creature that is no humanoid.
void map_namesakes(JointMap& map, const Physique& source, const Physique& target) {
    std::map<std::string, JointId> named;
    for (JointId joint = 0; joint < source.skeleton.size(); ++joint) {
        named.emplace(plain_joint_name(source.skeleton[joint].name), joint);
    }
    named.erase("");
    const bool both_figures = source.has_legs() && target.has_legs();
    for (JointId joint = 0; joint < target.skeleton.size(); ++joint) {
        const BodyPart part = target.anatomy.parts[joint];
        const auto found = named.find(plain_joint_name(target.skeleton[joint].name));
        const bool extra = part == BodyPart::unknown || part == BodyPart::tail || part == BodyPart::jaw;
        if (!map[joint] && found != named.end() && target.skeleton[joint].deforms &&
            (extra || !both_figures)) {
            map[joint] = found->second;
        }
    }
}

} // namespace
} // namespace motion

JointMap map_joints(const Skeleton& source, const Mesh& mesh, const Skeleton& target) {
    const motion::Physique from = motion::physique_of({}, source);
    const motion::Physique to = motion::physique_of(mesh, target);
    JointMap map(target.size());
    // A humanoid's spine has nothing to say to a spider's.
    if ((from.has_legs() && to.has_legs()) || (from.has_arms() && to.has_arms())) {
        motion::map_one(map, from.pelvis, to.pelvis);
        motion::map_chain(map, from.spine, to.spine);
        if (!from.spine.empty() && !to.spine.empty()) {
            map[to.spine.back()] = from.spine.back();
        }
        motion::map_chain(map, from.neck, to.neck);
        motion::map_one(map, from.head, to.head);
        for (std::size_t side = 0; side < 2; ++side) {
            motion::map_limb(map, from.arms[side], to.arms[side]);
            motion::map_limb(map, from.legs[side], to.legs[side]);
        }
    } else if (from.has_legs() != to.has_legs()) {
        return map;
    }
    motion::map_namesakes(map, from, to);
    return map;
}

} // namespace weightroom
