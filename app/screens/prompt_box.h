#pragma once

#include "app/screens/desk.h"
#include "exercises/prompt.h"

namespace weightroom {

/// The row of the tools that opens the prompt box, and the box itself.
class PromptBox {
public:
    void draw_row(const Desk& desk);
    /// Opens it on this request.
    void open(std::string request);
    /// `suggestion` is the cheatsheet's request, or empty.
    void draw_dialog(Desk& desk, const PromptSetting& setting, std::string_view suggestion);

private:
    enum class Phase : std::uint8_t { closed, typing, reporting };

    void draw_request(Desk& desk, const PromptSetting& setting, std::string_view suggestion);
    void draw_phrases(const Desk& desk, const PromptSetting& setting, std::string_view suggestion);
    void draw_report(Desk& desk);

    Phase phase_ = Phase::closed;
    TextEdit request_;
    std::optional<std::string> parsed_text_;
    ParsedPrompt parsed_;
};

} // namespace weightroom
