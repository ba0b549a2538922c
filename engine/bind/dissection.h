#pragma once

// Nested dissection (George and Liu, "An automatic nested dissection algorithm for irregular finite element
// problems", 1978). A short ring of points cuts a surface into pieces that do not touch, and each piece is
// cut again. Eliminating every piece before the ring around it keeps a factorisation sparse.

#include "engine/index_lists.h"
#include "engine/task.h"

namespace weightroom {

/// A piece of a graph.
struct Dissection {
    /// The ring that cuts it; or all of it, if it is small; or nothing, if it falls apart by itself.
    std::vector<std::uint32_t> nodes;
    std::vector<Dissection> pieces;
};

/// `graph` lists each node's neighbours. Throws Cancelled.
Dissection dissect(const IndexLists& graph, Task& task);

} // namespace weightroom
