#include "engine/body.h"

#include "engine/parallel.h"

namespace weightroom {

Body make_body(Mesh mesh, Skeleton skeleton, Task& task) {
    Body body{std::move(mesh), std::move(skeleton)};
    body.surface = weld(body.mesh);
    side_by_side([&] { body.territory = find_territory(body.surface, body.skeleton, task); },
                 [&] { body.symmetry = find_symmetry(body.surface, body.skeleton); });
    return body;
}

} // namespace weightroom
