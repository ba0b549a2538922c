#pragma once

#include <cstdint>
#include <vector>

namespace weightroom {

struct PixelSize {
    int width = 0;
    int height = 0;
    float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }
    bool operator==(const PixelSize&) const = default;
};

struct Picture {
    PixelSize size;
    std::vector<std::uint8_t> rgb; ///< Three bytes a pixel, from the top row down.
};

/// The bytes of a PNG file.
std::vector<std::uint8_t> png_of(const Picture& picture);

} // namespace weightroom
