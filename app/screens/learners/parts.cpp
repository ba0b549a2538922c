#include "app/screens/learners/parts.h"

#include <algorithm>
#include <cctype>
#include <numeric>

#include "app/widgets/utf8.h"

namespace weightroom {

const char* icon_of(Track track) {
    constexpr std::array<const char*, all_tracks.size()> icons{icon::brush, icon::game, icon::talk};
    return icons[static_cast<std::size_t>(track)];
}

std::string_view promise_of(Track track) {
    constexpr std::array<std::string_view, all_tracks.size()> promises{
        "You paint weights, and want joints that bend well.",
        "You load rigs, and want to know what breaks at run time.",
        "You ask for a rig, and have to judge what comes back."};
    return promises[static_cast<std::size_t>(track)];
}

std::string file_stem_for(std::string learner) {
    std::ranges::replace_if(
        learner,
        [](char letter) { return std::string_view("/\\:*?\"<>|").find(letter) != std::string_view::npos; },
        '-');
    return learner.substr(std::min(learner.find_first_not_of(".~"), learner.size()));
}

void draw_avatar(Rect rect, std::string_view name) {
    constexpr std::array discs{0x3E6FA8U, 0x7A5BAFU, 0x2F7F72U, 0xA3603AU, 0xA34E72U, 0x5B7A38U};
    const std::size_t sum =
        std::accumulate(name.begin(), name.end(), std::size_t{0},
                        [](std::size_t total, unsigned char byte) { return total + byte; });
    ImGui::GetWindowDrawList()->AddCircleFilled(rect.centre(), std::min(rect.width(), rect.height()) / 2,
                                                packed(hex_colour(discs[sum % discs.size()])), 32);
    std::string initial(name.substr(0, next_character(name, 0)));
    if (initial.size() == 1) {
        initial[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(initial[0])));
    }
    const ImU32 ink = palette_of(Theme::dark).text; // The discs are dark in every theme.
    draw_text(rect, initial, {rect.width() > px(30) ? Font::strong : Font::label, ink}, Align::centre);
}

} // namespace weightroom
