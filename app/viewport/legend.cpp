#include "app/viewport/legend.h"

#include "app/viewport/painter.h"

namespace weightroom {
namespace {

constexpr float box_width = 240;
constexpr float margin = 10;

/// Paints on a picture, in units from the legend's top left.
class LegendPainter {
public:
    LegendPainter(Picture& picture, float scale, float height)
        : picture_(picture),
          scale_(scale),
          height_(height),
          lettering_(Lettering::Weight::regular, 15 * scale) {}

    /// `colour_at` is given the share of the way across, and the pixel's diagonal.
    template <typename Shade>
    void box(float left, float top, float width, float height, Shade colour_at) {
        const PixelSize size{column(left + width) - column(left), row(top + height) - row(top)};
        paint_box(picture_, {column(left), row(top), size}, [&](int x, int y) {
            return colour_at(static_cast<float>(x - column(left)) / (width * scale_), x - y);
        });
    }

    /// `pivot` is the share of the text that lies left of `x`.
    void text(std::string_view words, float x, float baseline, float pivot = 0) {
        const float left = static_cast<float>(column(x)) - pivot * lettering_.width(words);
        lettering_.write(picture_, lettering_.shortened(words, static_cast<float>(column(box_width)) - left),
                         left, row(baseline), hex_colour(0xEDF0F5));
    }

private:
    int column(float x) const { return static_cast<int>((margin + x) * scale_); }
    int row(float y) const {
        return picture_.size.height + static_cast<int>((y - height_ - margin) * scale_);
    }

    Picture& picture_;
    float scale_;
    float height_;
    Lettering lettering_;
};

} // namespace

void stamp_legend(Picture& picture, const Legend& legend, float scale) {
    const float box_height = legend.shows_unweighted ? 84 : 64;
    if (static_cast<float>(picture.size.width) < (box_width + 2 * margin) * scale ||
        static_cast<float>(picture.size.height) < 2 * (box_height + margin) * scale) {
        return;
    }
    constexpr float inner = box_width - 2 * margin;
    LegendPainter painter(picture, scale, box_height);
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
