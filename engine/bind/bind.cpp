#include "engine/bind/bind.h"

#include "engine/bind/methods.h"
#include "engine/body.h"

namespace weightroom {
namespace {

struct Method {
    std::string_view name;
    std::string_view title;
    std::string_view summary;
    Weights (*bind)(const BindInput&, Task&);
};

Weights bind_empty(const BindInput& input, Task& /*task*/) {
    return Weights(input.surface.size());
}

const Method& method_of(BindMethod method) {
    static constexpr std::array<Method, all_bind_methods.size()> methods{{
        {"auto", "Automatic",
         "The best start for most characters. Solid pieces stay solid, and clothes follow the body.",
         bind_auto},
        {"heat", "Bone heat", "Each bone warms the skin that it can see, as Blender's automatic weights do.",
         bind_heat},
        {"voxel", "Geodesic voxel",
         "Distance is measured through the inside of the body, as in Maya's bind of that name.", bind_voxel},
        {"biharmonic", "Biharmonic", "The smoothest weights that stay between 0 and 1. The slowest method.",
         bind_biharmonic},
        {"envelope", "Envelope", "Each bone pulls on whatever is near it, so it bleeds and leaves gaps.",
         bind_envelope},
        {"empty", "Empty", "No weights at all, for painting from nothing.", bind_empty},
        {"external", "External", "Another program, from your own settings.", bind_external},
    }};
    return methods[static_cast<std::size_t>(method)];
}

/// Whether each deforming joint has a twin that deforms too, in its very mirror image.
bool mirrors_exactly(const Body& body) {
    constexpr float tolerance = 1e-3F; // Of the model's size.
    for (JointId joint = 0; joint < body.skeleton.size(); ++joint) {
        const auto twin = body.symmetry.joint_twin[joint];
        if (body.skeleton[joint].deforms &&
            (!twin || !body.skeleton[*twin].deforms ||
             distance(body.symmetry.reflected(body.skeleton[joint].head), body.skeleton[*twin].head) >
                 tolerance * body.surface.extent)) {
            return false;
        }
    }
    return true;
}

/// A symmetric shape is seldom split into triangles symmetrically, and a ray that grazes one side misses the
/// other. Gives twins their mean, in each part that has a twin for every point. A solid piece stays solid.
void even_sides(Weights& by_point, const Body& body) {
    const auto& twins = body.symmetry.point_twin;
    const auto& part = body.surface.part;
    if (!mirrors_exactly(body)) {
        return;
    }
    std::vector<bool> paired(part_count(body.surface), true);
    std::vector<bool> soft(paired.size());
    for (PointId point = 0; point < by_point.size(); ++point) {
        paired[part[point]] = paired[part[point]] && twins[point];
        soft[part[point]] = soft[part[point]] || by_point[point].size() > 1;
    }
    for (PointId point = 0; point < by_point.size(); ++point) {
        const auto twin = twins[point];
        if (twin && *twin >= point && paired[part[point]] && paired[part[*twin]] && soft[part[point]] &&
            soft[part[*twin]]) {
            add_scaled(by_point[point], body.symmetry.reflected(by_point[*twin]), 1);
            normalize(by_point[point]);
            by_point[*twin] = body.symmetry.reflected(by_point[point]);
        }
    }
}

} // namespace

std::string_view name_of(BindMethod method) {
    return method_of(method).name;
}

std::string_view title_of(BindMethod method) {
    return method_of(method).title;
}

std::string_view summary_of(BindMethod method) {
    return method_of(method).summary;
}

Weights bind_skin(const Body& body, const BindSettings& settings, Task& task) {
    const BindInput input{body.surface, body.skeleton, body.territory, settings};
    Weights by_point = method_of(settings.method).bind(input, task);
    if (settings.method != BindMethod::external) {
        even_sides(by_point, body);
    }
    return vertex_weights(body.surface, by_point);
}

} // namespace weightroom
