#pragma once

// A learner's own pictures and words, as the Review, Portfolio and Class screens show them.

#include <functional>
#include <map>

#include "app/widgets/png_texture.h"
#include "app/widgets/text.h"
#include "progress/evidence.h"

namespace weightroom {

/// Pictures from the store. Only those in view are read, one a frame, and only the latest few are kept.
class StoredPictures {
public:
    using Source = std::function<progress::Blob(progress::PictureId)>;

    explicit StoredPictures(progress::Store& store);
    /// For pictures that are kept elsewhere.
    explicit StoredPictures(Source source) : source_(std::move(source)) {}

    /// Takes the next place in the layout, with any caption under it. A click enlarges it.
    void draw(progress::PictureId picture, float width, std::string_view caption);
    /// After all else on the screen.
    void draw_enlarged();
    void forget();
    std::size_t loaded() const { return textures_.size(); }

private:
    struct Loaded {
        explicit Loaded(std::span<const std::uint8_t> png) : texture(png) {}
        PngTexture texture;
        int last_frame = 0;
    };

    const PngTexture* texture_of(progress::PictureId picture);
    void paint(progress::PictureId picture, Rect rect);

    Source source_;
    std::map<progress::PictureId, Loaded> textures_;
    int loading_frame_ = -1;
    std::optional<progress::PictureId> enlarged_;
    std::string enlarged_caption_;
};

/// A learner's words under a small heading, beside a rule.
void quoted_words(std::string_view heading, std::string_view words, ImU32 rule = colour::control_hovered);

} // namespace weightroom
