#include "exercises/results.h"

#include "exercises/saved_parts.h"

namespace weightroom {

using saving::Json;

bool was_helped(const Record& record) {
    return std::ranges::count(record.key, Discovery::shown, &KeyFault::discovery) > 0 ||
           std::ranges::any_of(record.steps, [](const auto& step) { return step.second.helped; });
}

std::optional<AttemptResults> results_in(std::string_view state) {
    try {
        const Record record = saving::of_known_format(Json::parse(state)).at("record").get<Record>();
        saving::expect(!record.focus || *record.focus < record.key.size(), "its answer key is cut short");
        const auto measure = [](const std::optional<Shot>& shot) {
            return shot ? std::optional(shot->measure) : std::nullopt;
        };
        AttemptResults results{.before = measure(record.before),
                               .after = measure(record.after),
                               .tries = record.tries,
                               .misses = record.misses,
                               .hints = record.hints,
                               .with_help = was_helped(record)};
        for (const auto& [title, step] : record.steps) {
            results.wrong_choices += static_cast<int>(step.wrong.size());
        }
        for (const Deliberate& mark : record.deliberate) {
            if (!mark.reason.empty()) {
                results.deliberate.push_back(mark.reason);
            }
        }
        return results;
    } catch (const Json::exception&) {
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::optional<FaultKind> kind_named_in(std::string_view spot) {
    const Json action = Json::parse(spot, nullptr, false);
    const auto kind = action.find("kind");
    return kind != action.end() && kind->is_string() ? value_named(all_fault_kinds, kind->get<std::string>())
                                                     : std::nullopt;
}

} // namespace weightroom
