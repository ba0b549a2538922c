#pragma once

#include <memory>

#include "engine/surface.h"

namespace weightroom {

/// Answers, quickly and from any thread, whether a point of the skin can see a place under it.
class Sightlines {
public:
    /// The surface outlives this.
    explicit Sightlines(const Surface& surface);
    ~Sightlines();
    Sightlines(const Sightlines&) = delete;
    Sightlines& operator=(const Sightlines&) = delete;

    /// Only the point's own part is in the way, so that a sleeve sees the bone through the arm inside it.
    bool clear(PointId point, Vec3 target) const;

private:
    struct Scene;
    const Surface& surface_;
    std::unique_ptr<Scene> scene_;
};

} // namespace weightroom
