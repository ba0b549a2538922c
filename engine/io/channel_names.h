#pragma once

// What glTF calls the parts of a channel. Only engine/io includes this.

#include <array>

#include "engine/io/source.h"

namespace weightroom {

struct ChannelPath {
    std::string_view name;
    Property property;
    int type;
    std::size_t width; ///< 0 where the node's morph targets decide.
};

/// By Property.
inline constexpr std::array channel_paths{
    ChannelPath{"translation", Property::translation, TINYGLTF_TYPE_VEC3, 3},
    ChannelPath{"rotation", Property::rotation, TINYGLTF_TYPE_VEC4, 4},
    ChannelPath{"scale", Property::scale, TINYGLTF_TYPE_VEC3, 3},
    ChannelPath{"weights", Property::morph_weights, TINYGLTF_TYPE_SCALAR, 0}};

/// By Interpolation.
inline constexpr std::array interpolation_names{"STEP", "LINEAR", "CUBICSPLINE"};

} // namespace weightroom
