#pragma once

#include "engine/bind/columns.h"
#include "engine/bind/diffusion.h"

namespace weightroom {

/// Solves (L + S) w = S t, where L is the links' Laplacian and S the strengths. It factors once, by the
/// multifrontal Cholesky method (Liu, 1992) over a nested dissection, on all cores.
class HeatSolver {
public:
    /// Throws Cancelled, or std::runtime_error if the equations have no solution. `strengths` outlives this.
    HeatSolver(std::span<const Link> links, std::span<const double> strengths, Task& task);
    ~HeatSolver();
    HeatSolver(const HeatSolver&) = delete;
    HeatSolver& operator=(const HeatSolver&) = delete;

    /// w less `floor`, where that is above 0, in no particular order. Skin with no target of its own is never
    /// warmer than the ring around it, so the work stops at any ring that is under the floor.
    Column solve(const Column& targets, float floor) const;

private:
    struct Factors;
    std::unique_ptr<Factors> factors_;
};

} // namespace weightroom
