#pragma once

#include <optional>

#include "engine/skin/packed.h"
#include "gpu/buffer.h"

namespace weightroom::gpu {

/// A copy of a skin that stays in the device's memory, so that a pose costs one small upload, one launch and
/// the download. Everything here throws DeviceError.
class DeviceSkin {
public:
    /// Both outlive this.
    DeviceSkin(Device& device, const PackedSkin& packed);

    /// Uploads what an edit has changed in the skin.
    void follow(const Repacked& repacked);
    /// A few vertices of every result are worked out again on the host.
    void skin(std::span<const Affine> matrices, SkinMethod method, PosedMesh& out);
    /// Uploads the pose. Launching the result skins it, and leaves it on the device.
    Kernel kernel_for(const JointPalette& palette);

private:
    void upload_rows();
    void check_some(const JointPalette& palette, std::span<const Affine> matrices, const PosedMesh& out);

    Device& device_;
    const PackedSkin& packed_;
    Buffer<RestBlock> rest_;
    Buffer<Lanes> gains_;
    Buffer<BlockWeights> blocks_;
    Buffer<LaneVectors> offsets_;
    Buffer<Vec3> positions_;
    Buffer<Vec3> normals_;
    std::optional<Buffer<Lanes>> rows_;
    std::optional<Buffer<std::uint32_t>> entries_;

    /// For what a pose uploads. It grows as needed.
    template <typename Item>
    struct Scratch {
        std::optional<Buffer<Item>> buffer;
        std::size_t room = 0;

        const Item* holding(Device& device, std::span<const Item> items);
    };
    Scratch<Quad> palette_;
    Scratch<BlockMorph> morphs_;
    std::uint32_t poses_ = 0;
};

} // namespace weightroom::gpu
