#include "app/screens/author/rehearsal.h"

#include "app/scratch_course.h"
#include "app/widgets/controls.h"
#include "exercises/script.h"

namespace weightroom {

Rehearsal::Rehearsal(Purpose purpose, Pack pack, Opening opening, Graphics graphics)
    : purpose_(purpose),
      fresh_(opening.attempt),
      course_(open_scratch_course(std::move(pack), scratch_ / "rehearsal.db")),
      screen_(course_->open(std::move(opening)), graphics, *course_) {
    screen_.desk().way_out = purpose == Purpose::solving ? "Keep this solution" : "Back to writing";
}

Rehearsal::Wish Rehearsal::draw(Rect rect, Preferences& preferences) {
    screen_.desk().update();
    const Rect banner = rect.cut_top(px(46));
    const std::optional<Request> request = screen_.draw(rect, preferences);
    const Wish wish = draw_banner(banner);
    if (!request) {
        return wish;
    }
    return std::holds_alternative<request::Fresh>(*request) ? Wish::again
           : purpose_ == Purpose::solving                   ? Wish::keep
                                                            : Wish::leave;
}

Rehearsal::Wish Rehearsal::draw_banner(Rect rect) {
    const bool solving = purpose_ == Purpose::solving;
    const Attempt& attempt = desk().attempt();
    const Panel panel("rehearsal", rect, {0, 0}, false);
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, faded(colour::accent, 0.14F));
    Rect row = rect.inset(px(metric::padding), px(8));
    Wish wish = Wish::none;
    const auto offer = [&](const Button& spec, Wish meaning) {
        ImGui::SetCursorScreenPos(row.cut_right(width_of(spec)).min);
        row.cut_right(px(metric::gap));
        wish = button(spec) ? meaning : wish;
    };
    if (solving) {
        offer({.name = "rehearsal.keep",
               .label = "Keep this solution",
               .icon = icon::check,
               .look = Look::primary,
               .tip = "Records it and the worked example, and proposes thresholds",
               .why_not = attempt.complete() ? ""
                          : attempt.step()   ? "Finish the lesson first."
                                             : "You had help. Start again, and do without."},
              Wish::keep);
    }
    offer({.name = "rehearsal.leave", .label = "Back to writing", .tip = "Nothing of this attempt is kept"},
          Wish::leave);
    offer({.name = "rehearsal.again",
           .label = "Start again",
           .icon = icon::again,
           .look = Look::quiet,
           .tip = "From the bind"},
          Wish::again);
    const char* title = solving ? "Solve your lesson" : "Trying it as a student";
    draw_text(row.cut_left(px(26)), icon::lesson, {Font::body, colour::accent});
    draw_text(row.cut_left(text_width(title, Font::strong) + px(12)), title, {Font::strong});
    draw_text(
        row, solving ? "Hints, misses and undone edits are left out of the recording." : "Nothing is stored.",
        {Font::small, colour::prose});
    return wish;
}

std::vector<Action> Rehearsal::actions() {
    screen_.desk().finish();
    if (!desk().work().saved()) {
        throw InputError(desk().store_trouble());
    }
    std::string done;
    for (const progress::ActionRecord& record :
         using_store([&] { return course_->store().actions(desk().work().stored_id()); })) {
        done += record.json + "\n";
    }
    return parse_script(fresh_, done, "The rehearsal");
}

} // namespace weightroom
