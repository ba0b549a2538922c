#pragma once

// What it takes to make an attempt with no window.

#include "engine/io/model.h"
#include "exercises/attempt.h"
#include "tests/support/files.h"
#include "tests/support/tube.h"

namespace weightroom::test {

inline Bytes placeholder_picture(const Attempt& /*attempt*/, const Shot& shot) {
    return {static_cast<std::uint8_t>(shot.role)};
}

/// A tube with a patch that has no weight.
inline std::filesystem::path write_patchy_tube(const TempDir& dir) {
    Rig tube = make_tube();
    tube.weights = tube_weights(tube);
    for (std::size_t vertex = 0; vertex < tube.weights.size(); ++vertex) {
        if (distance(tube.mesh.positions[vertex], {0.85F, tube_radius, 0}) < 0.07F) {
            tube.weights[vertex].clear();
        }
    }
    write_model(model_of(tube), dir / "tube.glb");
    return dir / "tube.glb";
}

} // namespace weightroom::test
