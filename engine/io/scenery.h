#pragma once

// The parts of a document's JSON that only a picture needs. Only engine/io includes this.

#include "engine/io/material.h"

namespace weightroom {

struct Scenery {
    Materials materials;
    std::size_t scene = 0; ///< The one that the file opens with. Not checked against the scenes that it has.
};

Scenery read_scenery(const GltfSource& source, std::vector<std::string>& warnings);

} // namespace weightroom
