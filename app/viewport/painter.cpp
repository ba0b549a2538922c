#include "app/viewport/painter.h"

#include <stb_truetype.h>

#include <algorithm>

#include "app/viewport/font_files.h"
#include "app/widgets/utf8.h"
#include "engine/io/file.h"

namespace weightroom {
namespace {

std::size_t offset_of(const Picture& picture, int x, int y) {
    return 3 * static_cast<std::size_t>(y * picture.size.width + x);
}

} // namespace

Picture plain_picture(PixelSize size, Colour colour) {
    Picture picture{size, std::vector<std::uint8_t>(3 * static_cast<std::size_t>(size.width * size.height))};
    paint_box(picture, {0, 0, size}, [colour](int, int) { return colour; });
    return picture;
}

void paste(Picture& picture, const Picture& part, int left, int top) {
    for (int y = 0; y < part.size.height; ++y) {
        std::copy_n(&part.rgb[offset_of(part, 0, y)], 3 * part.size.width,
                    &picture.rgb[offset_of(picture, left, top + y)]);
    }
}

void paint_box(Picture& picture, PixelBox box, const std::function<Colour(int, int)>& colour_at) {
    const int right = std::min(box.left + box.size.width, picture.size.width);
    const int bottom = std::min(box.top + box.size.height, picture.size.height);
    for (int y = std::max(box.top, 0); y < bottom; ++y) {
        for (int x = std::max(box.left, 0); x < right; ++x) {
            const Colour colour = colour_at(x, y);
            std::size_t byte = offset_of(picture, x, y);
            for (const float channel : {colour.red, colour.green, colour.blue}) {
                std::uint8_t& value = picture.rgb[byte++];
                value = static_cast<std::uint8_t>(
                    std::lround(std::lerp(static_cast<float>(value), channel * 255, colour.alpha)));
            }
        }
    }
}

struct Lettering::Face {
    Face(const std::string& file, float height) : bytes(read_file(file)) {
        const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
        stbtt_InitFont(&font, data, stbtt_GetFontOffsetForIndex(data, 0));
        scale = stbtt_ScaleForPixelHeight(&font, height);
    }

    bool has(char32_t character) const {
        return stbtt_FindGlyphIndex(&font, static_cast<int>(character)) != 0;
    }

    float advance(char32_t character) const {
        int width = 0;
        stbtt_GetCodepointHMetrics(&font, static_cast<int>(character), &width, nullptr);
        return static_cast<float>(width) * scale;
    }

    void draw(Picture& picture, char32_t character, float pen, int baseline, Colour colour) const {
        PixelBox box;
        unsigned char* cover = stbtt_GetCodepointBitmapSubpixel(&font, scale, scale, pen - std::floor(pen), 0,
                                                                static_cast<int>(character), &box.size.width,
                                                                &box.size.height, &box.left, &box.top);
        if (cover == nullptr) {
            return;
        }
        box.left += static_cast<int>(pen);
        box.top += baseline;
        paint_box(picture, box, [&](int x, int y) {
            colour.alpha = static_cast<float>(cover[(y - box.top) * box.size.width + x - box.left]) / 255;
            return colour;
        });
        stbtt_FreeBitmap(cover, nullptr);
    }

    std::string bytes;
    stbtt_fontinfo font{};
    float scale = 1;
};

Lettering::Lettering(Weight weight, float height) : height_(height) {
    faces_.push_back(std::make_unique<Face>(
        required_font_file(weight == Weight::regular ? "Inter-Regular.otf" : "Inter-SemiBold.otf",
                           "fonts-inter"),
        height));
}

Lettering::~Lettering() = default;

const Lettering::Face& Lettering::face_with(char32_t character) const {
    if (!fallbacks_read_ && !faces_.front()->has(character)) {
        fallbacks_read_ = true;
        for (const char* name : fallback_files) {
            if (const auto file = font_file(name)) {
                faces_.push_back(std::make_unique<Face>(*file, height_));
            }
        }
    }
    const auto found = std::ranges::find_if(faces_, [&](const auto& face) { return face->has(character); });
    return found == faces_.end() ? *faces_.front() : **found;
}

float Lettering::width(std::string_view text) const {
    float sum = 0;
    for (std::size_t at = 0; at < text.size(); at = next_character(text, at)) {
        const char32_t character = code_point_at(text, at);
        sum += face_with(character).advance(character);
    }
    return sum;
}

std::string Lettering::shortened(std::string_view text, float room) const {
    if (width(text) <= room) {
        return std::string(text);
    }
    while (!text.empty() && width(text) + width("…") > room) {
        text = text.substr(0, previous_character(text, text.size()));
    }
    return std::string(text) + "…";
}

void Lettering::write(Picture& picture, std::string_view text, float left, int baseline,
                      Colour colour) const {
    for (std::size_t at = 0; at < text.size(); at = next_character(text, at)) {
        const char32_t character = code_point_at(text, at);
        const Face& face = face_with(character);
        face.draw(picture, character, left, baseline, colour);
        left += face.advance(character);
    }
}

} // namespace weightroom
