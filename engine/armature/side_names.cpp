#include "engine/armature/side_names.h"

#include <algorithm>
#include <map>

#include "engine/lower_case.h"
#include "engine/rig/joint_name.h"

namespace weightroom {
namespace {

struct SideWord {
    std::size_t at = 0;
    std::size_t size = 0;
    bool left = false;
};

std::size_t after_namespace(std::string_view name) {
    return name.find_last_of(":|") + 1;
}

std::vector<SideWord> side_words(std::string_view name) {
    const std::string lowered = lower_case(name);
    const JointName parsed(name);
    std::vector<SideWord> found;
    std::size_t at = after_namespace(name);
    for (const std::string& word : parsed.words()) {
        at = lowered.find(word, at);
        if (word == "l" || word == "left" || word == "r" || word == "right") {
            found.push_back({at, word.size(), word.front() == 'l'});
        }
        at += word.size();
    }
    return found;
}

bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

char as_capital(char letter) {
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

bool is_separator(char letter) {
    return std::string_view("._- ").find(letter) != std::string_view::npos;
}

/// The word for a side, as long as `pattern` is and in its case.
std::string spelled_like(std::string_view pattern, bool left) {
    std::string word = left ? "left" : "right";
    word.resize(pattern.size() == 1 ? 1 : word.size());
    for (std::size_t at = 0; at < word.size(); ++at) {
        word[at] = is_capital(at == 0 ? pattern.front() : pattern.back()) ? as_capital(word[at]) : word[at];
    }
    return word;
}

struct SideScheme {
    bool leads = false; ///< Whether the side comes first.
    std::string separator = ".";
    std::string left_word = "L";
    auto operator<=>(const SideScheme&) const = default;
};

SideScheme scheme_in(std::string_view name, const SideWord& word) {
    const bool leads = word.at == after_namespace(name);
    const std::string_view beside = name.substr(leads ? word.at + word.size : word.at - 1, 1);
    return {leads, std::string(!beside.empty() && is_separator(beside.front()) ? beside : ""),
            spelled_like(name.substr(word.at, word.size), true)};
}

SideScheme usual_scheme(const Skeleton& skeleton) {
    std::map<SideScheme, int> uses;
    for (const Joint& joint : skeleton.joints) {
        if (const std::vector<SideWord> words = side_words(joint.name); !words.empty()) {
            ++uses[scheme_in(joint.name, words.back())];
        }
    }
    const auto most = std::max_element(uses.begin(), uses.end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    return most == uses.end() ? SideScheme{} : most->first;
}

} // namespace

std::string plain_joint_name(std::string_view name) {
    return lower_case(name.substr(after_namespace(name)));
}

std::optional<bool> named_left(std::string_view name) {
    const std::vector<SideWord> words = side_words(name);
    return words.empty() ? std::nullopt : std::optional(words.back().left);
}

std::string other_side_name(std::string_view name) {
    std::string other;
    std::size_t copied = 0;
    for (const SideWord& word : side_words(name)) {
        other.append(name.substr(copied, word.at - copied));
        other.append(spelled_like(name.substr(word.at, word.size), !word.left));
        copied = word.at + word.size;
    }
    return other.append(name.substr(copied));
}

std::string with_side(const Skeleton& skeleton, std::string_view name, bool left) {
    const SideScheme scheme = usual_scheme(skeleton);
    const std::string word = spelled_like(scheme.left_word, left);
    std::string sided(name);
    if (const std::size_t start = after_namespace(name); scheme.leads && start < name.size()) {
        sided[start] = scheme.separator.empty() ? as_capital(sided[start]) : sided[start];
        sided.insert(start, word + scheme.separator);
    } else {
        sided += scheme.separator + word;
    }
    // With no separator, the side can run into a name in capitals.
    return named_left(sided) ? sided : std::string(name) + (left ? ".L" : ".R");
}

std::string lengthened_name(std::string_view name, std::string_view more) {
    const std::vector<SideWord> words = side_words(name);
    const bool side_ends_it = !words.empty() && words.back().at + words.back().size == name.size() &&
                              words.back().at > 0 && is_separator(name[words.back().at - 1]);
    return std::string(name).insert(side_ends_it ? words.back().at - 1 : name.size(), more);
}

std::string numbered_name(std::string_view name, int number) {
    return lengthened_name(name, (number < 10 ? "_0" : "_") + std::to_string(number));
}

} // namespace weightroom
