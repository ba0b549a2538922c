#include "engine/io/accessor.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

#include "engine/io/limits.h"

namespace weightroom {
namespace {

struct Layout {
    int component_type = 0;
    std::size_t width = 1; ///< Components in an element.
    bool normalized = false;
};

template <typename Number>
void decode_as(const unsigned char* first, std::size_t stride, const Layout& layout,
               std::vector<double>& out) {
    const bool scaled = layout.normalized && std::is_integral_v<Number>;
    for (std::size_t at = 0; at < out.size(); ++at) {
        Number number{};
        std::memcpy(&number, first + at / layout.width * stride + at % layout.width * sizeof number,
                    sizeof number);
        const auto value = static_cast<double>(number);
        out[at] =
            scaled ? std::max(value / static_cast<double>(std::numeric_limits<Number>::max()), -1.0) : value;
    }
}

struct ComponentType {
    int code;
    std::size_t size;
    void (*decode)(const unsigned char*, std::size_t, const Layout&, std::vector<double>&);
};

const ComponentType& component_type(int code) {
    static constexpr std::array types{
        ComponentType{TINYGLTF_COMPONENT_TYPE_BYTE, 1, decode_as<std::int8_t>},
        ComponentType{TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, 1, decode_as<std::uint8_t>},
        ComponentType{TINYGLTF_COMPONENT_TYPE_SHORT, 2, decode_as<std::int16_t>},
        ComponentType{TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, 2, decode_as<std::uint16_t>},
        ComponentType{TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, 4, decode_as<std::uint32_t>},
        ComponentType{TINYGLTF_COMPONENT_TYPE_FLOAT, 4, decode_as<float>}};
    for (const ComponentType& type : types) {
        if (type.code == code) {
            return type;
        }
    }
    throw damaged(fmt::format("an accessor has the unknown component type {}", code));
}

std::size_t width_of(int type) {
    return static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)));
}

std::vector<double> read_view(const tinygltf::Model& gltf, int index, std::size_t offset, std::size_t count,
                              const Layout& layout, std::string_view what) {
    const tinygltf::BufferView& view = entry(gltf.bufferViews, index, "buffer view");
    const ComponentType& component = component_type(layout.component_type);
    const std::size_t size = component.size * layout.width;
    const std::size_t stride = view.byteStride == 0 ? size : view.byteStride;
    if (count == 0) {
        return {};
    }
    // Arranged so that no sum or product can overflow.
    if (stride < size || offset > view.byteLength || size > view.byteLength - offset ||
        count - 1 > (view.byteLength - offset - size) / stride) {
        throw damaged(fmt::format("its {} run past the end of buffer view {}", what, index));
    }
    std::vector<double> numbers(count * layout.width);
    component.decode(entry(gltf.buffers, view.buffer, "buffer").data.data() + view.byteOffset + offset,
                     stride, layout, numbers);
    return numbers;
}

void apply_sparse(const tinygltf::Model& gltf, const tinygltf::Accessor& accessor, const Layout& layout,
                  std::string_view what, std::vector<double>& numbers) {
    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    const std::vector<double> places =
        read_view(gltf, sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count,
                  {.component_type = sparse.indices.componentType}, what);
    const std::vector<double> values =
        read_view(gltf, sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count,
                  layout, what);
    for (std::size_t at = 0; at < count; ++at) {
        if (!(places[at] >= 0 && places[at] < static_cast<double>(accessor.count))) {
            throw damaged(fmt::format("a sparse entry of its {} lies outside them", what));
        }
        std::copy_n(&values[at * layout.width], layout.width,
                    &numbers[static_cast<std::size_t>(places[at]) * layout.width]);
    }
}

bool accessor_in_use(const tinygltf::Model& gltf, int accessor) {
    bool used = false;
    const auto note = [&](const std::map<std::string, int>& attributes) {
        for (const auto& attribute : attributes) {
            used |= attribute.second == accessor;
        }
    };
    for (const tinygltf::Mesh& mesh : gltf.meshes) {
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            used |= primitive.indices == accessor;
            note(primitive.attributes);
            std::for_each(primitive.targets.begin(), primitive.targets.end(), note);
        }
    }
    for (const tinygltf::Skin& skin : gltf.skins) {
        used |= skin.inverseBindMatrices == accessor;
    }
    for (const tinygltf::Animation& animation : gltf.animations) {
        for (const tinygltf::AnimationSampler& sampler : animation.samplers) {
            used |= sampler.input == accessor || sampler.output == accessor;
        }
    }
    return used;
}

bool view_in_use(const tinygltf::Model& gltf, int view) {
    return std::any_of(gltf.accessors.begin(), gltf.accessors.end(), [&](const tinygltf::Accessor& accessor) {
        return accessor.bufferView == view ||
               (accessor.sparse.isSparse &&
                (accessor.sparse.indices.bufferView == view || accessor.sparse.values.bufferView == view));
    });
}

/// Keeps only what says nothing about the data.
template <typename Item>
void clear_layout(Item& item) {
    Item cleared{};
    cleared.name = item.name;
    cleared.extras = item.extras;
    cleared.extensions = item.extensions;
    item = cleared;
}

template <typename Item>
int append(std::vector<Item>& list) {
    list.emplace_back();
    return static_cast<int>(list.size()) - 1;
}

} // namespace

std::vector<double> read_numbers(const tinygltf::Model& gltf, int accessor, int type, std::string_view what) {
    const tinygltf::Accessor& source = entry(gltf.accessors, accessor, "accessor");
    if (source.type != type) {
        throw damaged(fmt::format("accessor {} has the wrong type for {}", accessor, what));
    }
    const Layout layout{source.componentType, width_of(type), source.normalized};
    std::vector<double> numbers;
    if (source.bufferView != absent) {
        numbers = read_view(gltf, source.bufferView, source.byteOffset, source.count, layout, what);
    } else if (source.count <= vertex_limit.most) { // No data bounds its count, so the limit has to.
        numbers.resize(source.count * layout.width);
    } else {
        throw damaged(fmt::format("it claims {} {} and holds no data for them", source.count, what));
    }
    if (source.sparse.isSparse) {
        apply_sparse(gltf, source, layout, what, numbers);
    }
    return numbers;
}

std::vector<float> read_finite(const tinygltf::Model& gltf, int accessor, int type, std::string_view what) {
    const std::vector<double> read = read_numbers(gltf, accessor, type, what);
    std::vector<float> numbers;
    numbers.reserve(read.size());
    for (const double number : read) {
        if (!std::isfinite(number)) {
            throw damaged(fmt::format("entry {} of its {} is not a number (NaN or infinite)",
                                      numbers.size() / width_of(type), what));
        }
        numbers.push_back(static_cast<float>(number));
    }
    return numbers;
}

std::vector<std::uint32_t> read_indices(const tinygltf::Model& gltf, int accessor, int type,
                                        std::string_view what) {
    const std::vector<double> read = read_numbers(gltf, accessor, type, what);
    std::vector<std::uint32_t> indices;
    indices.reserve(read.size());
    for (const double number : read) {
        if (!(number >= 0 && number <= std::numeric_limits<std::uint32_t>::max()) ||
            number != static_cast<std::uint32_t>(number)) {
            throw damaged(fmt::format("its {} include {}", what, number));
        }
        indices.push_back(static_cast<std::uint32_t>(number));
    }
    return indices;
}

std::vector<Vec3> as_vectors(std::span<const float> numbers) {
    std::vector<Vec3> vectors(numbers.size() / 3);
    for (std::size_t at = 0; at < vectors.size(); ++at) {
        vectors[at] = {numbers[3 * at], numbers[3 * at + 1], numbers[3 * at + 2]};
    }
    return vectors;
}

Affine as_affine(std::span<const float> numbers) {
    const auto column = [&](std::size_t at) { return Vec3{numbers[at], numbers[at + 1], numbers[at + 2]}; };
    return {column(0), column(4), column(8), column(12)};
}

int store_accessor(tinygltf::Model& gltf, const AccessorData& data, int spare) {
    const int index = spare == absent || accessor_in_use(gltf, spare) ? append(gltf.accessors) : spare;
    tinygltf::Accessor& accessor = entry(gltf.accessors, index, "accessor");
    const int old_view = accessor.bufferView;
    clear_layout(accessor);
    accessor.bufferView =
        old_view == absent || view_in_use(gltf, old_view) ? append(gltf.bufferViews) : old_view;
    accessor.componentType = data.component_type;
    accessor.type = data.type;
    accessor.count = data.bytes.size() / (component_type(data.component_type).size * width_of(data.type));

    tinygltf::BufferView& view = entry(gltf.bufferViews, accessor.bufferView, "buffer view");
    clear_layout(view);
    view.buffer = append(gltf.buffers);
    view.byteLength = data.bytes.size();
    view.target = data.target;
    const auto* first = reinterpret_cast<const unsigned char*>(data.bytes.data());
    gltf.buffers.back().data.assign(first, first + data.bytes.size());
    return index;
}

int store_times(tinygltf::Model& gltf, std::span<const float> times) {
    const int index = store_accessor(gltf, {.bytes = std::as_bytes(times)});
    gltf.accessors.back().minValues = {times.front()};
    gltf.accessors.back().maxValues = {times.back()};
    return index;
}

int store_triangles(tinygltf::Model& gltf, std::span<const Triangle> triangles) {
    return store_accessor(gltf, {.bytes = std::as_bytes(triangles),
                                 .component_type = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT,
                                 .target = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER});
}

int store_matrices(tinygltf::Model& gltf, std::span<const Affine> matrices, int spare) {
    std::vector<float> numbers;
    for (const Affine& m : matrices) {
        numbers.insert(numbers.end(), {m.x.x, m.x.y, m.x.z, 0, m.y.x, m.y.y, m.y.z, 0, m.z.x, m.z.y, m.z.z, 0,
                                       m.origin.x, m.origin.y, m.origin.z, 1});
    }
    return store_accessor(gltf, {.bytes = std::as_bytes(std::span(numbers)), .type = TINYGLTF_TYPE_MAT4},
                          spare);
}

} // namespace weightroom
