#include "engine/bind/bind.h"
#include "engine/body.h"
#include "engine/edit/tidy.h"

namespace weightroom {

Weights bind_within(const Body& body, const Weights& weights, const BindSettings& settings,
                    const BindScope& scope, Task& task) {
    const auto strength_at = [&](VertexId vertex) {
        return scope.where.strength(body.surface.point_of[vertex]);
    };
    Weights bound = bind_skin(body, settings, task);
    const auto keep_locked = [&](VertexId vertex) {
        if (!scope.locks.empty()) {
            bound[vertex] = within_locks(weights[vertex], bound[vertex], scope.locks);
        }
    };
    for (VertexId vertex = 0; vertex < bound.size(); ++vertex) {
        if (const float strength = strength_at(vertex); strength < 1) {
            Influences blend;
            add_scaled(blend, weights[vertex], 1 - strength);
            add_scaled(blend, bound[vertex], strength);
            bound[vertex] = std::move(blend);
        }
        keep_locked(vertex);
    }
    limit_influences(bound, scope.limit, body.surface, body.symmetry, scope.locks);
    for (VertexId vertex = 0; vertex < bound.size(); ++vertex) {
        if (strength_at(vertex) <= 0) {
            bound[vertex] = weights[vertex];
        } else if (settings.method != BindMethod::empty) {
            normalize(bound[vertex]);
            keep_locked(vertex);
        }
    }
    return bound;
}

} // namespace weightroom
