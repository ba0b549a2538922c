#include "app/widgets/fonts.h"

#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <map>

#include "app/widgets/theme.h"
#include "app/widgets/utf8.h"
#include "engine/error.h"

namespace weightroom {
namespace {

struct Cut {
    float line; ///< From ascender to descender, which for Inter is 1.21 em.
    bool semibold;
};

constexpr std::array<Cut, 7> cuts{
    {{15, false}, {15, true}, {17, false}, {17, true}, {18.5F, false}, {23, true}, {36, true}}};

bool is_icon(char32_t character) {
    return character >= 0xF000 && character < 0xF400;
}

/// Each installed font file, by its name.
std::map<std::string, std::string> installed_fonts() {
    namespace fs = std::filesystem;
    std::map<std::string, std::string> found;
    for (const char* folder : {"/usr/share/fonts", "/usr/local/share/fonts"}) {
        std::error_code error;
        for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
             !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
            std::error_code broken_link;
            if (entry->is_regular_file(broken_link)) {
                found.emplace(entry->path().filename().string(), entry->path().string());
            }
        }
    }
    return found;
}

std::string required(const std::map<std::string, std::string>& fonts, const char* file, const char* package) {
    const auto found = fonts.find(file);
    if (found == fonts.end()) {
        throw InputError(fmt::format("Cannot open the window: the font {} is not installed. Install the "
                                     "package {}.",
                                     file, package));
    }
    return found->second;
}

} // namespace

Fonts::Fonts() {
    const auto fonts = installed_fonts();
    regular_ = required(fonts, "Inter-Regular.otf", "fonts-inter");
    semibold_ = required(fonts, "Inter-SemiBold.otf", "fonts-inter");
    icons_ = required(fonts, "forkawesome-webfont.ttf", "fonts-fork-awesome");
    for (const char* file : {"DejaVuSans.ttf", "DroidSansFallbackFull.ttf"}) {
        if (fonts.contains(file)) {
            fallbacks_.push_back(fonts.at(file));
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
        for (std::size_t fallback = 0; other_scripts_ && fallback < fallbacks_.size(); ++fallback) {
            atlas.AddFontFromFileTTF(fallbacks_[fallback].c_str(), line, &config, text_ranges_.data());
        }
        config.RasterizerMultiply = 1;
        atlas.AddFontFromFileTTF(icons_.c_str(), std::round(line * 0.8F), &config, icon_ranges_.data());
    }
    atlas.Build();
    atlas.ClearInputData();
}

} // namespace weightroom
