#pragma once

// What the screens that are laid out as pages have in common.

#include "app/widgets/text_box.h"

namespace weightroom {

/// A column of that width, inside which `room` ends, until the end of the scope.
class PageColumn {
public:
    explicit PageColumn(float width);
    ~PageColumn();
    PageColumn(const PageColumn&) = delete;
    PageColumn& operator=(const PageColumn&) = delete;

private:
    float outer_margin_;
};

/// The padding at each side that centres a page of that width. A narrow `rect` still keeps some.
float centring_margin(Rect rect, float page_units);

/// Up and Down scroll the panel that is being drawn, and Home and End go to its ends.
void scroll_by_keys();

/// What `paragraph` would take in that width.
float wrapped_height(std::string_view text, Font font, float width);

/// At most that many wrapped lines, trimmed. The last runs on, so `draw_text` ends it in an ellipsis.
std::vector<std::string_view> first_lines(std::string_view text, Font font, float width, std::size_t most);

/// How something went, beside a tick or an alert.
void outcome_paragraph(bool went_well, std::string_view text, TextStyle style = {Font::body, colour::prose});

/// One item of a checklist, ticked or still to do.
void draw_checklist_item(Rect rect, std::string_view title, bool done);

} // namespace weightroom
