#include "engine/body.h"

namespace weightroom {

Body make_body(Mesh mesh, Skeleton skeleton, Task& task) {
    Body body{std::move(mesh), std::move(skeleton)};
    body.surface = weld(body.mesh);
    body.symmetry = find_symmetry(body.surface, body.skeleton);
    body.territory = find_territory(body.surface, body.skeleton, task);
    return body;
}

} // namespace weightroom
