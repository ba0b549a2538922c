#pragma once

#include "app/screens/grading/class_desk.h"

namespace weightroom {

/// Students against lessons. Only the rows in view are laid out.
class MarkGrid {
public:
    explicit MarkGrid(ClassDesk& desk) : desk_(desk) {}

    /// Returns the cell that was clicked.
    std::optional<RemarkPlace> draw(Rect rect);
    /// The students who pass the search and the filter, as sorted.
    const std::vector<std::size_t>& rows() const { return rows_; }

private:
    struct View {
        std::string words;
        std::size_t filter = 0;
        std::size_t column = 0; ///< The name, the total, and then the lessons.
        bool descending = false;
        int revision = -1;
        bool operator==(const View&) const = default;
    };
    /// The columns that fit.
    struct Span {
        std::size_t first = 0;
        std::size_t end = 0;
        float name_width = 0;
        float cell_width = 0;
    };

    void arrange();
    bool passes(std::size_t student) const;
    Span span_in(float width);
    std::span<const std::size_t> lessons_in(const Span& span) const {
        return std::span(lessons_).subspan(span.first, span.end - span.first);
    }
    void draw_tools(const Span& span);
    void draw_heading(Rect rect, std::size_t column, std::string_view title, std::string_view tip);
    void draw_headings(Rect rect, const Span& span);
    void draw_means(Rect rect, const Span& span) const;
    std::optional<RemarkPlace> draw_row(std::size_t student, const Span& span) const;
    bool draw_cell(Rect rect, std::size_t student, std::size_t lesson) const;

    ClassDesk& desk_;
    Search search_;
    View view_;
    View arranged_;
    std::size_t first_lesson_ = 0;
    std::vector<std::size_t> rows_;
    std::vector<std::size_t> lessons_; ///< Those that have a column.
    double possible_ = 0;
    std::vector<std::optional<double>> means_; ///< By lesson.
};

} // namespace weightroom
