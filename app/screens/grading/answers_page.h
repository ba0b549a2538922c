#pragma once

#include "app/screens/grading/class_desk.h"

namespace weightroom {

/// All the answers to one card, to read and mark together. Only those in view are laid out.
class AnswersPage {
public:
    explicit AnswersPage(ClassDesk& desk) : desk_(desk) {}

    /// Returns the answer whose attempt is to be opened.
    std::optional<RemarkPlace> draw(Rect rect);

private:
    void choose_card(std::size_t card);
    void draw_cards(Rect rect);
    void take_keys();
    bool draw_answer(std::size_t index);

    ClassDesk& desk_;
    int grading_ = -1;
    std::vector<CardAnswers> cards_;
    std::size_t card_ = 0;
    std::size_t at_ = 0; ///< The answer that the keys mark.
    bool scroll_to_answer_ = false;
    std::vector<float> heights_; ///< Of each answer when it was last in view.
};

} // namespace weightroom
