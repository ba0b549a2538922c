#include "tests/window/keyboard.h"

#include <array>
#include <memory>
#include <stdexcept>

#include "app/widgets/utf8.h"

// Last, for its macros.
#include <X11/Xlib.h>

namespace weightroom::test {

std::vector<std::string> keys_for(const std::string& display_name, const std::string& text) {
    // Keys for media and the like, which no test presses.
    constexpr int first_spare = 208;
    constexpr int last_spare = 255;
    constexpr KeySym unicode_keysyms = 0x1000000;
    const std::unique_ptr<Display, decltype(&XCloseDisplay)> display(XOpenDisplay(display_name.c_str()),
                                                                     XCloseDisplay);
    std::vector<std::string> codes;
    int code = first_spare;
    for (std::size_t at = 0; at < text.size(); at = next_character(text, at), ++code) {
        if (display == nullptr || code > last_spare) {
            throw std::runtime_error("There is no key to type \"" + text.substr(at) + "\" with.");
        }
        const KeySym character = code_point_at(text, at);
        std::array<KeySym, 2> with_and_without_shift{};
        with_and_without_shift.fill(character < 0x100 ? character : unicode_keysyms + character);
        XChangeKeyboardMapping(display.get(), code, 2, with_and_without_shift.data(), 1);
        codes.push_back(std::to_string(code));
    }
    return codes;
}

} // namespace weightroom::test
