#pragma once

// Boxes and text on a finished picture, with no OpenGL. Places are in pixels from the picture's top left.

#include <functional>
#include <memory>
#include <string_view>

#include "app/viewport/colours.h"
#include "app/viewport/picture.h"

namespace weightroom {

struct PixelBox {
    int left = 0;
    int top = 0;
    PixelSize size;
};

Picture plain_picture(PixelSize size, Colour colour);

/// `part` lies wholly inside `picture`.
void paste(Picture& picture, const Picture& part, int left, int top);

/// `colour_at` is given a pixel's column and row. What lies outside the picture is left out.
void paint_box(Picture& picture, PixelBox box, const std::function<Colour(int, int)>& colour_at);

/// Inter at one size, with the installed fall-back fonts for other scripts.
class Lettering {
public:
    enum class Weight : std::uint8_t { regular, semibold };

    /// `height` is from ascender to descender. Throws InputError when Inter is not installed.
    Lettering(Weight weight, float height);
    ~Lettering();

    float width(std::string_view text) const;
    /// The text, cut short with an ellipsis if it is wider than `room`.
    std::string shortened(std::string_view text, float room) const;
    void write(Picture& picture, std::string_view text, float left, int baseline, Colour colour) const;

private:
    struct Face;
    const Face& face_with(char32_t character) const;

    float height_;
    /// The first is Inter. The others are read when a character first needs them.
    mutable std::vector<std::unique_ptr<Face>> faces_;
    mutable bool fallbacks_read_ = false;
};

} // namespace weightroom
