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
         "Distance is measured through the inside of the body, as in Maya's bind of that name.", bind_heat},
        {"biharmonic", "Biharmonic", "The smoothest weights that stay between 0 and 1. The slowest method.",
         bind_heat},
        {"envelope", "Envelope", "Each bone pulls on whatever is near it, so it bleeds and leaves gaps.",
         bind_envelope},
        {"empty", "Empty", "No weights at all, for painting from nothing.", bind_empty},
        {"external", "External", "Another program, from your own settings.", bind_external},
    }};
    return methods[static_cast<std::size_t>(method)];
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
    return vertex_weights(body.surface, method_of(settings.method).bind(input, task));
}

} // namespace weightroom
