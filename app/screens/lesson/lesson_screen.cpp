#include "app/screens/lesson/lesson_screen.h"

#include "app/screens/clip_row.h"
#include "app/screens/columns.h"
#include "app/screens/lesson/example_player.h"
#include "app/screens/lesson/gates_panel.h"
#include "app/screens/lesson/lesson_bar.h"
#include "app/screens/lesson/lesson_notes.h"
#include "app/screens/lesson/rigging_tools.h"
#include "app/screens/lesson/steps_panel.h"
#include "app/screens/lesson/wipe.h"
#include "app/screens/pose_bar.h"
#include "app/screens/prompt_box.h"
#include "app/screens/viewport_panel.h"
#include "app/viewport/photographer.h"
#include "app/widgets/page_parts.h"
#include "exercises/dealing.h"

namespace weightroom {
namespace {

constexpr float page_tabs_units = 38;
/// In a window this wide the cheatsheet has a column of its own, and the steps stay in view.
constexpr float wide_window_units = 1580;
constexpr float cheatsheet_units = 310;
constexpr float clip_strip_units = 84;

} // namespace

struct LessonScreen::Panels {
public:
    Panels(LessonDesk& desk, Graphics graphics, Course& course)
        : desk_(desk),
          graphics_(graphics),
          lesson_(find_lesson(course.packs(), full_id(desk.attempt().lesson()))),
          study_(make_study_panels(desk, graphics)),
          steps_(course),
          notes_(course, desk.attempt()),
          viewport_(graphics),
          wipe_(desk, graphics),
          bar_(graphics) {
        viewport_.annotate = [this](const PictureFrame& frame, const Figure& figure) {
            study_->draw_over(frame, figure);
            desk_.rig_panels.draw_over(frame, figure);
        };
    }

    std::optional<Request> draw(Rect rect, Preferences& preferences) {
        if (example_) {
            closed_example_ = std::move(example_); // It stays there if it throws.
            closed_example_->draw(rect, preferences) ? example_.swap(closed_example_) : busy_for(0);
            return std::nullopt;
        }
        closed_example_.reset();
        study_->update();
        rigging_.update(desk_, study_->step_on_screen());
        wide_ = rect.width() >= px(wide_window_units);
        if (page_ == LeftPage::cheatsheet && wide_ && !reflecting()) {
            const Rect column = rect.cut_right(px(cheatsheet_units));
            rule_left_of(column);
            draw_cheatsheet(column.inset(1, 0));
        }
        Columns columns = split_columns(rect, preferences);
        auto request = draw_left(columns.left);
        draw_right(columns.right);
        bar_.draw(desk_, columns.centre.cut_bottom(px(pose_bar_units)));
        CompareView* own = study_->comparison();
        viewport_.draw(desk_, own != nullptr ? *own : wipe_, columns.centre, preferences.ramp);
        prompt_.draw_dialog(desk_, prompt_setting(desk_.attempt()), suggestion());
        desk_.rig_panels.draw_dialogs(preferences.model_folder);
        if (take_key(Key::escape)) {
            desk_.put_away();
        }
        return request;
    }

private:
    enum class LeftPage : std::uint8_t { steps, about, cheatsheet };

    bool reflecting() const { return desk_.attempt().step() == Step::reflect; }
    std::string suggestion() const { return desk_.attempt().filled_in(notes_.pack().prompt); }

    bool page_tab(std::string_view name, std::string_view label, bool on, std::string_view tip,
                  std::string_view why_not) const {
        const bool clicked = button({.name = name,
                                     .label = label,
                                     .look = Look::quiet,
                                     .width = text_width(label, Font::body) + tab_padding_,
                                     .height_units = 26,
                                     .on = on,
                                     .tip = tip,
                                     .why_not = why_not});
        ImGui::SameLine(0, px(1));
        return clicked;
    }

    void draw_page_tabs(Rect rect, LeftPage shown) {
        const Panel panel("pages", rect, {px(8), px(8)}, false);
        const float rest = room() - text_width("StepsAboutExample");
        const std::string_view sheet = rest - text_width("Cheatsheet") >= px(32) ? "Cheatsheet" : "Sheet";
        const bool sheet_open = page_ == LeftPage::cheatsheet && !reflecting() && (wide_ || shown == page_);
        const float spare = rest - text_width(sheet);
        tab_padding_ = std::clamp(spare / 4 - px(1), 0.0F, px(16));
        const std::string_view why_not = reflecting() ? hidden_for_the_card : "";
        if (page_tab("page.steps", "Steps", shown == LeftPage::steps, "What to do now", "") &&
            shown != LeftPage::steps) {
            page_ = LeftPage::steps;
        }
        if (page_tab("page.about", "About", shown == LeftPage::about,
                     "What this lesson is for, and where its tools are in Blender and Maya", why_not)) {
            page_ = LeftPage::about;
            desk_.naming_fault = false;
        }
        if (!notes_.pack().cheatsheet.empty() &&
            page_tab("page.cheatsheet", sheet, sheet_open, "The whole course on one page, beside your work",
                     why_not)) {
            page_ = sheet_open ? LeftPage::steps : LeftPage::cheatsheet;
            desk_.naming_fault = desk_.naming_fault && wide_;
        }
        if (page_tab("page.example", "Example", false, "Watch another variant being solved, step by step",
                     has_example(*lesson_, desk_.attempt().seed())
                         ? why_not
                         : "This lesson comes with no solution to play.")) {
            watch_example();
        }
    }

    void watch_example() {
        example_ = std::make_unique<ExamplePlayer>(lesson_, desk_.attempt().seed(), graphics_);
        busy_for(0);
    }

    std::optional<Request> draw_left(Rect rect) {
        const LessonStep* step = desk_.attempt().step_at_hand();
        const bool beside = wide_ && page_ == LeftPage::cheatsheet;
        if (std::exchange(last_step_, step) != step && !beside) {
            page_ = LeftPage::steps; // Nobody should miss what comes next.
        }
        const LeftPage shown = reflecting() || beside || desk_.naming_fault ? LeftPage::steps : page_;
        draw_page_tabs(rect.cut_top(px(page_tabs_units)), shown);
        if (shown == LeftPage::steps) {
            return steps_.draw(desk_, *study_, rect);
        }
        rule_above(rect);
        if (shown == LeftPage::cheatsheet) {
            draw_cheatsheet(rect.inset(0, 1));
            return std::nullopt;
        }
        const Panel panel("about", rect.inset(0, 1), {px(metric::padding), px(12)});
        scroll_by_keys();
        notes_.draw_brief(desk_.attempt());
        notes_.draw_equivalents(desk_.attempt());
        return std::nullopt;
    }

    void draw_cheatsheet(Rect rect) {
        const Panel panel("cheatsheet", rect, {px(metric::padding), px(12)});
        scroll_by_keys();
        if (notes_.draw_cheatsheet(desk_.attempt(), lesson_->allows(Tool::prompt)
                                                        ? desk_.why_not_edit()
                                                        : "This lesson has no prompt box.")) {
            prompt_.open(suggestion());
        }
    }

    /// Until the bind no tool can be used, so the lesson introduces itself there.
    void draw_right(Rect rect) {
        if (!desk_.attempt().record().bound) {
            const Panel panel("brief", rect, {px(metric::padding), px(12)});
            notes_.draw_brief(desk_.attempt());
            return;
        }
        // Where clips are the subject they stay in view. Elsewhere they come last, as a test to try.
        const bool clips_pinned = lesson_->allows(Tool::retarget) || lesson_->allows(Tool::walk);
        if (clips_pinned) {
            const Rect strip = rect.cut_bottom(px(clip_strip_units));
            rule_above(strip);
            const Panel panel("clips", strip, {px(11), px(8)}, false);
            clip_row(desk_);
        }
        draw_tools_column(
            desk_, rect,
            [&] {
                study_->draw_tools();
                if (lesson_->has(Step::fix)) {
                    gates_.draw(desk_);
                }
                if (!clips_pinned && !desk_.clips().entries().empty()) {
                    space(4);
                    section_label("Test it in motion");
                    clip_row(desk_);
                }
            },
            [&] {
                if (lesson_->allows(Tool::prompt) && desk_.state.tools.page == ToolPage::paint) {
                    prompt_.draw_row(desk_);
                }
                rigging_.draw(desk_);
            });
    }

    LessonDesk& desk_;
    Graphics graphics_;
    std::shared_ptr<const Lesson> lesson_;
    std::unique_ptr<StudyPanels> study_;
    StepsPanel steps_;
    LessonNotes notes_;
    GatesPanel gates_;
    RiggingTools rigging_;
    ViewportPanel viewport_;
    Wipe wipe_;
    LessonBar bar_;
    PromptBox prompt_;
    std::unique_ptr<ExamplePlayer> example_;
    std::unique_ptr<ExamplePlayer> closed_example_; ///< Its picture is still in the frame that closed it.
    LeftPage page_ = LeftPage::steps;
    const LessonStep* last_step_ = nullptr;
    bool wide_ = false;
    float tab_padding_ = 0;
};

LessonScreen::LessonScreen(std::unique_ptr<Session> session, Graphics graphics, Course& course)
    : desk_(std::move(session), photographer_with(graphics.renderer, graphics.backend)),
      panels_(std::make_unique<Panels>(desk_, graphics, course)) {}

LessonScreen::~LessonScreen() = default;

std::optional<Request> LessonScreen::draw(Rect rect, Preferences& preferences) {
    return panels_->draw(rect, preferences);
}

} // namespace weightroom
