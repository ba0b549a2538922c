#include "app/review_queue.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/course.h"

namespace weightroom {
namespace {

using progress::CardKey;
using progress::Time;

/// A card that no pack has is made from what the store remembers of it.
DueCard& card_for(std::vector<DueCard>& cards, const CardKey& key, const std::string& question) {
    const auto found = std::ranges::find(cards, key, &DueCard::key);
    DueCard& card = found != cards.end() ? *found : cards.emplace_back(DueCard{.key = key});
    if (!card.lesson) {
        card.card = {.id = key.card, .question = question};
    }
    return card;
}

/// The store has only a reflection's words. They are of the card that asks the same, or else of the lesson's
/// first card, which has been reworded since.
CardKey key_of(const std::vector<DueCard>& cards, const progress::LessonAnswer& answer) {
    std::optional<CardKey> first;
    for (const DueCard& card : cards) {
        if (card.key.pack != answer.pack || card.key.lesson != answer.lesson) {
            continue;
        }
        if (card.card.question == answer.reflection.question) {
            return card.key;
        }
        if (card.lesson && !first) {
            first = card.key;
        }
    }
    return first.value_or(CardKey{answer.pack, answer.lesson, answer.reflection.question});
}

/// A review belongs to no attempt, so a card's {fields} get words that suit any variant.
std::string for_any_variant(std::string text, const Lesson& lesson) {
    const std::vector<Movement>& movements = lesson.variant(0).movements;
    const std::array<std::pair<std::string_view, std::string>, 7> fields{
        {{"{joint}", "the joint"},
         {"{place}", "the joint"},
         {"{motion}", "the slider"},
         {"{side}", "left"},
         {"{other side}", "right"},
         {"{degrees}", fmt::format("{:.0f}", movements.empty() ? 90 : std::abs(movements.front().degrees))},
         {"{limit}", std::to_string(lesson.limit)}}};
    for (const auto& [field, words] : fields) {
        for (std::size_t at = text.find(field); at != std::string::npos; at = text.find(field, at)) {
            text.replace(at, field.size(), words);
        }
    }
    return text;
}

std::vector<DueCard> cards_in_course(const std::vector<Pack>& packs,
                                     const std::vector<progress::LessonAnswer>& answers) {
    std::vector<DueCard> cards;
    for (const Pack& pack : packs) {
        for (const auto& lesson : pack.lessons) {
            if (std::ranges::none_of(answers, [&](const progress::LessonAnswer& answer) {
                    return answer.pack == lesson->pack && answer.lesson == lesson->id;
                })) {
                continue;
            }
            for (const ReflectionCard& card : lesson->cards) {
                cards.push_back({.lesson = lesson,
                                 .card = {card.id, plain_words(for_any_variant(card.question, *lesson)),
                                          for_any_variant(card.answer, *lesson)},
                                 .key = {lesson->pack, lesson->id, card.id}});
            }
        }
    }
    return cards;
}

} // namespace

std::vector<progress::Rating> DueCard::ratings() const {
    std::vector<progress::Rating> log;
    for (const PastAnswer& answer : answers) {
        if (answer.review && answer.review->rating) {
            log.push_back(*answer.review->rating);
        }
    }
    return log;
}

std::vector<DueCard> cards_of(progress::Store& store, const std::vector<Pack>& packs,
                              std::string_view learner, Time now) {
    auto in_lessons = using_store([&] { return progress::lesson_answers_of(store, learner); });
    for (progress::LessonAnswer& answer : in_lessons) {
        answer.reflection.question = plain_words(answer.reflection.question);
    }
    std::vector<DueCard> cards = cards_in_course(packs, in_lessons);
    for (const progress::Review& review : using_store([&] { return progress::reviews_of(store, learner); })) {
        card_for(cards, review.card, review.question)
            .answers.push_back({review.question, review.answer, review.answered, review});
    }
    // Each goes to the front of its card's answers, so the latest goes first.
    std::ranges::reverse(in_lessons);
    for (const progress::LessonAnswer& answer : in_lessons) {
        const auto& [question, text] = answer.reflection;
        auto& answers = card_for(cards, key_of(cards, answer), question).answers;
        answers.insert(answers.begin(), {question, text, answer.answered});
    }
    for (DueCard& card : cards) {
        card.schedule = progress::schedule_of(card.ratings(), now);
    }
    std::ranges::stable_sort(
        cards, {}, [](const DueCard& card) { return card.lesson ? card.schedule.due : Time::max(); });
    return cards;
}

std::vector<DueCard> cards_of(Course& course, Time now) {
    return cards_of(course.store(), course.packs(), course.learner(), now);
}

std::optional<Time> next_due(const std::vector<DueCard>& cards, Time now) {
    for (const DueCard& card : cards) {
        if (card.lesson && !card.is_due(now)) {
            return card.schedule.due;
        }
    }
    return std::nullopt;
}

} // namespace weightroom
