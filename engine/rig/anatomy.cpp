#include "engine/rig/anatomy.h"

#include "engine/rig/body_parts.h"
#include "engine/rig/bones.h"
#include "engine/rig/helpers.h"
#include "engine/rig/motions.h"

namespace weightroom {

void infer_anatomy(Skeleton& skeleton, const Mesh& mesh, std::span<const Affine> frames) {
    const Flesh flesh(mesh, skeleton);
    link_flat_skeleton(skeleton);
    const std::vector<JointUse> uses = find_joint_uses(skeleton, flesh);
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        skeleton.joints[joint].deforms = uses[joint] == JointUse::deforms;
    }
    infer_tips(skeleton, uses, flesh, frames);
    infer_motions(skeleton, recognise_body(skeleton, flesh.bounds()));
}

} // namespace weightroom
