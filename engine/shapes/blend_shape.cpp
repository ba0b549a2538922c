#include "engine/shapes/blend_shape.h"

#include <algorithm>

#include "engine/io/morph_names.h"

namespace weightroom {

BlendShapes file_shapes(const Model& model) {
    const std::vector<std::string> names = morph_names(model);
    std::map<std::string_view, std::shared_ptr<BlendShape>> by_name;
    BlendShapes shapes;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const MorphTarget& target = model.morph_targets[index];
        std::shared_ptr<BlendShape>& shape = by_name[names[index]];
        if (!shape) {
            shape = std::make_shared<BlendShape>(
                BlendShape{.name = names[index], .from_file = true, .usual_amount = target.default_weight});
            shapes.push_back(shape);
        }
        for (VertexId at = 0; at < target.offsets.size(); ++at) {
            if (target.offsets[at] != Vec3{}) {
                shape->vertices.push_back(target.first_vertex + at);
                shape->offsets.push_back(transform_direction(model.upright, target.offsets[at]));
            }
        }
    }
    return shapes;
}

std::vector<Vec3> offsets_by_vertex(const BlendShape& shape, std::size_t vertices) {
    std::vector<Vec3> offsets(vertices);
    for (std::size_t at = 0; at < shape.vertices.size(); ++at) {
        offsets[shape.vertices[at]] = shape.offsets[at];
    }
    return offsets;
}

BlendShape transformed(BlendShape shape, const Affine& matrix) {
    for (Vec3& offset : shape.offsets) {
        offset = transform_direction(matrix, offset);
    }
    return shape;
}

std::vector<float> shape_amounts(const BlendShapes& shapes, const Sliders& sliders, const Skeleton& skeleton,
                                 std::span<const Affine> matrices) {
    std::vector<float> amounts;
    amounts.reserve(shapes.size());
    for (const auto& shape : shapes) {
        if (const auto& driver = shape->driver) {
            const float degrees = measured_degrees(skeleton, matrices, driver->joint, driver->axis);
            amounts.push_back((driver->degrees == 0 ? 0 : saturated(degrees / driver->degrees)) -
                              shape->usual_amount);
        } else {
            const auto slider = sliders.find(shape->name);
            amounts.push_back(slider == sliders.end() ? 0 : slider->second);
        }
    }
    return amounts;
}

void apply_shapes(const BlendShapes& shapes, std::span<const float> amounts, std::span<Vec3> positions) {
    for (std::size_t index = 0; index < std::min(shapes.size(), amounts.size()); ++index) {
        const BlendShape& shape = *shapes[index];
        for (std::size_t at = 0; amounts[index] != 0 && at < shape.vertices.size(); ++at) {
            positions[shape.vertices[at]] += shape.offsets[at] * amounts[index];
        }
    }
}

} // namespace weightroom
