#include "gpu/device_skin.h"

namespace weightroom::gpu {
namespace {

/// Vertices of each result that the host works out too. They move on by one with each pose, so in time all
/// are.
constexpr std::uint32_t checked_vertices = 32;

/// Of the largest term in a vertex's sum: a hundred times what fused and unfused multiply-adds can differ by.
constexpr float checked_tolerance = 1e-4F;

/// Blocks that are no farther apart go up in one copy, as a call costs more than the bytes between them.
constexpr std::uint32_t bridged_blocks = 64;

/// No term in the sum for a vertex at `position` is longer than this.
float largest_term(std::span<const Affine> matrices, Vec3 position) {
    float largest = length(position);
    for (const Affine& m : matrices) {
        largest = std::max(largest,
                           (length(m.x) + length(m.y) + length(m.z)) * length(position) + length(m.origin));
    }
    return largest;
}

} // namespace

template <typename Item>
const Item* DeviceSkin::Scratch<Item>::holding(Device& device, std::span<const Item> items) {
    if (!buffer || items.size() > room) {
        room = items.size();
        buffer.emplace(device, room);
    }
    buffer->write(items);
    return buffer->data();
}

DeviceSkin::DeviceSkin(Device& device, const PackedSkin& packed)
    : device_(device),
      packed_(packed),
      rest_(device, packed.rest()),
      gains_(device, packed.gains()),
      blocks_(device, packed.blocks()),
      offsets_(device, packed.offsets()),
      positions_(device, packed.size()),
      normals_(device, packed.size()) {
    upload_rows();
}

void DeviceSkin::upload_rows() {
    rows_.emplace(device_, packed_.rows(), packed_.row_room());
    entries_.emplace(device_, packed_.entries(), packed_.row_room());
}

void DeviceSkin::follow(const Repacked& repacked) {
    if (const std::size_t first = repacked.first_row; first == 0) {
        upload_rows();
    } else {
        rows_.value().write(packed_.rows().subspan(first), first);
        entries_.value().write(packed_.entries().subspan(first), first);
    }
    for (const auto [first, count] : runs_of(repacked.blocks, bridged_blocks)) {
        blocks_.write(packed_.blocks().subspan(first, count), first);
        if (!packed_.gains().empty()) {
            gains_.write(packed_.gains().subspan(first, count), first);
        }
    }
}

Kernel DeviceSkin::kernel_for(const JointPalette& palette) {
    const SkinJob job{.threads = static_cast<std::uint32_t>(packed_.size()),
                      .skin = {.rest = rest_.data(),
                               .gains = gains_.data(),
                               .blocks = blocks_.data(),
                               .rows = rows_.value().data(),
                               .entries = entries_.value().data(),
                               .offsets = offsets_.data(),
                               .morphs = morphs_.holding(device_, packed_.morphs_in_effect()),
                               .morph_count = static_cast<std::uint32_t>(packed_.morphs_in_effect().size()),
                               .palette = palette_.holding(device_, palette.quads)},
                      .positions = positions_.data(),
                      .normals = normals_.data()};
    if (palette.blending == Blending::linear) {
        return SkinKernel<Blending::linear>{job};
    }
    return palette.blending == Blending::rigid_dual ? Kernel(SkinKernel<Blending::rigid_dual>{job})
                                                    : Kernel(SkinKernel<Blending::stretched_dual>{job});
}

void DeviceSkin::skin(std::span<const Affine> matrices, SkinMethod method, PosedMesh& out) {
    const JointPalette palette = make_palette(matrices, packed_.joints(), method);
    out.positions.resize(packed_.size());
    out.normals.resize(packed_.size());
    if (packed_.size() > 0) { // CUDA refuses a launch of no blocks.
        device_.launch(kernel_for(palette));
        positions_.read(out.positions);
        normals_.read(out.normals);
        check_some(palette, matrices.first(packed_.joints()), out);
    }
}

// Positions only: where a blend flattens space, rounding alone can turn a normal right round.
void DeviceSkin::check_some(const JointPalette& palette, std::span<const Affine> matrices,
                            const PosedMesh& out) {
    const auto skin_one = palette.blending == Blending::linear       ? skin_vertex<Blending::linear>
                          : palette.blending == Blending::rigid_dual ? skin_vertex<Blending::rigid_dual>
                                                                     : skin_vertex<Blending::stretched_dual>;
    const SkinView view = packed_.view(palette);
    const auto vertices = static_cast<std::uint32_t>(packed_.size());
    const std::uint32_t stride = std::max(1U, vertices / checked_vertices);
    for (std::uint32_t vertex = poses_++ % stride; vertex < vertices; vertex += stride) {
        const std::uint32_t block = vertex / block_vertices;
        const std::uint32_t lane = vertex % block_vertices;
        const Vec3 expected = skin_one(view, vertex).position;
        const float gain = view.gains == nullptr ? 1 : view.gains[block].of[lane];
        const float allowed =
            checked_tolerance *
            std::max(length(expected), gain * largest_term(matrices, view.rest[block].positions.at(lane)));
        const float apart = distance(out.positions[vertex], expected);
        if (std::isfinite(length(expected)) && (std::isnan(apart) || apart > allowed)) {
            throw DeviceError("the GPU and the CPU disagree about vertex " + std::to_string(vertex));
        }
    }
}

} // namespace weightroom::gpu
