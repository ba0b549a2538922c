#include "exercises/step_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "engine/error.h"
#include "engine/text.h"

namespace weightroom {

std::map<Step, std::string> parse_step_text(std::string_view markdown, std::string_view source) {
    std::map<Step, std::string> text;
    std::string* section = nullptr;
    std::string_view joint = " ";
    int number = 0;
    for (const std::string_view raw : lines_of(markdown)) {
        ++number;
        const std::string_view line = trimmed(raw);
        if (line.starts_with("## ")) {
            std::string name(trimmed(line.substr(3)));
            std::transform(name.begin(), name.end(), name.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
            const auto step = value_named(all_steps, name);
            if (!step) {
                throw InputError(fmt::format("{}, line {}: \"{}\" is not a step. The steps are: {}.", source,
                                             number, line, names_of(all_steps)));
            }
            section = &text[*step];
        } else if (line.empty()) {
            joint = "\n\n";
        } else if (section != nullptr) {
            section->append(section->empty() ? "" : joint).append(line);
            joint = " ";
        }
    }
    for (const Step step : all_steps) {
        if (text[step].empty()) {
            throw InputError(
                fmt::format("{}: there is no text for the {} step. Write it under the heading \"## {}\".",
                            source, name_of(step), title_of(step)));
        }
    }
    return text;
}

} // namespace weightroom
