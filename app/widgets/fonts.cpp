#include "app/widgets/fonts.h"

#include <cmath>

#include "app/viewport/font_files.h"
#include "app/widgets/theme.h"
#include "app/widgets/utf8.h"

namespace weightroom {
namespace {

struct Cut {
    float line; ///< From ascender to descender, which for Inter is 1.21 em.
    bool semibold;
};

constexpr std::array<Cut, 7> cuts{
    {{15, false}, {15, true}, {17, false}, {17, true}, {19, false}, {23, true}, {36, true}}};

bool is_icon(char32_t character) {
    return character >= 0xF000 && character < 0xF400;
}

} // namespace

Fonts::Fonts()
    : regular_(required_font_file("Inter-Regular.otf", "fonts-inter")),
      semibold_(required_font_file("Inter-SemiBold.otf", "fonts-inter")),
      icons_(required_font_file("forkawesome-webfont.ttf", "fonts-fork-awesome")) {
    for (const char* name : fallback_files) {
        if (auto file = font_file(name)) {
            fallbacks_.push_back(std::move(*file));
        }
    }
    // Known from the start, so that the built-in text never costs a second build.
    need("·°×–—‘’“”…←→±≈›\uFFFD");
    for (const char* known : icon::all) {
        need(known);
    }
    other_scripts_ = false;
}

void Fonts::need(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size(); offset = next_character(text, offset)) {
        const char32_t character = code_point_at(text, offset);
        if (character > 0x7F && character <= IM_UNICODE_CODEPOINT_MAX &&
            characters_.insert(static_cast<ImWchar>(character)).second) {
            missing_ = true;
            other_scripts_ = other_scripts_ || !is_icon(character);
            add_alphabet_of(character);
        }
    }
}

void Fonts::add_alphabet_of(char32_t character) {
    constexpr char32_t block = 0x80;
    if (character >= 0xC0 && character < 0x2000 && character != U'×') {
        for (char32_t letter = character / block * block; letter / block == character / block; ++letter) {
            characters_.insert(static_cast<ImWchar>(letter));
        }
    }
}

bool Fonts::update(float scale) {
    if (!missing_ && scale == scale_) {
        return false;
    }
    scale_ = scale;
    missing_ = false;
    build();
    return true;
}

void Fonts::build() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    text_ranges_ = {0x20, 0x7E};
    icon_ranges_.clear();
    for (const ImWchar character : characters_) {
        auto& ranges = is_icon(character) ? icon_ranges_ : text_ranges_;
        ranges.insert(ranges.end(), {character, character});
    }
    text_ranges_.push_back(0);
    icon_ranges_.push_back(0);

    for (std::size_t index = 0; index < cuts.size(); ++index) {
        const float line = cuts[index].line * scale_;
        ImFontConfig config;
        config.RasterizerMultiply = 1.15F; // Light text on dark looks thin without it.
        const std::string& file = cuts[index].semibold ? semibold_ : regular_;
        fonts_[index] = atlas.AddFontFromFileTTF(file.c_str(), line, &config, text_ranges_.data());
        config.MergeMode = true;
        // An ideograph is wide and there can be thousands, so each is drawn once and set on whole pixels.
        ImFontConfig plain = config;
        plain.OversampleH = 1;
        plain.PixelSnapH = true;
        for (std::size_t fallback = 0; other_scripts_ && fallback < fallbacks_.size(); ++fallback) {
            atlas.AddFontFromFileTTF(fallbacks_[fallback].c_str(), line, &plain, text_ranges_.data());
        }
        config.RasterizerMultiply = 1;
        atlas.AddFontFromFileTTF(icons_.c_str(), std::round(line * 0.84F), &config, icon_ranges_.data());
    }
    atlas.Build();
    atlas.ClearInputData();
}

} // namespace weightroom
