// Who a hand-in is from, and which of a store's learners that is.

#include <algorithm>
#include <array>

#include "progress/folding.h"
#include "progress/hand_in.h"
#include "progress/learners.h"
#include "progress/store_rows.h"

namespace weightroom::progress {
namespace {

/// In bytes. The longest that an email can be, and far more than any school's id.
constexpr std::size_t longest_student_detail = 254;

/// Nothing when either is not given.
std::optional<bool> details_agree(std::string_view one, std::string_view other) {
    return one.empty() || other.empty() ? std::nullopt
                                        : std::optional(plain_detail(one) == plain_detail(other));
}

bool shares_work_with(const Database& database, std::string_view learner, const HandIn& hand_in) {
    return std::ranges::any_of(hand_in.work, [&](const HandedWork& work) {
        return database
            .integer(
                "SELECT 1 FROM attempts JOIN learners ON learners.id = learner "
                "WHERE name = ?1 AND lesson = ?2 AND started_at = ?3",
                learner, work.header.lesson, work.header.started)
            .has_value();
    });
}

} // namespace

std::string plain_detail(std::string_view text) {
    return without_case(tidy_name(text));
}

std::string why_not_student_id(std::string_view text) {
    return text.size() > longest_student_detail ? "That is too long for a student id." : "";
}

std::string why_not_email(std::string_view text) {
    const std::size_t at = text.find('@');
    const bool plausible = text.size() <= longest_student_detail && at != std::string_view::npos && at > 0 &&
                           at + 1 < text.size() && text.find_first_of(" \t\r\n") == std::string_view::npos;
    return text.empty() || plausible ? "" : "An email has one part before an @ and one after, and no spaces.";
}

bool same_sender(const Sender& one, const Sender& other) {
    const std::optional<bool> id = details_agree(one.student_id, other.student_id);
    const bool key = details_agree(one.key, other.key).value_or(false);
    const bool name = details_agree(one.name, other.name).value_or(false);
    const bool email = details_agree(one.email, other.email).value_or(false);
    // Any two, so that one can be put right between hand-ins. Different ids outweigh all but a key and a
    // name.
    return std::ranges::count(std::array{id.value_or(false), key, name, email}, true) >= 2 &&
           (id.value_or(true) || (key && name));
}

Sender sender_of(Store& store, std::string_view learner) {
    Settings settings = store.settings(learner);
    return {std::string(learner), settings[student_id_key], settings[email_key], settings[sender_key_key]};
}

Recipient recipient_of(Store& store, const HandIn& hand_in) {
    const Sender& sender = hand_in.sender;
    std::optional<Sender> namesake;
    std::optional<std::string> renamed;
    for (const std::string& name : store.learners()) {
        const Sender here = sender_of(store, name);
        if (same_sender(here, sender)) {
            return {name, true};
        }
        if (details_agree(here.name, sender.name) == true) {
            namesake = here;
        } else if (details_agree(here.key, sender.key) == true &&
                   details_agree(here.student_id, sender.student_id) != false) {
            renamed = name;
        }
    }
    if (renamed || !namesake) {
        return {renamed.value_or(sender.name), renamed.has_value()};
    }
    // Someone who has only just given their name on a new machine has nothing to be mixed up with.
    const bool same = details_agree(namesake->student_id, sender.student_id) != false &&
                      details_agree(namesake->email, sender.email) != false &&
                      (!has_begun(store.database(), namesake->name) ||
                       shares_work_with(store.database(), namesake->name, hand_in));
    return {namesake->name, true, !same};
}

} // namespace weightroom::progress
