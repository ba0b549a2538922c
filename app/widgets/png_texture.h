#pragma once

#include <filesystem>
#include <map>
#include <span>

#include "app/viewport/gl_objects.h"
#include "app/widgets/ui.h"

namespace weightroom {

/// A PNG or a JPEG, ready to draw.
class PngTexture {
public:
    explicit PngTexture(std::span<const std::uint8_t> file);

    /// Zero if it could not be decoded.
    PixelSize size() const { return size_; }
    unsigned id() const { return texture_.id(); }

private:
    GlObject texture_{GlObject::Kind::texture};
    PixelSize size_;
};

/// Reads each file once.
class PngCache {
public:
    const PngTexture& operator[](const std::filesystem::path& file);

private:
    std::map<std::filesystem::path, PngTexture> textures_;
};

/// Fills the rectangle, and crops what does not fit. Draws nothing if the picture could not be decoded.
void draw_png(const PngTexture& picture, Rect rect, float rounding = 0,
              ImDrawFlags corners = ImDrawFlags_RoundCornersAll);

} // namespace weightroom
