#include "gpu/device_skinner.h"

#include <algorithm>

namespace weightroom::gpu {
namespace {

/// Vertices of each result that the host works out too. They move on by one with each pose, so in time all
/// are.
constexpr std::uint32_t checked_vertices = 32;

/// Of the largest term in a vertex's sum: a hundred times what fused and unfused multiply-adds can differ by.
constexpr float checked_tolerance = 1e-4F;

class Buffer {
public:
    Buffer(Device& device, std::size_t bytes) : device_(device), memory_(device.allocate(bytes)) {}
    template <typename T>
    Buffer(Device& device, const std::vector<T>& values) : Buffer(device, values.size() * sizeof(T)) {
        write(values);
    }
    ~Buffer() { device_.release(memory_); }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    template <typename T>
    T* as() const {
        return static_cast<T*>(memory_);
    }
    template <typename T>
    void write(const std::vector<T>& values) {
        device_.upload(memory_, values.data(), values.size() * sizeof(T));
    }
    template <typename T>
    void read(std::vector<T>& values) const {
        device_.download(values.data(), memory_, values.size() * sizeof(T));
    }

private:
    Device& device_;
    void* memory_;
};

/// No term in the sum for a vertex at `position` is longer than this.
float largest_term(std::span<const Affine> matrices, Vec3 position) {
    float largest = length(position);
    for (const Affine& m : matrices) {
        largest = std::max(largest,
                           (length(m.x) + length(m.y) + length(m.z)) * length(position) + length(m.origin));
    }
    return largest;
}

class DeviceSkinner final : public Skinner {
public:
    DeviceSkinner(Device& device, PackedSkin packed)
        : device_(device),
          packed_(std::move(packed)),
          positions_(device, packed_.positions),
          normals_(device, packed_.normals),
          gains_(device, packed_.gains),
          starts_(device, packed_.starts),
          influences_(device, packed_.influences),
          palette_(device, (packed_.joints + std::size_t{1}) * dual_quads * sizeof(Quad)),
          posed_positions_(device, packed_.size() * sizeof(Vec3)),
          posed_normals_(device, packed_.size() * sizeof(Vec3)) {}

    void skin(std::span<const Affine> matrices, SkinMethod method, PosedMesh& out) override {
        fill_palette(matrices, packed_.joints, method, host_palette_);
        palette_.write(host_palette_);
        device_.launch(method, blocks_for(vertices()), on_device());
        out.positions.resize(packed_.size());
        out.normals.resize(packed_.size());
        posed_positions_.read(out.positions);
        posed_normals_.read(out.normals);
        check_some(matrices.first(packed_.joints), method, out);
    }

private:
    std::uint32_t vertices() const { return static_cast<std::uint32_t>(packed_.size()); }

    KernelArguments on_device() const {
        return {vertices(),          positions_.as<Vec3>(),       normals_.as<Vec3>(),
                gains_.as<float>(),  starts_.as<std::uint32_t>(), influences_.as<PackedInfluence>(),
                palette_.as<Quad>(), posed_positions_.as<Vec3>(), posed_normals_.as<Vec3>()};
    }

    KernelArguments on_host() const {
        return {vertices(),           packed_.positions.data(), packed_.normals.data(),
                packed_.gains.data(), packed_.starts.data(),    packed_.influences.data(),
                host_palette_.data()};
    }

    /// Positions only: where a blend flattens space, rounding alone can turn a normal right round.
    void check_some(std::span<const Affine> matrices, SkinMethod method, const PosedMesh& out) {
        const auto skin_one =
            method == SkinMethod::linear ? skin_vertex<linear_quads> : skin_vertex<dual_quads>;
        const std::uint32_t stride = std::max(1U, vertices() / checked_vertices);
        for (std::uint32_t vertex = poses_++ % stride; vertex < vertices(); vertex += stride) {
            const Vec3 expected = skin_one(on_host(), vertex).position;
            const float allowed =
                checked_tolerance * packed_.gains[vertex] * largest_term(matrices, packed_.positions[vertex]);
            const float apart = distance(out.positions[vertex], expected);
            if (std::isfinite(length(expected)) && (std::isnan(apart) || apart > allowed)) {
                throw DeviceError("the GPU and the CPU disagree about vertex " + std::to_string(vertex));
            }
        }
    }

    Device& device_;
    PackedSkin packed_;
    std::vector<Quad> host_palette_;
    std::uint32_t poses_ = 0;
    Buffer positions_;
    Buffer normals_;
    Buffer gains_;
    Buffer starts_;
    Buffer influences_;
    Buffer palette_;
    Buffer posed_positions_;
    Buffer posed_normals_;
};

/// CUDA refuses a launch of no blocks.
class EmptySkinner final : public Skinner {
public:
    void skin(std::span<const Affine> /*matrices*/, SkinMethod /*method*/, PosedMesh& out) override {
        out = {};
    }
};

} // namespace

std::unique_ptr<Skinner> prepare_on(Device& device, const Mesh& mesh, const Weights& weights, WeightUse use) {
    PackedSkin packed = pack_skin(mesh, weights, use);
    if (packed.size() == 0) {
        return std::make_unique<EmptySkinner>();
    }
    return std::make_unique<DeviceSkinner>(device, std::move(packed));
}

} // namespace weightroom::gpu
