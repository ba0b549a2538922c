#include "engine/rig/anatomy.h"

#include "engine/parallel.h"
#include "engine/rig/body_parts.h"
#include "engine/rig/bones.h"
#include "engine/rig/helpers.h"
#include "engine/rig/motions.h"

namespace weightroom {

void infer_anatomy(Skeleton& skeleton, const Mesh& mesh, std::span<const Affine> frames) {
    Welding welding;
    std::unique_ptr<const Flesh> flesh;
    std::vector<JointUse> uses;
    side_by_side([&] { welding = weld_points(mesh); },
                 [&] {
                     flesh = std::make_unique<const Flesh>(mesh, skeleton);
                     link_flat_skeleton(skeleton);
                     uses = find_joint_uses(skeleton, *flesh);
                 });
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        skeleton.joints[joint].deforms = uses[joint] == JointUse::deforms;
    }
    infer_tips(skeleton, uses, *flesh, welding, frames);
    infer_motions(skeleton, recognise_body(skeleton, flesh->bounds()));
}

} // namespace weightroom
