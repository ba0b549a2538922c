#include "exercises/prompt_words.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "engine/lower_case.h"

namespace weightroom {
namespace {

struct Meaning {
    Sense sense;
    /// Apart by spaces. The words of a phrase are joined by +, and phrases come first.
    std::string_view words;
};

constexpr std::array<Meaning, 32> lexicon{{
    {Sense::unweighted,
     "no+weight zero+weight without+weight without+any+weight missing+weight not+weighted no+influence "
     "no+bone zero+influence"},
    {Sense::bind, "smooth+bind smooth+skin+bind automatic+weight auto+weight auto+skin"},
    {Sense::normalize, "add+up"},
    {Sense::filler, "make+sure at+most no+more+than not+more+than up+to check+that"},
    {Sense::clean, "clean+up"},
    {Sense::bind, "bind rebind reskin autoskin"},
    {Sense::smooth, "smooth smoothen soften blur relax"},
    {Sense::mirror, "mirror symmetrise copy"},
    {Sense::limit, "limit cap clamp restrict"},
    {Sense::normalize, "normalise renormalise"},
    {Sense::fill, "fill"},
    {Sense::clean, "clean prune"},
    {Sense::weld, "weld stitch seal"},
    {Sense::report, "report list show count find tell check flag audit"},
    {Sense::pose, "pose raise lift rotate bend curl twist turn animate look test paint"},
    {Sense::skin, "skin"},
    {Sense::influences, "influence bone"},
    {Sense::sums, "sum total"},
    {Sense::symmetry, "symmetry symmetric symmetrical asymmetry asymmetric"},
    {Sense::unweighted, "unweighted unassigned unskinned unbound weightless"},
    {Sense::seams, "seam torn tear crack"},
    {Sense::everywhere, "everything everywhere whole entire mesh model character body"},
    {Sense::left, "left +x"},
    {Sense::right, "right -x"},
    {Sense::x_axis, "x axis yz"},
    {Sense::other_axis, "y z xy xz"},
    {Sense::onto, "to onto into over"},
    {Sense::negation, "not don't dont never no without skip"},
    {Sense::also, "and , & plus"},
    {Sense::stop, "then . ; ! ? afterwards finally next but"},
    {Sense::filler,
     "a an the this that these those it its them my me i you your we us please thanks thank can could "
     "would will do does make set use using with of on in at by for from per each every all any both "
     "around about near across along side half weight vertex vertices vert point rig skeleton armature "
     "automatic auto is are be have has so what which how many there out up off than more most max maximum "
     "keep only just also first now again bit little pass iteration time equal exactly area region blend "
     "small tiny faint below under less give apply run"},
    {Sense::number, "zero one two three four five six seven eight nine ten eleven twelve"},
}};

struct BodyPart {
    std::string_view words;
    std::string_view joints; ///< What rigs call its joint, the likeliest first. With none, the joint at hand.
};

constexpr std::array<BodyPart, 14> parts{{
    {"upper+arm shoulder armpit arm deltoid", "upperarm uparm arm shoulder"},
    {"elbow forearm", "forearm lowerarm elbow"},
    {"wrist hand", "hand wrist"},
    {"hip thigh groin leg", "thigh upleg upperleg hip"},
    {"knee shin calf", "shin calf lowerleg knee leg"},
    {"ankle foot feet", "foot ankle"},
    {"toe", "toe toebase toes ball"},
    {"collarbone clavicle", "clavicle collar shoulder"},
    {"neck", "neck neck01"},
    {"head", "head"},
    {"chest rib", "chest spine03 spine2"},
    {"spine waist", "spine spine01"},
    {"pelvis", "pelvis hips"},
    {"knuckle finger joint", ""},
}};

std::vector<std::string_view> split(std::string_view text, char at) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        // From 1, since "+x" is a word and no phrase.
        const std::size_t end = std::min(text.find(at, 1), text.size());
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return pieces;
}

bool is_letter(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || (byte & 0x80) != 0;
}

/// Words and marks. A full stop, a colon or an apostrophe inside a word stays there, as in "hand.L" and
/// "0.01".
std::vector<std::string> tokens_of(std::string_view typed) {
    std::string text(typed);
    for (const auto& [from, to] : {std::pair<std::string_view, std::string_view>{"’", "'"},
                                   {"→", " to "},
                                   {"->", " to "},
                                   {"−", "-"},
                                   {"“", " "},
                                   {"”", " "},
                                   {"\u00A0", " "},
                                   {"\n", " ; "}}) {
        for (std::size_t at = text.find(from); at != std::string::npos;
             at = text.find(from, at + to.size())) {
            text.replace(at, from.size(), to);
        }
    }
    std::vector<std::string> tokens;
    for (std::size_t at = 0; at < text.size();) {
        const auto letter_at = [&](std::size_t index) {
            return index < text.size() && is_letter(text[index]);
        };
        const bool starts_word = at == 0 || !letter_at(at - 1);
        const bool signed_x =
            starts_word && (text[at] == '+' || text[at] == '-') && lower_case(text.substr(at + 1, 1)) == "x";
        const bool fraction =
            starts_word && text[at] == '.' && text.find_first_of("0123456789", at) == at + 1; // ".5"
        std::size_t end = at + 1;
        if (letter_at(at) || signed_x || fraction) {
            while (letter_at(end) || (letter_at(end + 1) &&
                                      std::string_view("._:'").find(text[end]) != std::string_view::npos)) {
                ++end;
            }
        }
        if (letter_at(end - 1) || std::string_view(",&.;!?").find(text[at]) != std::string_view::npos) {
            tokens.push_back(text.substr(at, end - at));
        }
        at = end;
    }
    return tokens;
}

/// Whether the token is the word, in any of its forms.
bool is_form_of(std::string_view token, std::string_view word) {
    std::string form = lower_case(token);
    if (const std::size_t american = form.find("iz"); american != std::string::npos) {
        form[american + 1] = 's';
    }
    if (form == word || word.size() < 3) {
        return form == word;
    }
    const std::string stem(
        word.substr(0, word.size() - (word.ends_with('e') || word.ends_with('y') ? 1 : 0)));
    return std::ranges::any_of(std::array{"s", "'s", "es", "ies", "ed", "ied", "ing", "ation"},
                               [&](const char* ending) {
                                   return form == std::string(word) + ending || form == stem + ending ||
                                          form == std::string(word) + word.back() + ending;
                               });
}

struct Match {
    std::size_t tokens = 0; ///< 0 for none.
    std::size_t index = 0;  ///< Among the words.
};

Match match(std::span<const std::string> tokens, std::string_view words) {
    const std::vector<std::string_view> phrases = split(words, ' ');
    for (std::size_t index = 0; index < phrases.size(); ++index) {
        const std::vector<std::string_view> phrase = split(phrases[index], '+');
        if (phrase.size() <= tokens.size() &&
            std::ranges::equal(tokens.first(phrase.size()), phrase, is_form_of)) {
            return {phrase.size(), index};
        }
    }
    return {};
}

/// "mixamorig:LeftUpLeg" and "upleg.R" are both "upleg".
std::string bare_name(std::string_view name) {
    std::string spaced = lower_case(name.substr(name.rfind(':') + 1));
    std::ranges::replace_if(
        spaced, [](char byte) { return !is_letter(byte); }, ' ');
    std::string bare;
    for (std::string_view piece : split(spaced, ' ')) {
        piece.remove_prefix(std::min(piece.find_first_not_of(' '), piece.size()));
        piece.remove_prefix(piece.starts_with("left") ? 4 : piece.starts_with("right") ? 5 : 0);
        bare += piece == "l" || piece == "r" || piece == "def" ? "" : piece;
    }
    return bare;
}

template <typename Wanted>
std::vector<JointId> joints_where(const Skeleton& skeleton, Wanted wanted) {
    std::vector<JointId> joints;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (skeleton[joint].deforms && wanted(skeleton[joint].name)) {
            joints.push_back(joint);
        }
    }
    return joints;
}

std::vector<JointId> joints_called(const Skeleton& skeleton, std::string_view names) {
    std::vector<JointId> joints;
    for (const std::string_view name : split(names, ' ')) {
        if (joints.empty()) {
            joints =
                joints_where(skeleton, [&](const std::string& given) { return bare_name(given) == name; });
        }
    }
    return joints;
}

/// What the first tokens mean, and how many they are.
std::pair<PromptWord, std::size_t> word_at(std::span<const std::string> tokens, const Skeleton& skeleton,
                                           std::optional<JointId> at_hand) {
    for (const Meaning& entry : lexicon) {
        if (const Match found = match(tokens, entry.words); found.tokens > 0) {
            return {{.sense = entry.sense, .number = static_cast<float>(found.index)}, found.tokens};
        }
    }
    const std::string& token = tokens.front();
    float number = 0;
    if (const auto read = std::from_chars(token.data(), token.data() + token.size(), number);
        read.ec == std::errc() && read.ptr == token.data() + token.size() && std::isfinite(number)) {
        return {{.sense = Sense::number, .number = number}, 1};
    }
    for (const BodyPart& part : parts) {
        if (const Match found = match(tokens, part.words); found.tokens > 0) {
            return {{.sense = Sense::part,
                     .joints = part.joints.empty() && at_hand ? std::vector{*at_hand}
                                                              : joints_called(skeleton, part.joints)},
                    found.tokens};
        }
    }
    std::vector<JointId> joints = joints_where(
        skeleton, [&](const std::string& name) { return lower_case(name) == lower_case(token); });
    joints = joints.empty() ? joints_called(skeleton, bare_name(token)) : joints;
    return {{.sense = joints.empty() ? Sense::unknown : Sense::part, .joints = joints}, 1};
}

} // namespace

std::vector<PromptWord> prompt_words(std::string_view text, const Body& body,
                                     std::optional<JointId> at_hand) {
    const std::vector<std::string> tokens = tokens_of(text);
    std::vector<PromptWord> words;
    for (std::size_t at = 0; at < tokens.size();) {
        auto [word, count] = word_at(std::span(tokens).subspan(at), body.skeleton, at_hand);
        for (; count > 0; --count) {
            word.typed += (word.typed.empty() ? "" : " ") + tokens[at++];
        }
        words.push_back(std::move(word));
    }
    return words;
}

} // namespace weightroom
