#include "app/screens/drills/drill_session.h"

#include "app/course.h"
#include "assets/characters/characters.h"
#include "engine/text.h"

namespace weightroom::drill {
namespace {

static_assert(std::tuple_size_v<decltype(check_orders(1))> == progress::check_rounds);

std::string human_source() {
    return std::string(builtin_prefix).append(name_of(Character::human));
}

std::vector<FaultKind> every_kind() {
    return {all_fault_kinds.begin(), all_fault_kinds.end()};
}

std::string stored_name(Label label) {
    return std::string(label ? name_of(*label) : "");
}

Dealt dealt_of(std::shared_ptr<const Subject> subject, std::string model, Round round) {
    auto for_views = std::make_shared<const Weights>(weights_for_views(*subject, round));
    return {std::move(subject), std::move(model), std::move(round), std::move(for_views)};
}

} // namespace

Label label_named(std::string_view stored) {
    return value_named(all_fault_kinds, stored);
}

void Dealer::start(std::string doing, std::function<Dealt(Task&)> deal) {
    clear();
    doing_ = std::move(doing);
    job_.emplace(std::move(deal));
}

void Dealer::clear() {
    job_.reset();
    trouble_.clear();
}

std::optional<Play> Dealer::take() {
    if (!job_ || !job_->ready()) {
        return std::nullopt;
    }
    std::optional<Play> play;
    try {
        play = Play{std::make_shared<const Dealt>(job_->take())};
    } catch (const Cancelled&) {
        // Everything stays as it was.
    } catch (const std::exception& error) {
        trouble_ = error.what();
    }
    job_.reset();
    return play;
}

void Session::refresh() {
    const std::string& learner = course_.learner();
    const auto answers = using_store([&] { return progress::drill_answers(course_.store(), learner); });
    scores_ = using_store([&] { return progress::check_scores(course_.store(), learner); });
    history_.clear();
    for (const progress::DrillAnswer& answer : answers) {
        if (!answer.check) {
            history_.push_back({label_named(answer.planted), label_named(answer.answered),
                                answer.confidence == progress::Confidence::guessing});
        }
    }
    // Each learner has rounds of their own, and none comes again after a restart.
    const auto last = answers.empty() ? 0 : answers.back().at.time_since_epoch().count();
    seed_ = static_cast<Seed>(std::hash<std::string>()(learner)) + static_cast<Seed>(last);
}

Session::SubjectSource Session::builtin(const std::string& source) const {
    return [source, known = source == human_source() ? human_ : nullptr](Task& task) {
        if (known) {
            return known;
        }
        Rig rig = make_character(builtin_character(source).value());
        return std::make_shared<const Subject>(make_subject(
            make_body(std::move(rig.mesh), std::move(rig.skeleton), task), std::move(rig.weights), task));
    };
}

std::function<Dealt(Task&)> Session::dealing(std::string model, SubjectSource source,
                                             std::vector<FaultKind> kinds) {
    return [model = std::move(model), source = std::move(source), kinds = std::move(kinds),
            history = history_, seed = seed_ + deals_++](Task& task) mutable {
        const auto subject = source(task);
        Dealt dealt = dealt_of(subject, model, next_round(*subject, history, kinds, seed, task));
        dealt.kinds = kinds;
        return dealt;
    };
}

std::function<Dealt(Task&)> Session::dealing(CheckPlace place) const {
    return [source = builtin(human_source()), place](Task& task) {
        const auto subject = source(task);
        return dealt_of(subject, name_of_source(human_source()),
                        check_round(*subject, place.first, place.second, task));
    };
}

std::optional<Play> Session::take_from(Dealer& dealer) {
    std::optional<Play> play = dealer.take();
    // The first drill and every round of a check are on the human.
    if (play && !human_ && &dealer != &opening_ && (&dealer != &next_drill_ || !latest_)) {
        human_ = play->dealt->subject;
    }
    return play;
}

Seat Session::drill() {
    if (auto first = take_from(opening_)) {
        drill_ = std::move(first);
        next_drill_.clear();
    } else if (!drill_) {
        drill_ = take_from(next_drill_);
    }
    latest_ = drill_ ? drill_->dealt : latest_;
    if (next_drill_.idle() && latest_) {
        next_drill_.start(
            "Preparing a round…",
            dealing(
                latest_->model, [subject = latest_->subject](Task&) { return subject; }, latest_->kinds));
    } else if (next_drill_.idle()) {
        next_drill_.start("Binding the human…",
                          dealing(name_of_source(human_source()), builtin(human_source()), every_kind()));
    }
    return {drill_ ? &*drill_ : nullptr, &next_drill_};
}

Seat Session::check() {
    const CheckPlace due{scores_.next.number, scores_.answered};
    if (!check_ || check_shown_ != due) {
        check_ = check_coming_ == due ? take_from(next_check_) : std::nullopt;
        check_shown_ = due;
    }
    const CheckPlace wanted{due.first, due.second + (check_ ? 1U : 0U)};
    if (wanted.second < progress::check_rounds && (wanted != check_coming_ || next_check_.idle())) {
        check_coming_ = wanted;
        next_check_.start("Preparing a round…", dealing(wanted));
    }
    return {check_ ? &*check_ : nullptr, &next_check_};
}

Seat Session::look_back(const progress::CheckScore& score, std::size_t index) {
    const CheckPlace wanted{score.sitting.number, index};
    if (wanted != past_place_ || (!past_ && looking_back_.idle())) {
        past_place_ = wanted;
        past_.reset();
        looking_back_.start("Setting the round up again…", dealing(wanted));
    }
    if (auto play = take_from(looking_back_)) {
        const progress::DrillAnswer& answer = score.answers.at(index);
        past_ = {play->dealt, std::make_optional(label_named(answer.answered)), true, answer.confidence};
    }
    return {past_ ? &*past_ : nullptr, &looking_back_};
}

void Session::store(const Play& play, progress::Confidence confidence,
                    std::optional<progress::CheckSitting> sitting) {
    const Order& order = play.dealt->round.order;
    const Label said = play.chosen.value();
    using_store([&] {
        progress::add_drill_answer(course_.store(), course_.learner(),
                                   {.at = progress::now(),
                                    .model = play.dealt->model,
                                    .seed = order.seed,
                                    .planted = stored_name(order.truth()),
                                    .strength = std::string(order.sound ? "" : name_of(order.strength)),
                                    .answered = stored_name(said),
                                    .right = is_right(order.truth(), said),
                                    .confidence = confidence,
                                    .taken = play.taken,
                                    .check = sitting});
    });
}

void Session::answer_drill(progress::Confidence confidence) {
    Play& play = drill_.value();
    store(play, confidence, std::nullopt);
    play.answered = true;
    play.confidence = confidence;
    refresh();
}

void Session::answer_check(progress::Confidence confidence) {
    store(check_.value(), confidence, scores_.next);
    refresh();
}

void Session::open_builtin(const std::string& source) {
    const std::string name = name_of_source(source);
    opening_.start(name, dealing(name, builtin(source), every_kind()));
}

void Session::open(const std::string& name, SandboxOpener opener) {
    const auto source = [opener = std::move(opener)](Task& task) {
        const Sandbox sandbox = opener(task).sandbox;
        if (!sandbox.why_not_bind().empty()) {
            throw InputError(std::string(sandbox.why_not_bind()));
        }
        return std::make_shared<const Subject>(
            make_subject(sandbox.bench().body(), sandbox.bench().weights(), task));
    };
    opening_.start(name, dealing(name, source, every_kind()));
}

} // namespace weightroom::drill
