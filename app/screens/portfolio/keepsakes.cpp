#include "app/screens/portfolio/keepsakes.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/widgets/dialog.h"
#include "app/widgets/page_parts.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// That of a lesson's pictures.
constexpr float picture_aspect = 4.0F / 3;
/// Each takes about 4 MB. More are kept only while they are in view.
constexpr std::size_t most_textures = 16;

} // namespace

StoredPictures::StoredPictures(progress::Store& store)
    : source_([&store](progress::PictureId picture) { return progress::png_of(store, picture); }) {}

const PngTexture* StoredPictures::texture_of(progress::PictureId picture) {
    const int frame = ImGui::GetFrameCount();
    auto found = textures_.find(picture);
    if (found == textures_.end()) {
        busy_for(0);
        if (std::exchange(loading_frame_, frame) == frame) {
            return nullptr;
        }
        const auto oldest = std::ranges::min_element(
            textures_, {}, [](const auto& entry) { return entry.second.last_frame; });
        if (textures_.size() >= most_textures && oldest->second.last_frame < frame - 1) {
            textures_.erase(oldest);
        }
        progress::Blob png;
        try {
            png = source_(picture);
        } catch (const progress::StoreError&) {
            // It is shown as a picture that cannot be read, and the rest of the screen stands.
        }
        found = textures_.try_emplace(picture, png).first;
    }
    found->second.last_frame = frame;
    return &found->second.texture;
}

void StoredPictures::paint(progress::PictureId picture, Rect rect) {
    if (!ImGui::IsRectVisible(rect.min, rect.max)) {
        return;
    }
    const PngTexture* texture = texture_of(picture);
    if (texture != nullptr && texture->size().width > 0) {
        draw_png(*texture, rect, px(metric::rounding));
        return;
    }
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::bar, px(metric::rounding));
    if (texture != nullptr) {
        draw_text(rect, "This picture cannot be read", {Font::small, colour::muted}, Align::centre);
    }
}

void StoredPictures::draw(progress::PictureId picture, float width, std::string_view caption) {
    const PageColumn column(width);
    const Touch touch = touch_area(fmt::format("picture.{}", picture),
                                   {width, std::round(width / picture_aspect)}, "Click to enlarge");
    paint(picture, touch.rect);
    if (touch.hovered) {
        ImGui::GetWindowDrawList()->AddRect(touch.rect.min, touch.rect.max, colour::accent,
                                            px(metric::rounding));
    }
    if (touch.clicked) {
        enlarged_ = picture;
        enlarged_caption_ = caption.empty() ? "An earlier picture" : caption;
    }
    if (!caption.empty()) {
        space(-2);
        draw_text(claim(width, line_height(Font::small)), caption, {Font::small, colour::muted});
    }
}

void StoredPictures::draw_enlarged() {
    if (!enlarged_) {
        return;
    }
    constexpr float frame_units = 170; // The dialog's title, button and margins.
    const float height = std::min(720.0F, ImGui::GetIO().DisplaySize.y / ui().scale - frame_units);
    const Dialog dialog("picture", enlarged_caption_, height * picture_aspect + 48);
    paint(*enlarged_, claim(0, std::round(room() / picture_aspect)));
    if (dialog_buttons({.name = "picture.close", .label = "Close", .tip = "Go back (Esc)"}) != Answer::none) {
        enlarged_.reset();
    }
}

void StoredPictures::forget() {
    textures_.clear();
    enlarged_.reset();
}

void quoted_words(std::string_view heading, std::string_view words, ImU32 rule) {
    paragraph(heading, {Font::small, colour::muted});
    space(-3);
    const ImVec2 top = ImGui::GetCursorScreenPos();
    ImGui::Indent(px(12));
    const std::string_view text = trimmed(words);
    paragraph(text.empty() ? "Did not remember." : text,
              {Font::body, text.empty() ? colour::muted : colour::text});
    ImGui::Unindent(px(12));
    ImGui::GetWindowDrawList()->AddRectFilled(top, {top.x + px(3), ImGui::GetItemRectMax().y}, rule, px(1));
}

} // namespace weightroom
