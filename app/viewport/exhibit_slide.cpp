#include "app/viewport/exhibit_slide.h"

#include <algorithm>

#include "app/viewport/gif.h"
#include "app/viewport/headless.h"
#include "app/viewport/legend.h"
#include "app/viewport/painter.h"
#include "engine/error.h"
#include "engine/io/file.h"

namespace weightroom {
namespace {

using enum Lettering::Weight;

/// The layout is in the pixels of a slide of this size, and scales with a larger or smaller one.
constexpr PixelSize design_size{1280, 720};
constexpr float slide_margin = 28;
constexpr float gutter = 12;
constexpr float pane_top = 150;

constexpr Colour page = hex_colour(0x111318);
constexpr Colour slide_ink = hex_colour(0xEDF0F5);
constexpr Colour soft_ink = hex_colour(0xD0D6E0);
constexpr Halves<Colour> half_colours{hex_colour(0xFFB454), hex_colour(0x5FD39A)};

/// 20 frames a second. Browsers slow a GIF down that asks for more than 50.
constexpr int frame_hundredths = 5;

/// Draws one exhibit's slides, whose labels are painted once.
class SlideArtist {
public:
    SlideArtist(const StagedExhibit& staged, PixelSize size)
        : staged_(staged),
          unit_(std::min(static_cast<float>(size.width) / design_size.width,
                         static_cast<float>(size.height) / design_size.height)),
          pane_{(size.width - px(2 * slide_margin + gutter)) / 2, size.height - px(pane_top + slide_margin)},
          labelled_(plain_picture(size, page)) {
        const float room = static_cast<float>(size.width) - 2 * slide_margin * unit_;
        line(semibold, 48, staged.exhibit.title, px(slide_margin), 58, room, slide_ink);
        line(regular, 27, staged.exhibit.symptom, px(slide_margin), 93, room, soft_ink);
        for (const Half half : both_halves) {
            const int used =
                line(semibold, 30, title_of(half), left_of(half), 138, room, half_colours[half]) + px(14);
            line(regular, 27, staged.exhibit.halves[half].label, left_of(half) + used, 138,
                 static_cast<float>(pane_.width - used), soft_ink);
        }
    }

    Picture draw(const ExhibitView& viewing) {
        Picture slide = labelled_;
        for (const Half half : both_halves) {
            Stage& stage = stages_[half];
            const Framing framing =
                set_half(stage, staged_, half, viewing, pane_, std::max(1.0F, 1.3F * unit_));
            Picture pane = renderer_.picture(
                {stage.figure(), stage.colouring(), framing.camera, framing.overlays, framing.marked}, pane_);
            if (half == Half::broken && !stage.colouring().bare()) {
                stamp_legend(pane, stage.colouring().legend, 1.3F * unit_);
            } else if (half == Half::broken && viewing.exposure == Exposure::marks) {
                stamp_marks_legend(pane);
            }
            paste(slide, pane, left_of(half), px(pane_top));
        }
        return slide;
    }

private:
    int px(float units) const { return static_cast<int>(std::lround(units * unit_)); }
    int left_of(Half half) const {
        return px(slide_margin) + (half == Half::fixed ? pane_.width + px(gutter) : 0);
    }

    /// Returns its width. `left` and `room` are in pixels.
    int line(Lettering::Weight weight, float height, std::string_view text, int left, float baseline,
             float room, Colour colour) {
        constexpr float least_share = 0.7F; // Long text shrinks this far before it is cut short.
        const float natural = Lettering(weight, height * unit_).width(text);
        const Lettering lettering(weight,
                                  height * unit_ * std::clamp((room - 1) / natural, least_share, 1.0F));
        const std::string fitted = lettering.shortened(text, room);
        lettering.write(labelled_, fitted, static_cast<float>(left), px(baseline), colour);
        return static_cast<int>(lettering.width(fitted));
    }

    void stamp_marks_legend(Picture& pane) const {
        const std::string text = marks_legend(staged_);
        const Lettering lettering(regular, 22 * unit_);
        const int top = pane_.height - px(50);
        paint_box(pane, {px(12), top, {static_cast<int>(lettering.width(text)) + px(48), px(38)}},
                  [](int, int) { return hex_colour(0x111318, 0.84F); });
        paint_box(pane, {px(22), top + px(11), {px(16), px(16)}}, [&](int x, int y) {
            Colour dot = mark_colour;
            const auto out = static_cast<float>(std::hypot(x - px(30), y - top - px(19)));
            dot.alpha = std::clamp(7 * unit_ - out, 0.0F, 1.0F);
            return dot;
        });
        lettering.write(pane, text, 46 * unit_, top + px(26), slide_ink);
    }

    const StagedExhibit& staged_;
    float unit_;
    PixelSize pane_;
    Picture labelled_;
    HeadlessContext context_;
    Renderer renderer_;
    std::unique_ptr<Backend> backend_ = make_cpu_backend();
    Halves<Stage> stages_{Stage({renderer_, *backend_}), Stage({renderer_, *backend_})};
};

int hundredths_in(float seconds) {
    return static_cast<int>(std::lround(100 * seconds));
}

/// It opens on the full pose, as that is the frame that a still preview or a printed slide shows. The way
/// back uses the pictures of the way out.
std::vector<GifFrame> swing_frames(std::size_t steps) {
    std::vector<GifFrame> frames{{steps, hundredths_in(swing::at_pose) + frame_hundredths}};
    for (std::size_t step = steps - 1; step > 0; --step) {
        frames.push_back({step, frame_hundredths});
    }
    frames.push_back({0, hundredths_in(swing::at_rest) + frame_hundredths});
    for (std::size_t step = 1; step < steps; ++step) {
        frames.push_back({step, frame_hundredths});
    }
    return frames;
}

} // namespace

SlideFormat slide_format_of(const std::filesystem::path& file) {
    const std::string ending = lower_case_extension(file);
    if (ending != ".png" && ending != ".gif") {
        throw InputError(file.string() +
                         ": an exhibit is written as PNG or GIF. End the name in .png or .gif.");
    }
    return ending == ".png" ? SlideFormat::png : SlideFormat::gif;
}

PixelSize usual_size(SlideFormat format) {
    return format == SlideFormat::png ? PixelSize{1920, 1080} : design_size;
}

std::string slide_of(const StagedExhibit& staged, const SlideOrder& order, Task& task) {
    constexpr float drawing_share = 0.85F; // Of the time that a GIF takes.
    task.report(0);
    SlideArtist artist(staged, order.size);
    if (order.format == SlideFormat::png) {
        const std::vector<std::uint8_t> png = png_of(artist.draw(order.viewing));
        return {png.begin(), png.end()};
    }
    const auto steps = static_cast<std::size_t>(hundredths_in(swing::travel) / frame_hundredths);
    std::vector<Picture> pictures;
    ExhibitView viewing = order.viewing;
    for (std::size_t step = 0; step <= steps; ++step) {
        const float done = static_cast<float>(step) / static_cast<float>(steps);
        task.report(drawing_share * done);
        viewing.share = swing::share_at(swing::at_rest + swing::travel * done);
        pictures.push_back(artist.draw(viewing));
    }
    return gif_of(pictures, swing_frames(steps), {task, drawing_share, 1});
}

} // namespace weightroom
