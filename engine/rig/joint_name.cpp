#include "engine/rig/joint_name.h"

#include <algorithm>

namespace weightroom {
namespace {

bool upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

bool starts_word(std::string_view name, std::size_t at) {
    const char before = at > 0 ? name[at - 1] : ' ';
    const char after = at + 1 < name.size() ? name[at + 1] : ' ';
    return !(upper(before) || lower(before)) || (upper(name[at]) && (lower(before) || lower(after)));
}

} // namespace

JointName::JointName(std::string_view name) {
    name.remove_prefix(name.find_last_of(":|") + 1);
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (upper(name[at]) || lower(name[at])) {
            if (starts_word(name, at)) {
                words_.emplace_back();
            }
            words_.back() += upper(name[at]) ? static_cast<char>(name[at] - 'A' + 'a') : name[at];
        }
    }
}

bool JointName::has(std::initializer_list<std::string_view> wanted) const {
    const auto is_wanted = [&](std::string_view word) {
        return std::find(wanted.begin(), wanted.end(), word) != wanted.end();
    };
    for (std::size_t at = 0; at < words_.size(); ++at) {
        if (is_wanted(words_[at]) || (at > 0 && is_wanted(words_[at - 1] + words_[at]))) {
            return true;
        }
    }
    return false;
}

bool JointName::has_ending(std::initializer_list<std::string_view> endings) const {
    return std::any_of(words_.begin(), words_.end(), [&](const std::string& word) {
        return std::any_of(endings.begin(), endings.end(),
                           [&](std::string_view end) { return word.ends_with(end); });
    });
}

} // namespace weightroom
