#pragma once

#include "engine/skin/packed.h"

namespace weightroom {

/// Skins with SIMD, on every core.
class CpuSkinner : public Skinner {
public:
    explicit CpuSkinner(PackedSkin packed) : packed_(std::move(packed)) {}

    void skin(std::span<const Affine> matrices, SkinMethod method, PosedMesh& out) override;
    void skin_only(std::span<const VertexId> vertices, std::span<const Affine> matrices, SkinMethod method,
                   std::span<Vec3> positions) override;
    void reweigh(const Weights& weights, std::span<const VertexId> changed) override;
    void morph(std::span<const float> amounts) override { packed_.morph(amounts); }

protected:
    PackedSkin& packed() { return packed_; }

private:
    PackedSkin packed_;
};

} // namespace weightroom
