#pragma once

// Typed arrays in and out of a glTF document. Only engine/io includes this.

#include <span>

#include "engine/io/source.h"

namespace weightroom {

/// All the numbers of an accessor of that TINYGLTF_TYPE, with strides, sparse entries and normalising undone.
/// `what` names its use in the message for a damaged one: "positions". Doubles hold every index exactly.
std::vector<double> read_numbers(const tinygltf::Model& gltf, int accessor, int type, std::string_view what);

/// The same, where a NaN or an infinity means that the file is damaged.
std::vector<float> read_finite(const tinygltf::Model& gltf, int accessor, int type, std::string_view what);

/// The same, for unsigned whole numbers.
std::vector<std::uint32_t> read_indices(const tinygltf::Model& gltf, int accessor, int type,
                                        std::string_view what);

std::vector<Vec3> as_vectors(std::span<const float> numbers);

/// From sixteen numbers, by columns.
Affine as_affine(std::span<const float> numbers);

/// Tightly packed data for a new accessor.
struct AccessorData {
    std::span<const std::byte> bytes;
    int component_type = TINYGLTF_COMPONENT_TYPE_FLOAT;
    int type = TINYGLTF_TYPE_SCALAR;
    int target = 0; ///< A TINYGLTF_TARGET, for vertex data and indices.
};

/// Adds an accessor with a view and a buffer of its own, and returns its index. It takes the place of
/// `spare`, and of that one's view, where nothing else refers to them; so a file does not grow with each
/// save, and no index that an unknown extension may hold is changed.
int store_accessor(tinygltf::Model& gltf, const AccessorData& data, int spare = absent);

/// Key times in order, with the bounds that glTF asks of them. There is at least one.
int store_times(tinygltf::Model& gltf, std::span<const float> times);

int store_triangles(tinygltf::Model& gltf, std::span<const Triangle> triangles);

int store_matrices(tinygltf::Model& gltf, std::span<const Affine> matrices, int spare = absent);

} // namespace weightroom
