// Blend shapes and correctives.

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/text.h"
#include "exercises/rigging/changes.h"
#include "exercises/rigging/posture.h"

namespace weightroom::rigging {
namespace {

/// A corrective that came wholly on over less than this would pop.
constexpr float least_driver_degrees = 15;
/// What is sculpted is divided by the amount, so with less of the shape on a small stroke is a huge one.
constexpr float least_sculpted_amount = 0.5F;

std::size_t place_of_shape(const Parts& parts, const std::string& name) {
    if (const auto place = shape_named(parts.rest, name)) {
        return *place;
    }
    std::vector<std::string_view> names;
    for (const auto& shape : parts.rest.shapes) {
        names.emplace_back(shape->name);
    }
    throw InputError(fmt::format("There is no shape “{}”.{}", name, did_you_mean(name, names)));
}

std::size_t place_of_own_shape(const Parts& parts, const std::string& name) {
    const std::size_t place = place_of_shape(parts, name);
    if (parts.rest.shapes[place]->from_file) {
        throw InputError(
            fmt::format("“{}” came with the file, and stays as it is. Add a shape beside it.", name));
    }
    return place;
}

std::string unused_name(const Rigging& rigging, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; shape_named(rigging, name); ++number) {
        name = fmt::format("{} {}", wanted, number);
    }
    return name;
}

std::string corrective_name(const Parts& parts, const Turn& driver) {
    return fmt::format("{} {}", parts.name(driver.joint), name_of(driver.axis));
}

/// The way that the joint is turned farthest.
Turn driver_at(const Parts& parts, JointId joint) {
    const std::vector<Affine> matrices = posture_of(parts.bench, parts.pose).matrices;
    Turn driver{joint};
    for (const Axis axis : all_axes) {
        if (const float degrees = measured_degrees(parts.armature.skeleton, matrices, joint, axis);
            std::abs(degrees) > std::abs(driver.degrees)) {
            driver = {joint, axis, degrees};
        }
    }
    if (std::abs(driver.degrees) < least_driver_degrees) {
        throw InputError(
            fmt::format("A corrective is sculpted in the pose that it corrects. Turn {} to where the skin "
                        "fails first.",
                        parts.name(joint)));
    }
    return driver;
}

} // namespace

Outcome change(Parts& parts, const AddShape& add) {
    BlendShape shape{.driver = add.joint ? std::optional(driver_at(parts, *add.joint)) : std::nullopt};
    const std::string given(trimmed(add.called.value_or("")));
    shape.name = unused_name(parts.rest, !given.empty() ? given
                                         : shape.driver ? corrective_name(parts, *shape.driver)
                                                        : "Shape");
    if (!shape.driver) {
        parts.pose.sliders[shape.name] = 1;
    }
    parts.rest.shapes.push_back(std::make_shared<const BlendShape>(shape));
    return {.reply = shape.driver
                         ? fmt::format("“{}” is off at rest, and wholly on at {:.0f}°. Now sculpt it.",
                                       shape.name, shape.driver->degrees)
                         : fmt::format("“{}” has a slider. Now sculpt it.", shape.name),
            .step = "Add " + shape.name};
}

Outcome change(Parts& parts, const Sculpt& sculpt) {
    const std::size_t place = place_of_own_shape(parts, sculpt.shape);
    const BlendShape& was = *parts.rest.shapes[place];
    const Posture posture = posture_of(parts.bench, parts.pose);
    if (posture.amounts[place] < least_sculpted_amount) {
        throw InputError(was.driver
                             ? fmt::format("“{}” is mostly off in this pose. Turn {} to {:.0f}° first.",
                                           was.name, parts.name(was.driver->joint), was.driver->degrees)
                             : fmt::format("“{}” is mostly off. Raise its slider first.", was.name));
    }
    BlendShape shape = sculpted(parts.body(), parts.bench.weights(), posture.matrices, parts.rest.shapes,
                                posture.amounts, place, sculpt.stroke);
    if (shape.vertices != was.vertices || shape.offsets != was.offsets) {
        parts.rest.shapes[place] = std::make_shared<const BlendShape>(std::move(shape));
    }
    return {.step = "Sculpt " + sculpt.shape};
}

Outcome change(Parts& parts, const MirrorShape& mirror) {
    if (!parts.body().symmetry.found) {
        throw InputError("This model has no plane of symmetry to mirror across.");
    }
    BlendShapes& shapes = parts.rest.shapes;
    const std::shared_ptr<const BlendShape> source = shapes[place_of_shape(parts, mirror.shape)];
    BlendShape image = mirrored_shape(parts.body(), *source);
    image.from_file = false;
    image.usual_amount = 0;
    const auto twin = std::ranges::find_if(shapes, [&](const auto& other) {
        return other != source && !other->from_file && image.driver && other->driver == image.driver;
    });
    image.name = twin != shapes.end() ? (*twin)->name
                                      : unused_name(parts.rest, image.driver && image.driver != source->driver
                                                                    ? corrective_name(parts, *image.driver)
                                                                    : source->name + " mirrored");
    (twin != shapes.end() ? *twin : shapes.emplace_back()) = std::make_shared<const BlendShape>(image);
    return {.reply = fmt::format("“{}” is its mirror image.", image.name), .step = "Mirror " + source->name};
}

Outcome change(Parts& parts, const RemoveShape& removal) {
    BlendShapes& shapes = parts.rest.shapes;
    shapes.erase(shapes.begin() + static_cast<std::ptrdiff_t>(place_of_own_shape(parts, removal.shape)));
    parts.pose.sliders.erase(removal.shape);
    return {.reply = fmt::format("Removed “{}”.", removal.shape), .step = "Remove " + removal.shape};
}

} // namespace weightroom::rigging
