#include "engine/skin/packed.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>

namespace weightroom {
namespace {

/// A block shares its joints when it has no more than twice its longest row's, and this many over. Beyond
/// that, blending zeros costs more than taking each vertex by itself.
constexpr std::size_t spare_joints = 6;

std::uint32_t blocks_holding(std::size_t vertices) {
    return static_cast<std::uint32_t>((vertices + block_vertices - 1) / block_vertices);
}

void put(LaneVectors& vectors, std::size_t lane, Vec3 value) {
    vectors.x.of[lane] = value.x;
    vectors.y.of[lane] = value.y;
    vectors.z.of[lane] = value.z;
}

/// Calls `take(entry, weight)` for each term of the normalised row, in order.
template <typename Take>
void for_each_term(const Influences& row, const Take& take) {
    const float sum = weight_sum(row);
    if (sum > 0) {
        for (const auto [joint, weight] : row) {
            take(joint + 1U, weight / sum);
        }
    } else {
        take(0U, 1.0F);
    }
}

} // namespace

PackedSkin::PackedSkin(const Mesh& mesh, const Weights& weights, WeightUse use, std::span<const Morph> morphs)
    : vertices_(mesh.positions.size()),
      rest_(blocks_holding(vertices_)),
      gains_(use == WeightUse::raw ? rest_.size() : 0),
      blocks_(rest_.size()) {
    if (weights.size() != vertices_ || mesh.normals.size() != vertices_) {
        throw std::invalid_argument("skinning needs one normal and one row of weights for each vertex");
    }
    for (std::size_t vertex = 0; vertex < vertices_; ++vertex) {
        RestBlock& block = rest_[vertex / block_vertices];
        put(block.positions, vertex % block_vertices, mesh.positions[vertex]);
        put(block.normals, vertex % block_vertices, mesh.normals[vertex]);
    }
    pack_weights(weights);
    for (const Morph& morph : morphs) {
        pack_morph(morph);
    }
}

void PackedSkin::pack_morph(const Morph& morph) {
    const std::size_t end = morph.first_vertex + morph.offsets.size();
    if (end > vertices_) {
        throw std::invalid_argument("a morph target runs past the end of the mesh");
    }
    const std::uint32_t first = morph.first_vertex / block_vertices;
    const BlockMorph& packed = morphs_.emplace_back(
        BlockMorph{first, blocks_holding(end) - first, static_cast<std::uint32_t>(offsets_.size())});
    offsets_.resize(offsets_.size() + packed.blocks);
    for (std::size_t vertex = morph.first_vertex; vertex < end; ++vertex) {
        put(offsets_[packed.first_offset + vertex / block_vertices - first], vertex % block_vertices,
            morph.offsets[vertex - morph.first_vertex]);
    }
}

void PackedSkin::pack_weights(const Weights& weights) {
    constexpr std::size_t least_spare_rows = 1024;
    rows_.clear();
    entries_.clear();
    for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
        pack_block(weights, block);
    }
    row_room_ = rows_.size() + std::max(rows_.size() / 2, least_spare_rows);
    rows_.reserve(row_room_);
    entries_.reserve(row_room_);
}

void PackedSkin::pack_block(const Weights& weights, std::uint32_t block) {
    const std::size_t first = std::size_t{block} * block_vertices;
    // Spare lanes repeat the last vertex, so that they blend to something sound.
    const auto row_in = [&](std::size_t lane) -> const Influences& {
        return weights[std::min(first + lane, vertices_ - 1)];
    };
    absl::InlinedVector<std::uint32_t, 32> used;
    std::size_t longest = 1;
    for (std::size_t lane = 0; lane < block_vertices; ++lane) {
        longest = std::max(longest, row_in(lane).size());
        for_each_term(row_in(lane), [&](std::uint32_t entry, float /*weight*/) {
            if (std::ranges::find(used, entry) == used.end()) {
                used.push_back(entry);
            }
        });
    }
    std::ranges::sort(used);
    joints_ = std::max(joints_, used.back());

    const bool shared = used.size() <= 2 * longest + spare_joints;
    const std::size_t start = rows_.size();
    blocks_[block] = {static_cast<std::uint32_t>(start),
                      static_cast<std::uint32_t>(shared ? used.size() : longest),
                      shared ? BlockWeights::Form::shared : BlockWeights::Form::listed};
    rows_.resize(start + blocks_[block].rows());
    if (shared) {
        entries_.insert(entries_.end(), used.begin(), used.end());
    }
    entries_.resize(rows_.size());
    for (std::size_t lane = 0; lane < block_vertices; ++lane) {
        std::size_t row = start;
        for_each_term(row_in(lane), [&](std::uint32_t entry, float weight) {
            while (shared && entries_[row] != entry) {
                ++row;
            }
            rows_[row++].of[lane] = weight;
            if (!shared) {
                rows_[row++].of[lane] = std::bit_cast<float>(entry);
            }
        });
        if (!gains_.empty()) {
            gains_[block].of[lane] = weight_sum(row_in(lane));
        }
    }
}

Repacked PackedSkin::reweigh(const Weights& weights, std::span<const VertexId> changed) {
    Repacked repacked{.first_row = rows_.size()};
    for (const VertexId vertex : changed) {
        if (repacked.blocks.empty() || repacked.blocks.back() != vertex / block_vertices) {
            repacked.blocks.push_back(vertex / block_vertices);
            pack_block(weights, repacked.blocks.back());
        }
        if (rows_.size() > row_room_) {
            pack_weights(weights);
            repacked = {std::vector<std::uint32_t>(blocks_.size()), 0};
            std::iota(repacked.blocks.begin(), repacked.blocks.end(), 0U);
            break;
        }
    }
    return repacked;
}

void PackedSkin::morph(std::span<const float> amounts) {
    in_effect_.clear();
    for (std::size_t index = 0; index < std::min(amounts.size(), morphs_.size()); ++index) {
        if (amounts[index] != 0) {
            in_effect_.emplace_back(morphs_[index]).amount = amounts[index];
        }
    }
}

SkinView PackedSkin::view(const JointPalette& palette) const {
    return {.rest = rest_.data(),
            .gains = gains_.empty() ? nullptr : gains_.data(),
            .blocks = blocks_.data(),
            .rows = rows_.data(),
            .entries = entries_.data(),
            .offsets = offsets_.data(),
            .morphs = in_effect_.data(),
            .morph_count = static_cast<std::uint32_t>(in_effect_.size()),
            .palette = palette.quads.data()};
}

} // namespace weightroom
