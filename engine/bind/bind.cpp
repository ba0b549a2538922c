#include "engine/bind/bind.h"

#include "engine/bind/methods.h"
#include "engine/body.h"

namespace weightroom {
namespace {

struct Method {
    std::string_view name;
    Weights (*bind)(const BindInput&, Task&);
};

const Method& method_of(BindMethod method) {
    static constexpr std::array<Method, all_bind_methods.size()> methods{
        {{"auto", bind_auto}, {"heat", bind_heat}, {"envelope", bind_envelope}}};
    return methods[static_cast<std::size_t>(method)];
}

} // namespace

std::string_view name_of(BindMethod method) {
    return method_of(method).name;
}

Weights bind_skin(const Surface& surface, const Skeleton& skeleton, BindMethod method, Task& task) {
    const Territory territory = find_territory(surface, skeleton, task);
    return vertex_weights(surface, method_of(method).bind({surface, skeleton, territory}, task));
}

Weights bind_skin(const Body& body, BindMethod method, Task& task) {
    return vertex_weights(body.surface,
                          method_of(method).bind({body.surface, body.skeleton, body.territory}, task));
}

} // namespace weightroom
