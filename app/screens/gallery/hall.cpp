#include "app/screens/gallery/hall.h"

#include "app/widgets/controls.h"
#include "engine/error.h"

namespace weightroom {

void Hall::prepare(std::size_t first, std::size_t count) {
    if (job_ && job_->ready()) {
        try {
            places_[staging_].staged = std::make_shared<const StagedExhibit>(job_->take());
        } catch (const InputError& error) {
            places_[staging_].trouble = error.what();
        }
        job_.reset();
    }
    for (std::size_t next = first; !job_ && next < std::min(first + count, places_.size()); ++next) {
        if (!places_[next].staged && places_[next].trouble.empty()) {
            staging_ = next;
            job_.emplace([this, next](Task& task) { return stager_.stage(exhibits_[next], task); });
        }
    }
}

void Hall::draw_absence(std::size_t exhibit, Rect rect) const {
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::bar, px(8));
    if (!trouble(exhibit).empty()) {
        const Panel panel("trouble", rect, {px(24), px(24)});
        paragraph("This exhibit cannot be shown", {Font::heading});
        icon_paragraph(icon::alert, colour::warning, trouble(exhibit));
        return;
    }
    busy_for(0.2);
    const bool under_way = job_ && staging_ == exhibit;
    Rect box = rect.inset(std::max(px(14), rect.width() / 2 - px(110)), rect.height() / 2 - px(17));
    draw_text(box.cut_top(px(24)), under_way ? "Binding…" : "Waiting…", {Font::small, colour::muted},
              Align::centre);
    if (under_way) {
        progress_bar(box.cut_bottom(px(4)), job_->share());
    }
}

} // namespace weightroom
