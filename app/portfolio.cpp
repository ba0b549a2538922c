#include "app/portfolio.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "app/course.h"
#include "engine/io/file.h"
#include "engine/text.h"
#include "exercises/results.h"
#include "progress/drills.h"

namespace weightroom {
namespace {

using progress::AttemptSummary;
using progress::DrillAnswer;

/// Fewer answers than this say too little to draw a conclusion from.
constexpr int enough_answers = 3;
constexpr std::string_view sound_title = "Nothing wrong";

std::string counted_int(int count, std::string_view one, std::string_view many) {
    return counted(static_cast<std::size_t>(std::max(count, 0)), one, many);
}

const Lesson* lesson_of(const std::vector<Pack>& packs, const progress::AttemptHeader& header) {
    for (const Pack& pack : packs) {
        for (const auto& lesson : pack.lessons) {
            if (lesson->pack == header.pack && lesson->id == header.lesson) {
                return lesson.get();
            }
        }
    }
    return nullptr;
}

/// The lesson's criteria, and any that were met which it no longer has.
std::vector<PortfolioAttempt::Criterion> criteria_of(const AttemptSummary& attempt, const Lesson* lesson) {
    std::vector<Criterion> asked = lesson != nullptr ? lesson->criteria : std::vector<Criterion>{};
    const auto met = [&](Criterion criterion) {
        return attempt.met.contains(std::string(name_of(criterion)));
    };
    if (attempt.complete) { // One that the lesson has gained since was never asked of this attempt.
        std::erase_if(asked, [&](Criterion criterion) { return !met(criterion); });
    }
    for (const Criterion criterion : all_criteria) {
        if (met(criterion) && std::ranges::find(asked, criterion) == asked.end()) {
            asked.push_back(criterion);
        }
    }
    std::vector<PortfolioAttempt::Criterion> criteria;
    criteria.reserve(asked.size());
    for (const Criterion criterion : asked) {
        criteria.push_back({std::string(title_of(criterion)), met(criterion)});
    }
    return criteria;
}

/// A measure that found nothing in either picture is left out.
std::vector<Improvement> improvements_of(const Measure& before, const std::optional<Measure>& after) {
    std::vector<Improvement> list;
    const auto add = [&](const char* what, const char* meaning, int decimals, auto Measure::*field) {
        const auto was = static_cast<double>(before.*field);
        const auto is = static_cast<double>(after.value_or(before).*field);
        if (was > 0 || is > 0) {
            Improvement& entry =
                list.emplace_back(Improvement{what, meaning, fmt::format("{:.{}f}", was, decimals),
                                              after ? fmt::format("{:.{}f}", is, decimals) : ""});
            entry.better = is < was && entry.after != entry.before;
        }
    };
    add("Faulty vertices", "How many show a fault in the pose of the pictures", 0, &Measure::faulty_vertices);
    if (before.faulty_at_worst != before.faulty_vertices ||
        (after && after->faulty_at_worst != after->faulty_vertices)) {
        add("In the worst pose", "How many vertices show a fault in the lesson's hardest movement", 0,
            &Measure::faulty_at_worst);
    }
    add("Peak strain",
        "How far the pose shears the worst of that skin, in lengths of an edge. Skin that moves as one piece "
        "has 0",
        1, &Measure::peak_strain);
    return list;
}

std::string effort_of(const AttemptResults& results) {
    std::string words;
    if (results.tries > 0) {
        words = fmt::format("{} at spotting, {} · ", counted_int(results.tries, "try", "tries"),
                            counted_int(results.misses, "miss", "misses"));
    }
    if (results.wrong_choices > 0) {
        words += counted_int(results.wrong_choices, "wrong choice", "wrong choices") + " · ";
    }
    return words + (results.hints > 0 ? counted_int(results.hints, "hint", "hints") : "No hints");
}

PortfolioAttempt entry_of(progress::Store& store, const AttemptSummary& attempt, const Lesson* lesson,
                          int number) {
    const progress::AttemptHeader& header = attempt.header;
    PortfolioAttempt entry{.id = attempt.position.attempt,
                           .title = lesson != nullptr ? lesson->title : header.lesson,
                           .detail = fmt::format("Attempt {} · {}{}{}", number, date_in_words(header.started),
                                                 header.model_name.empty() ? "" : " · ", header.model_name),
                           .complete = attempt.complete,
                           .scripted = header.scripted,
                           .criteria = criteria_of(attempt, lesson),
                           .effort = "Its measurements cannot be read.",
                           .reflections = attempt.reflections,
                           .pictures = progress::pictures_of(store, attempt.position.attempt)};
    entry.shown = captioned(entry.pictures, lesson);
    for (progress::Reflection& reflection : entry.reflections) {
        reflection.question = plain_words(reflection.question);
    }
    if (const auto results = results_in(progress::state_of(store, entry.id))) {
        entry.with_help = results->with_help;
        entry.deliberate = results->deliberate;
        entry.effort = effort_of(*results);
        if (results->before) {
            entry.improvements = improvements_of(*results->before, results->after);
        }
    }
    return entry;
}

void drop_empty_rows(Chart& chart) {
    std::erase_if(chart.rows, [](const Chart::Row& row) {
        return std::ranges::all_of(row.bars, [](Tally bar) { return bar.total == 0; });
    });
}

Tally sum_of(const Chart::Row& row) {
    Tally sum;
    for (const Tally bar : row.bars) {
        sum = {sum.right + bar.right, sum.total + bar.total};
    }
    return sum;
}

std::string kinds_reading(const Chart& chart) {
    if (chart.rows.empty()) {
        return "Nothing to count yet. Each drill round and each spot in a lesson adds to this.";
    }
    const Chart::Row* weakest = nullptr;
    for (const Chart::Row& row : chart.rows) {
        const Tally sum = sum_of(row);
        if (sum.total >= enough_answers &&
            sum.share() < (weakest != nullptr ? sum_of(*weakest).share() : 1)) {
            weakest = &row;
        }
    }
    return (weakest != nullptr
                ? fmt::format("Weakest so far: {}. ",
                              weakest->label == sound_title ? "seeing that nothing is wrong" : weakest->label)
                : "") +
           "A drill counts under the fault that was there, and a lesson's spot under the name that was "
           "given.";
}

Chart kinds_chart(progress::Store& store, const std::vector<AttemptSummary>& attempts,
                  const std::vector<DrillAnswer>& drills) {
    Chart chart{.title = "Accuracy by kind of fault", .series = {"Drills", "Lessons"}};
    for (const FaultKind kind : all_fault_kinds) {
        chart.rows.push_back({std::string(title_of(kind)), std::vector<Tally>(2)});
    }
    chart.rows.push_back({std::string(sound_title), std::vector<Tally>(2)});
    for (const DrillAnswer& drill : drills) {
        if (const auto kind = value_named(all_fault_kinds, drill.planted); kind || drill.planted.empty()) {
            (kind ? chart.rows[static_cast<std::size_t>(*kind)] : chart.rows.back())
                .bars[0]
                .count(drill.right);
        }
    }
    for (const AttemptSummary& attempt : attempts) {
        if (attempt.header.scripted) {
            continue; // A script's clicks say nothing of the learner's eye.
        }
        for (const auto& spot : progress::actions_named(store, attempt.position.attempt, "spot")) {
            const bool right = spot.outcome == name_of(Tone::success);
            if (const auto kind = kind_named_in(spot.json);
                kind && (right || spot.outcome == name_of(Tone::miss))) {
                chart.rows[static_cast<std::size_t>(*kind)].bars[1].count(right);
            }
        }
    }
    drop_empty_rows(chart);
    chart.reading = kinds_reading(chart);
    return chart;
}

Chart confidence_chart(const std::vector<DrillAnswer>& drills, const std::vector<progress::Review>& reviews) {
    Chart chart{.title = "Confidence against results", .series = {"Drills", "Reviews"}};
    for (const progress::Confidence confidence : progress::all_confidences) {
        Chart::Row& row =
            chart.rows.emplace_back(Chart::Row{std::string(title_of(confidence)), std::vector<Tally>(2)});
        for (const DrillAnswer& drill : drills) {
            if (drill.confidence == confidence) {
                row.bars[0].count(drill.right);
            }
        }
        for (const progress::Review& review : reviews) {
            if (review.confidence == confidence && review.rating) {
                row.bars[1].count(review.rating->grade != progress::Grade::again && !review.answer.empty());
            }
        }
    }
    const Tally certain = sum_of(chart.rows.back());
    drop_empty_rows(chart);
    chart.reading =
        chart.rows.empty()
            ? "Nothing to count yet. Drills and reviews ask how sure you are before they show the answer."
            : (certain.total >= enough_answers
                   ? fmt::format("Right {} times in {} when certain. ", certain.right, certain.total)
                   : "") +
                  "An answer in a review is right unless it was rated Again.";
    return chart;
}

Chart checks_chart(const progress::CheckScores& checks) {
    Chart chart{.title = "The check, before and after the course", .series = {"Rounds right"}};
    for (const auto& [label, score] :
         {std::pair("Before", &checks.before), std::pair("After", &checks.after)}) {
        if (*score) {
            chart.rows.push_back({label, {{(*score)->right, progress::check_rounds}}});
        }
    }
    const int gain = checks.gain().value_or(0);
    chart.reading =
        !checks.before ? "Not taken yet. The ten-round check is in Drills: take it now, and again at the end."
        : !checks.after ? "The second check, after the course, will show the gain."
        : gain == 0     ? "The same score both times."
                        : fmt::format("{} of {} in {}.", gain > 0 ? "A gain" : "A loss",
                                      counted_int(std::abs(gain), "round", "rounds"), progress::check_rounds);
    return chart;
}

Portfolio read_portfolio(progress::Store& store, const std::vector<Pack>& packs, std::string_view learner,
                         progress::Time now, Task& task) {
    const std::vector<AttemptSummary> attempts = store.attempts(std::string(learner));
    const std::vector<DrillAnswer> drills = progress::drill_answers(store, learner);
    const std::vector<progress::Review> reviews = progress::reviews_of(store, learner);
    Portfolio portfolio{.learner = std::string(learner),
                        .made = now,
                        .kinds = kinds_chart(store, attempts, drills),
                        .confidence = confidence_chart(drills, reviews),
                        .checks = checks_chart(progress::check_scores(store, learner)),
                        .cards = cards_of(store, packs, learner, now)};
    std::map<std::pair<std::string, std::string>, int> so_far;
    std::set<const Lesson*> complete;
    for (const AttemptSummary& attempt : attempts) {
        task.report(static_cast<float>(portfolio.attempts.size()) / static_cast<float>(attempts.size()));
        const Lesson* lesson = lesson_of(packs, attempt.header);
        portfolio.attempts.push_back(
            entry_of(store, attempt, lesson, ++so_far[{attempt.header.pack, attempt.header.lesson}]));
        if (lesson != nullptr && attempt.first_complete) {
            complete.insert(lesson);
        }
    }
    std::ranges::reverse(portfolio.attempts);

    std::size_t lessons = 0;
    for (const Pack& pack : packs) {
        lessons += pack.lessons.size();
    }
    const auto headline = [](std::size_t count, const char* one, const char* many) {
        return Headline{std::to_string(count), count == 1 ? one : many};
    };
    portfolio.headlines = {{fmt::format("{} of {}", complete.size(), lessons), "lessons complete"},
                           headline(attempts.size(), "attempt", "attempts"),
                           headline(drills.size(), "drill round", "drill rounds"),
                           headline(reviews.size(), "review", "reviews")};
    return portfolio;
}

} // namespace

std::string Tally::in_words() const {
    return fmt::format("{}% · {} of {}", std::lround(100 * share()), right, total);
}

Portfolio portfolio_of(progress::Store& store, const std::vector<Pack>& packs, std::string_view learner,
                       progress::Time now, Task& task) {
    return using_store([&] { return read_portfolio(store, packs, learner, now, task); });
}

std::vector<CaptionedPicture> captioned(const progress::AttemptPictures& pictures, const Lesson* lesson) {
    std::vector<CaptionedPicture> list;
    if (pictures.before) {
        const bool one_of_two = pictures.after || (lesson != nullptr && lesson->has(Step::prove));
        list.push_back({*pictures.before, std::string(one_of_two ? "Before" : "In the lesson") +
                                              (pictures.before->redrawn ? ", drawn again" : "")});
    }
    if (pictures.after) {
        list.push_back({*pictures.after, "After"});
    }
    return list;
}

std::string circumstances_of(const PastAnswer& answer) {
    std::string how = answer.review ? std::string(title_of(answer.review->confidence)) : "In the lesson";
    if (answer.review && answer.review->rating) {
        how += fmt::format(", rated {}", title_of(answer.review->rating->grade));
    }
    return fmt::format("{} · {}", date_in_words(answer.at), how);
}

void export_portfolio(Course& course, std::string_view learner, const std::filesystem::path& html) {
    Task task;
    const Portfolio portfolio = portfolio_of(course.store(), course.packs(), learner, progress::now(), task);
    replace_file(html, portfolio_page(portfolio, course.store(), task));
}

} // namespace weightroom
