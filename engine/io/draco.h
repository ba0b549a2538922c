#pragma once

// Draco's decoder, behind plain values. Everything here throws Unreadable for damaged data.

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace draco {
class Mesh;
}

namespace weightroom {

class DracoMesh {
public:
    explicit DracoMesh(std::span<const unsigned char> bytes);
    ~DracoMesh();

    std::size_t vertex_count() const;
    /// Three for each triangle.
    std::vector<double> corners() const;
    /// `width` numbers for each vertex. Whole numbers are as they are stored, never scaled to 0..1.
    std::vector<double> attribute(std::uint32_t id, std::size_t width) const;

private:
    std::unique_ptr<draco::Mesh> mesh_;
};

} // namespace weightroom
