#include "app/viewport/legend.h"

#include <stb_truetype.h>

#include "app/viewport/font_files.h"
#include "app/widgets/utf8.h"
#include "engine/io/file.h"

namespace weightroom {
namespace {

constexpr float box_width = 240;
constexpr float margin = 10;

/// Paints on a picture, in units from the legend's top left.
class Painter {
public:
    Painter(Picture& picture, float scale, float height)
        : picture_(picture),
          scale_(scale),
          height_(height),
          font_bytes_(read_file(required_font_file("Inter-Regular.otf", "fonts-inter"))) {
        stbtt_InitFont(&font_, reinterpret_cast<const unsigned char*>(font_bytes_.data()), 0);
        font_scale_ = stbtt_ScaleForPixelHeight(&font_, 15 * scale);
    }

    /// `colour_at` is given the share of the way across, and the pixel's diagonal.
    template <typename Shade>
    void box(float left, float top, float width, float height, Shade colour_at) {
        for (int y = row(top); y < row(top + height); ++y) {
            for (int x = column(left); x < column(left + width); ++x) {
                blend(x, y, colour_at(static_cast<float>(x - column(left)) / (width * scale_), x - y));
            }
        }
    }

    /// `pivot` is the share of the text that lies left of `x`.
    void text(std::string_view words, float x, float baseline, float pivot = 0) {
        float pen = static_cast<float>(column(x));
        for (std::size_t at = 0; at < words.size(); at = next_character(words, at)) {
            pen -= pivot * advance(code_point_at(words, at));
        }
        for (std::size_t at = 0; at < words.size(); at = next_character(words, at)) {
            const char32_t character = code_point_at(words, at);
            if (pen + advance(character) < static_cast<float>(column(box_width))) {
                glyph(character, pen, row(baseline));
            }
            pen += advance(character);
        }
    }

private:
    int column(float x) const { return static_cast<int>((margin + x) * scale_); }
    int row(float y) const {
        return picture_.size.height + static_cast<int>((y - height_ - margin) * scale_);
    }

    float advance(char32_t character) const {
        int width = 0;
        stbtt_GetCodepointHMetrics(&font_, static_cast<int>(character), &width, nullptr);
        return static_cast<float>(width) * font_scale_;
    }

    void glyph(char32_t character, float pen, int baseline) {
        PixelSize size;
        int left = 0;
        int top = 0;
        unsigned char* cover = stbtt_GetCodepointBitmapSubpixel(
            &font_, font_scale_, font_scale_, pen - std::floor(pen), 0, static_cast<int>(character),
            &size.width, &size.height, &left, &top);
        for (int y = 0; cover != nullptr && y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                blend(static_cast<int>(pen) + left + x, baseline + top + y,
                      hex_colour(0xEDF0F5, static_cast<float>(cover[y * size.width + x]) / 255));
            }
        }
        stbtt_FreeBitmap(cover, nullptr);
    }

    void blend(int x, int y, Colour colour) {
        if (x < 0 || y < 0 || x >= picture_.size.width || y >= picture_.size.height) {
            return;
        }
        std::size_t byte = 3 * static_cast<std::size_t>(y * picture_.size.width + x);
        for (const float channel : {colour.red, colour.green, colour.blue}) {
            std::uint8_t& value = picture_.rgb[byte++];
            value =
                static_cast<std::uint8_t>(std::lerp(static_cast<float>(value), channel * 255, colour.alpha));
        }
    }

    Picture& picture_;
    float scale_;
    float height_;
    std::string font_bytes_;
    stbtt_fontinfo font_{};
    float font_scale_ = 1;
};

} // namespace

void stamp_legend(Picture& picture, const Legend& legend, float scale) {
    const float box_height = legend.shows_unweighted ? 84 : 64;
    if (static_cast<float>(picture.size.width) < (box_width + 2 * margin) * scale ||
        static_cast<float>(picture.size.height) < 2 * (box_height + margin) * scale) {
        return;
    }
    constexpr float inner = box_width - 2 * margin;
    Painter painter(picture, scale, box_height);
    painter.box(0, 0, box_width, box_height, [](float, int) { return hex_colour(0x111318, 0.84F); });
    painter.text(legend.title, margin, 21);
    painter.box(margin, 29, inner, 9, [&](float share, int) { return legend.ramp.at(share); });
    const auto labels = static_cast<float>(legend.labels.size());
    for (std::size_t index = 0; index < legend.labels.size(); ++index) {
        const auto place = static_cast<float>(index);
        const float share = legend.ramp.stepped ? (place + 0.5F) / labels : place / (labels - 1);
        painter.text(legend.labels[index], margin + share * inner, 53, legend.ramp.stepped ? 0.5F : share);
    }
    if (legend.shows_unweighted) {
        painter.box(margin, 62, 12, 12, [](float, int diagonal) {
            return (diagonal & 7) < 5 ? unweighted_colour : hex_colour(0x732960);
        });
        painter.text(unweighted_label, margin + 17, 72);
    }
    if (!legend.plain_label.empty()) {
        painter.box(margin + 122, 62, 12, 12, [&](float, int) { return legend.plain; });
        painter.text(legend.plain_label, margin + 139, 72);
    }
}

} // namespace weightroom
