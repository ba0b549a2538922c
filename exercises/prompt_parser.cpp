// A request is cut into clauses of one verb each, and each clause becomes errands, or a remark on why not.

#include <fmt/core.h>

#include <algorithm>

#include "exercises/prompt.h"
#include "exercises/prompt_words.h"
#include "exercises/twins.h"

namespace weightroom {
namespace {

struct Clause {
    std::vector<PromptWord> words;
    std::optional<Sense> verb;
    bool continues = false; ///< It follows "and" or a comma.

    bool has(Sense sense) const { return std::ranges::count(words, sense, &PromptWord::sense) > 0; }
    /// The first word with that sense, which is then accounted for.
    std::optional<PromptWord> take(Sense sense) {
        const auto found = std::ranges::find(words, sense, &PromptWord::sense);
        if (found == words.end()) {
            return std::nullopt;
        }
        PromptWord word = *found;
        found->sense = Sense::filler;
        return word;
    }
};

std::vector<Clause> clauses_of(std::vector<PromptWord> words) {
    std::vector<Clause> clauses(1);
    for (PromptWord& word : words) {
        const std::optional<Sense> verb = clauses.back().verb;
        const bool mark = word.sense == Sense::also || word.sense == Sense::stop;
        if (mark ||
            (verb && (word.sense == Sense::negation || (is_verb(word.sense) && word.sense != verb)))) {
            clauses.push_back({.continues = word.sense == Sense::also});
        }
        if (is_verb(word.sense)) {
            clauses.back().verb = word.sense;
        }
        if (!mark) {
            clauses.back().words.push_back(std::move(word));
        }
    }
    std::erase_if(clauses, [](const Clause& clause) { return clause.words.empty(); });
    return clauses;
}

/// "4 bones a vertex" asks for a limit; in "smooth the elbow and the knee", the knee is smoothed too.
std::optional<Sense> implied_verb(const Clause& clause, std::optional<Sense> last) {
    const bool counts = clause.has(Sense::unweighted) || clause.has(Sense::influences) ||
                        clause.has(Sense::sums) || clause.has(Sense::symmetry) || clause.has(Sense::seams);
    const bool bare = std::ranges::none_of(clause.words, [](const PromptWord& word) {
        return word.sense == Sense::number || word.typed == "make" || word.typed == "keep";
    });
    const bool placed = clause.has(Sense::part) || clause.has(Sense::left) || clause.has(Sense::right);
    if (clause.continues && ((last == Sense::smooth && clause.has(Sense::part) && !counts) ||
                             (last == Sense::report && counts && bare))) {
        return last;
    }
    return clause.has(Sense::unweighted)                                       ? Sense::report
           : clause.has(Sense::influences) && clause.has(Sense::number)        ? Sense::limit
           : clause.has(Sense::sums)                                           ? Sense::normalize
           : clause.has(Sense::symmetry)                                       ? Sense::mirror
           : clause.has(Sense::skin) && !placed && !clause.has(Sense::unknown) ? std::optional(Sense::bind)
                                                                               : std::nullopt;
}

class Parser {
public:
    Parser(const Body& body, const PromptSetting& setting) : body_(body), setting_(setting) {}

    void read(Clause& clause, bool negated) {
        if (negated) {
            remark(fmt::format("Left out, as asked: “{}”.", typed(clause)));
            return;
        }
        switch (clause.verb.value_or(Sense::unknown)) {
            case Sense::bind:
                add(action::Bind{}, "Bind with automatic weights");
                break;
            case Sense::smooth:
                smooth(clause);
                break;
            case Sense::mirror:
                mirror(clause);
                break;
            case Sense::limit:
                limit(clause);
                break;
            case Sense::normalize:
                normalize(clause);
                break;
            case Sense::fill:
                add(action::Fill{}, "Fill the unweighted vertices");
                break;
            case Sense::clean:
                clean(clause);
                break;
            case Sense::weld:
                add(action::WeldSeams{}, "Weld the seams");
                break;
            case Sense::report:
                report(clause);
                break;
            case Sense::pose:
                remark(fmt::format("“{}” takes eyes and a hand, and it has neither.", typed(clause)));
                return;
            default:
                break;
        }
        note_leftovers(clause);
    }

    ParsedPrompt parsed;

private:
    static std::string typed(const Clause& clause) {
        std::string text;
        for (const PromptWord& word : clause.words) {
            text += (text.empty() ? "" : " ") + word.typed;
        }
        return text;
    }

    void remark(std::string text) {
        if (std::ranges::count(parsed.remarks, text) == 0) {
            parsed.remarks.push_back(std::move(text));
        }
    }

    template <typename Work>
    void add(Work work, std::string title) {
        if (const auto tool = tool_needed_by<Work>();
            tool && std::ranges::count(setting_.withheld, *tool) > 0) {
            remark(fmt::format("{} is not one of this lesson's tools.", title_of(*tool)));
            return;
        }
        // "Skin it, bind it" asks for one thing.
        if (!std::is_same_v<Work, action::Bind> || parsed.errands.empty() ||
            parsed.errands.back().title != title) {
            parsed.errands.push_back({std::move(work), std::move(title)});
        }
    }

    /// A place, a side or a number that was passed over would change the meaning, so it is owned up to.
    void note_leftovers(const Clause& clause) {
        for (const PromptWord& word : clause.words) {
            const bool telling = word.sense == Sense::unknown || word.sense == Sense::part ||
                                 word.sense == Sense::left || word.sense == Sense::right ||
                                 word.sense == Sense::number || word.sense == Sense::other_axis ||
                                 (!clause.verb && word.sense < Sense::onto);
            if (telling && std::ranges::count(parsed.unknown, word.typed) == 0) {
                parsed.unknown.push_back(word.typed);
            }
        }
    }

    /// Nothing, with a remark, if the clause has a number that will not do.
    std::optional<int> whole_number(Clause& clause, int usual, int most) {
        const auto word = clause.take(Sense::number);
        if (word && (word->number < 1 || word->number > static_cast<float>(most) ||
                     word->number != std::floor(word->number))) {
            remark(fmt::format("“{}” needs a whole number from 1 to {}.", typed(clause), most));
            return std::nullopt;
        }
        return word ? static_cast<int>(word->number) : usual;
    }

    void smooth(Clause& clause) {
        const auto passes =
            whole_number(clause, action::Smooth{}.iterations, action::Smooth::most_iterations);
        if (!passes) {
            return;
        }
        const std::string times =
            *passes == action::Smooth{}.iterations ? "" : fmt::format(", {} times", *passes);
        if (!clause.has(Sense::part)) {
            const bool vague =
                !clause.has(Sense::everywhere) &&
                (clause.has(Sense::unknown) || clause.has(Sense::left) || clause.has(Sense::right));
            if (vague) {
                remark(fmt::format("It cannot tell where “{}” is. Name a joint.", typed(clause)));
            } else {
                add(action::Smooth{*passes}, "Smooth everywhere" + times);
            }
            return;
        }
        const bool left = clause.take(Sense::left).has_value();
        const bool right = clause.take(Sense::right).has_value();
        while (auto part = clause.take(Sense::part)) {
            std::erase_if(part->joints, [&](JointId joint) {
                return is_paired(body_, joint) && left != right &&
                       (body_.symmetry.side(body_.skeleton[joint].head) > 0) != left;
            });
            if (part->joints.empty()) {
                remark(fmt::format("It cannot tell which joint “{}” is here. Give the joint's name.",
                                   part->typed));
            }
            for (const JointId joint : part->joints) {
                add(action::Smooth{*passes, joint}, "Smooth around " + body_.skeleton[joint].name + times);
            }
        }
    }

    void mirror(Clause& clause) {
        if (clause.take(Sense::other_axis)) {
            remark("It mirrors only between left and right, which is along X.");
            return;
        }
        // The first side that is named is the source, unless "to" or "onto" comes before it.
        bool target = false;
        bool from_left = true;
        for (const PromptWord& word : clause.words) {
            target = word.sense == Sense::onto || (target && word.typed != "from");
            if (word.sense == Sense::left || word.sense == Sense::right) {
                from_left = (word.sense == Sense::left) != target;
                break;
            }
        }
        clause.take(Sense::left);
        clause.take(Sense::right);
        const MirrorFrom from = from_left ? MirrorFrom::positive_x : MirrorFrom::negative_x;
        add(action::Mirror{from}, std::string(title_of(from)));
    }

    void limit(Clause& clause) {
        if (const auto count = whole_number(clause, setting_.limit, action::Limit::most_count)) {
            add(action::Limit{*count}, fmt::format("Limit to {}", *count));
        }
    }

    void normalize(Clause& clause) {
        const auto sum = clause.take(Sense::number);
        if (sum && sum->number != 1) {
            remark("It can make sums 1, and nothing else.");
        } else {
            add(action::Normalize{}, "Normalise");
        }
    }

    void clean(Clause& clause) {
        const auto given = clause.take(Sense::number);
        const action::Clean work{given ? given->number : action::Clean{}.threshold};
        if (work.threshold >= 1) {
            remark("Cleaning takes a weight below 1, such as 0.01.");
        } else {
            add(work, fmt::format("Clean below {:.3g}", work.threshold));
        }
    }

    void report(Clause& clause) {
        struct Topic {
            Sense sense;
            FaultKind kind;
            const char* title;
        };
        constexpr std::array<Topic, 5> topics{
            {{Sense::unweighted, FaultKind::unweighted, "List the unweighted vertices"},
             {Sense::influences, FaultKind::too_many_influences, "List the vertices over the limit"},
             {Sense::sums, FaultKind::not_normalized, "List the sums that are not 1"},
             {Sense::symmetry, FaultKind::asymmetric, "List where the sides differ"},
             {Sense::seams, FaultKind::torn_seam, "List the torn seams"}}};
        bool any = false;
        for (const Topic& topic : topics) {
            if (clause.has(topic.sense)) {
                add(Count{topic.kind}, topic.title);
                any = true;
            }
        }
        if (!any) {
            add(Count{}, "Report the counts");
        }
    }

    const Body& body_;
    const PromptSetting& setting_;
};

} // namespace

ParsedPrompt parse_prompt(std::string_view text, const Body& body, const PromptSetting& setting) {
    Parser parser(body, setting);
    std::optional<Sense> last;
    bool negated = false;
    for (Clause& clause : clauses_of(prompt_words(text, body, setting.at_hand))) {
        const bool own_verb = clause.verb.has_value();
        clause.verb = own_verb ? clause.verb : implied_verb(clause, last);
        // "Do not smooth the elbow and the knee" spares both.
        negated = clause.has(Sense::negation) || (negated && !own_verb && clause.verb == last);
        parser.read(clause, negated && clause.verb);
        last = clause.verb;
    }
    return std::move(parser.parsed);
}

} // namespace weightroom
