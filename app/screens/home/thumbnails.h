#pragma once

#include <map>

#include "app/viewport/renderer.h"
#include "app/widgets/png_texture.h"
#include "app/window/job.h"
#include "exercises/lesson.h"

namespace weightroom {

inline constexpr float thumbnail_aspect = 1.6F;
inline constexpr float thumbnail_rounding_units = 9;

/// A lesson can be on screen once for each.
enum class ThumbnailUse : std::uint8_t { on_map, large };

/// Each lesson's own picture or, where it has none, its character at rest with the lesson's joint picked out.
class Thumbnails {
public:
    explicit Thumbnails(Renderer& renderer) : renderer_(renderer) {}

    void draw(const std::shared_ptr<const Lesson>& lesson, Rect rect, ThumbnailUse use,
              ImDrawFlags corners = ImDrawFlags_RoundCornersAll);

private:
    struct Sitter {
        std::optional<Job<Figure>> loading;
        std::optional<Figure> figure;
    };

    /// Null until it has loaded, and if it cannot be.
    const Figure* figure_for(const std::shared_ptr<const Lesson>& lesson);

    Renderer& renderer_;
    PngCache pictures_;
    std::map<std::string, Sitter> sitters_; ///< By model, which many lessons share.
    std::map<std::pair<const Lesson*, ThumbnailUse>, Canvas> portraits_;
};

} // namespace weightroom
