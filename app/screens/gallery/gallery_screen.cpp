#include <fmt/core.h>

#include "app/screens/gallery/classroom.h"
#include "app/screens/gallery/exhibit_page.h"
#include "app/screens/picture_frame.h"
#include "app/screens/preferences.h"
#include "app/screens/tab_screen.h"
#include "app/widgets/page_parts.h"
#include "engine/error.h"

namespace weightroom {
namespace {

constexpr float narrowest_card_units = 380;
constexpr float card_gap_units = 12;

/// The index of exhibits, and the way to their pages and to classroom mode.
class GalleryScreen final : public TabScreen {
public:
    explicit GalleryScreen(const Surroundings& around)
        : around_(around),
          hall_(exhibits_or_trouble()),
          page_(hall_, around.graphics, around.course.packs()) {
        for (std::size_t count = 0; count < hall_.exhibits().size(); ++count) {
            thumbnails_.push_back(std::make_unique<Stage>(around.graphics));
        }
    }

    void take(const Request& request) override {
        if (const auto* wanted = std::get_if<request::ShowExhibit>(&request)) {
            page_.show(find_exhibit(hall_.exhibits(), wanted->exhibit));
        } else if (const auto* show = std::get_if<request::Present>(&request);
                   show != nullptr && !hall_.exhibits().empty()) {
            classroom_.emplace(hall_, around_.graphics,
                               show->exhibit.empty() ? 0 : find_exhibit(hall_.exhibits(), show->exhibit),
                               around_.preferences);
            busy_for(0);
        }
    }

    /// A file that lands on a show must not take the class to the Sandbox.
    bool take_file(const std::filesystem::path& /*file*/) override { return fills_window(); }
    bool fills_window() const override { return classroom_.has_value(); }

    std::optional<Request> draw(Rect rect) override {
        if (!classroom_) {
            return page_.shown() ? page_.draw(rect, around_.preferences.ramp) : draw_index(rect);
        }
        if (!classroom_->draw(rect)) {
            classroom_.reset();
            busy_for(0);
        }
        return std::nullopt;
    }

    std::string probe_text() const override {
        if (classroom_ || !page_.shown() || page_.live() == nullptr) {
            return classroom_ ? classroom_->probe_text() : "{}";
        }
        const ExhibitView& viewing = page_.live()->viewing;
        return fmt::format(R"({{"exhibit": "{}", "playing": {}, "share": {}, "yaw": {}, "distance": {}}})",
                           hall_.exhibits()[*page_.shown()].id, page_.live()->playing(), viewing.share,
                           viewing.camera.yaw_degrees, viewing.camera.distance);
    }

private:
    std::vector<Exhibit> exhibits_or_trouble() {
        try {
            return read_exhibits(around_.course.packs());
        } catch (const InputError& error) {
            trouble_ = error.what();
            return {};
        }
    }

    std::optional<Request> draw_index(Rect rect) {
        hall_.prepare(0, hall_.exhibits().size());
        const bool present = draw_heading(rect.cut_top(px(92)));
        const Panel panel("exhibits", rect, {px(24), 0});
        if (!trouble_.empty()) {
            icon_paragraph(icon::alert, colour::warning, trouble_ + " Then start Weightroom again.");
        } else if (hall_.exhibits().empty()) {
            paragraph(
                "This course has no exhibits. A pack names its file of them with “gallery” in its "
                "pack.toml.");
        } else {
            draw_cards(rect.height() - px(16));
        }
        return present ? std::optional<Request>(request::Present{}) : std::nullopt;
    }

    /// Returns whether Present was clicked.
    bool draw_heading(Rect rect) const {
        const Panel panel("heading", rect, {0, 0}, false);
        rect = rect.inset(px(24), px(14));
        const Button present{
            .name = "gallery.present",
            .label = "Present",
            .icon = icon::projector,
            .look = Look::primary,
            .height_units = metric::large_control,
            .tip = "Classroom mode: full screen and large type, driven by the arrow keys or a clicker",
            .why_not = hall_.exhibits().empty() ? "There are no exhibits to present." : ""};
        ImGui::SetCursorScreenPos(rect.cut_right(width_of(present)).min + ImVec2(0, px(14)));
        draw_text(rect.cut_top(px(40)), "The failure gallery", {Font::title});
        draw_text(rect,
                  "Each of these bound without an error. Open one, move it, and compare it with its fix.",
                  {Font::body, colour::muted});
        return button(present);
    }

    /// They grow to fill `height`, and scroll once they would be too small.
    void draw_cards(float height) {
        const std::size_t count = hall_.exhibits().size();
        const float gap = px(card_gap_units);
        const float columns = std::max(1.0F, std::floor((room() + gap) / (px(narrowest_card_units) + gap)));
        const float rows = std::ceil(static_cast<float>(count) / columns);
        const float width = std::floor((room() + gap) / columns - gap);
        const ImVec2 size{width, std::floor(std::clamp((height + gap) / rows - gap, px(140),
                                                       std::max(px(140), width * 0.5F)))};
        for (std::size_t exhibit = 0; exhibit < count; ++exhibit) {
            if (exhibit % static_cast<std::size_t>(columns) > 0) {
                ImGui::SameLine(0, gap);
            } else if (exhibit > 0) {
                space(card_gap_units - metric::gap);
            }
            const Touch touch = touch_area("gallery." + hall_.exhibits()[exhibit].id, size,
                                           "Open it: broken and fixed, side by side");
            draw_card(exhibit, touch);
            if (touch.clicked) {
                page_.show(exhibit);
            }
        }
    }

    void draw_card(std::size_t index, const Touch& touch) {
        const Exhibit& exhibit = hall_.exhibits()[index];
        ImDrawList& list = *ImGui::GetWindowDrawList();
        Rect rect = touch.rect;
        list.AddRectFilled(rect.min, rect.max, touch.hovered ? colour::control : colour::card, px(8));
        draw_thumbnail(index, rect.cut_left(rect.height()));
        if (touch.hovered) {
            list.AddRect(touch.rect.min, touch.rect.max, colour::accent, px(8), 0, px(2));
            ui().cursor = Cursor::hand;
        }
        rect = rect.inset(px(14), px(12));
        if (exhibit.gate) {
            draw_text(rect.cut_bottom(px(18)), title_of(*exhibit.gate),
                      {Font::label, colour::accent_hovered});
            draw_text(rect.cut_bottom(px(18)), "Caught by the gate", {Font::small, colour::muted});
        }
        draw_lines(rect, exhibit.title, {Font::heading});
        rect.cut_top(px(4));
        draw_lines(rect, exhibit.symptom, {Font::body, colour::prose});
    }

    void draw_thumbnail(std::size_t index, Rect rect) {
        if (const auto& staged = hall_.staged(index)) {
            Stage& stage = *thumbnails_[index];
            const ExhibitView viewing{.camera = staged->exhibit.camera};
            stage.draw(set_half(stage, *staged, Half::broken, viewing, pixels_of(rect), ui().scale));
            draw_canvas(stage.texture(), rect, px(8), ImDrawFlags_RoundCornersLeft);
        } else if (hall_.trouble(index).empty()) {
            hall_.draw_absence(index, rect);
        } else { // Its page has room for the cause.
            draw_text(rect, icon::alert, {Font::title, colour::warning}, Align::centre);
        }
    }

    /// Wraps the text into the top of `rect`, and takes that off it. The last line that fits is cut short.
    static void draw_lines(Rect& rect, std::string_view text, TextStyle style) {
        const float step = line_height(style.font);
        const auto fitting = static_cast<std::size_t>(std::max(0.0F, rect.height() / step));
        for (const std::string_view line : first_lines(text, style.font, rect.width(), fitting)) {
            draw_text(rect.cut_top(step), line, style);
        }
    }

    Surroundings around_;
    std::string trouble_; ///< Why the exhibits could not be read.
    Hall hall_;
    ExhibitPage page_;
    std::vector<std::unique_ptr<Stage>> thumbnails_;
    std::optional<Classroom> classroom_;
};

} // namespace

std::unique_ptr<TabScreen> make_gallery_screen(const Surroundings& around) {
    return std::make_unique<GalleryScreen>(around);
}

} // namespace weightroom
