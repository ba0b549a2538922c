#pragma once

#include <vector>

#include "engine/skin/backend.h"
#include "engine/skin/palette.h"

namespace weightroom {

/// What an edit has changed in a PackedSkin.
struct Repacked {
    std::vector<std::uint32_t> blocks; ///< In order.
    std::size_t first_row = 0;         ///< Rows are only ever added, or else all laid out anew from 0.
};

/// Owns a skin in the layout of layout.h.
class PackedSkin {
public:
    /// Throws std::invalid_argument unless there is a normal and a row of weights for each position, and each
    /// morph target lies within the mesh.
    PackedSkin(const Mesh& mesh, const Weights& weights, WeightUse use, std::span<const Morph> morphs = {});

    /// See Skinner.
    Repacked reweigh(const Weights& weights, std::span<const VertexId> changed);
    void morph(std::span<const float> amounts);

    std::size_t size() const { return vertices_; }
    /// One more than the highest joint that has had any weight.
    std::uint32_t joints() const { return joints_; }
    /// The palette outlives the result.
    SkinView view(const JointPalette& palette) const;

    std::span<const RestBlock> rest() const { return rest_; }
    std::span<const Lanes> gains() const { return gains_; }
    std::span<const BlockWeights> blocks() const { return blocks_; }
    std::span<const Lanes> rows() const { return rows_; }
    std::span<const std::uint32_t> entries() const { return entries_; }
    std::span<const LaneVectors> offsets() const { return offsets_; }
    std::span<const BlockMorph> morphs_in_effect() const { return in_effect_; }
    /// How many rows there can be before they are all laid out anew.
    std::size_t row_room() const { return row_room_; }

private:
    void pack_morph(const Morph& morph);
    void pack_weights(const Weights& weights);
    void pack_block(const Weights& weights, std::uint32_t block);

    std::size_t vertices_ = 0;
    std::uint32_t joints_ = 0;
    std::size_t row_room_ = 0;
    std::vector<RestBlock> rest_;
    std::vector<Lanes> gains_;
    std::vector<BlockWeights> blocks_;
    std::vector<Lanes> rows_;
    std::vector<std::uint32_t> entries_;
    std::vector<LaneVectors> offsets_;
    std::vector<BlockMorph> morphs_;
    std::vector<BlockMorph> in_effect_;
};

} // namespace weightroom
