#include "exercises/rigging/rigging.h"

#include <algorithm>

#include "assets/characters/face.h"
#include "engine/io/rigged.h"

namespace weightroom {

std::shared_ptr<const Rigging> rigging_of(const Model& model) {
    Armature armature = file_armature(model);
    Rigging rigging{.bones = std::move(armature.bones),
                    .constraints = std::move(armature.constraints),
                    .shapes = file_shapes_and_drivers(model)};
    if (rigging.shapes.empty() && model.upright == Affine{}) {
        rigging.shapes = character_shapes(model.rig.mesh);
    }
    return std::make_shared<const Rigging>(std::move(rigging));
}

Armature armature_of(const Skeleton& skeleton, const Rigging& rigging) {
    return {skeleton, rigging.bones, rigging.constraints};
}

std::optional<std::size_t> shape_named(const Rigging& rigging, std::string_view name) {
    const auto found = std::ranges::find(rigging.shapes, name, &BlendShape::name);
    return found == rigging.shapes.end()
               ? std::nullopt
               : std::optional(static_cast<std::size_t>(found - rigging.shapes.begin()));
}

std::shared_ptr<const Take> take_named(const Rigging& rigging, std::string_view name) {
    const auto found = std::ranges::find(rigging.takes, name, &Take::name);
    return found == rigging.takes.end() ? nullptr : *found;
}

Renumbering by_name(const Skeleton& from, const Skeleton& to) {
    Renumbering joints(from.size());
    std::vector<bool> taken(to.size());
    for (JointId joint = 0; joint < from.size(); ++joint) {
        for (JointId other = 0; other < to.size() && !joints[joint]; ++other) {
            if (!taken[other] && to[other].name == from[joint].name) {
                taken[other] = true;
                joints[joint] = other;
            }
        }
    }
    return joints;
}

Renumbering heirs_of_file_joints(const Rigging& rigging, std::size_t file_joints) {
    Renumbering heirs(file_joints);
    for (std::size_t joint = rigging.bones.size(); joint-- > 0;) {
        if (const auto origin = rigging.bones[joint].origin; origin && *origin < file_joints) {
            heirs[*origin] = static_cast<JointId>(joint);
        }
    }
    return heirs;
}

} // namespace weightroom
