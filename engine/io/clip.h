#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/nodes.h"

namespace weightroom {

enum class Interpolation : std::uint8_t { step, linear, cubic_spline };
enum class Property : std::uint8_t { translation, rotation, scale, morph_weights };

/// The keys of one property of one node.
struct Channel {
    NodeId node = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::size_t width = 3;    ///< Numbers in one value.
    std::vector<float> times; ///< Seconds, in order; at least one.
    /// One value for each time; for a cubic spline three: the tangent in, the value, the tangent out.
    std::vector<float> values;
};

struct Clip {
    std::string name;
    std::vector<Channel> channels;

    /// The time of the last key.
    float seconds() const;
};

/// The channel's `width` numbers at a time. Before the first key and after the last, it holds still.
std::vector<float> sample(const Channel& channel, float seconds);

/// The first clip of that name, or else the clip that the text numbers. Throws InputError when there is
/// neither.
std::size_t find_clip(std::span<const Clip> clips, std::string_view name_or_index);

} // namespace weightroom
