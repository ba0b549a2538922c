#include "app/grading.h"

#include <doctest/doctest.h>
#include <zip.h>

#include <set>

#include "app/course.h"
#include "exercises/dealing.h"
#include "exercises/results.h"
#include "tests/progress/attempts.h"
#include "tests/support/files.h"

namespace weightroom {
namespace {

using progress::HandIn;
using FlagKinds = std::set<FlagKind>;

/// The hand-in of one attempt, made as the window makes it. `plan` turns the solution into what is done.
template <typename Plan>
HandIn hand_in_after(std::string_view lesson, Seed seed, const std::optional<std::filesystem::path>& model,
                     const Plan& plan, std::size_t actions_a_sitting = 1000) {
    const test::TempDir folder;
    Task task;
    const auto course = open_course({.store = folder / "p.db", .learner = "Ada"});
    auto session = course->open(course->fresh(lesson, seed, model)(task));
    std::size_t taken = 0;
    const std::vector<Action> solution = solution_of(session->attempt(), task);
    for (const Action& action : plan(solution)) {
        if (++taken % actions_a_sitting == 0) {
            session = course->open(course->latest(lesson).value()(task));
        }
        session->commit(decide(session->attempt(), action, task), test::placeholder_picture);
    }
    return progress::hand_in_of(course->store(), "Ada");
}

/// Bind, sweep, picture, spot, paint, smooth, limit, normalise, picture, answer.
const HandIn& solved_finger() {
    static const HandIn hand_in = hand_in_after("finger", 0, {}, std::identity());
    return hand_in;
}

HandIn finger_until(std::size_t actions) {
    HandIn hand_in = solved_finger();
    hand_in.work[0].entries.resize(actions);
    hand_in.exported -= std::chrono::hours(1);
    return hand_in;
}

HandIn begun_later(HandIn hand_in, int seconds) {
    hand_in.work[0].header.started += std::chrono::seconds(seconds);
    return hand_in;
}

HandIn sent_by(HandIn hand_in, const std::string& name, const std::string& id = "") {
    hand_in.sender = {name, id, "", "key of " + name + id};
    return hand_in;
}

/// An instructor's folder of hand-ins, and their copy of the pack, cut down to one lesson.
struct Grader {
    test::TempDir folder;
    std::vector<Pack> packs = packs_in({});
    std::shared_ptr<Lesson> lesson;
    int files = 0;

    explicit Grader(std::string_view id = "finger")
        : lesson(std::make_shared<Lesson>(*find_lesson(packs, id))) {
        packs.front().lessons = {lesson};
    }
    Grader& add(const HandIn& hand_in) {
        test::write_text(folder / (std::to_string(++files) + ".weightroom"),
                         progress::packed_hand_in(hand_in));
        return *this;
    }
    GradedClass grade() {
        Task task;
        return grade_hand_ins(std::array{folder.path()}, packs, task);
    }
    GradedAttempt only_attempt() { return grade().students.at(0).lessons.at(0).attempts.at(0); }
};

FlagKinds flags_on(const GradedAttempt& attempt) {
    FlagKinds kinds;
    for (const GradeFlag& flag : attempt.flags) {
        kinds.insert(flag.kind);
    }
    return kinds;
}

void write_zip_of(const std::filesystem::path& file, const std::map<std::string, std::string>& members) {
    zip_t* zip = zip_open(file.c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : members) {
        zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0),
                     ZIP_FL_ENC_UTF_8);
    }
    REQUIRE(zip_close(zip) == 0);
}

} // namespace

TEST_CASE("an honest attempt gets its marks and no flag, and can be stepped through") {
    Grader grader;
    const GradedAttempt attempt = grader.add(solved_finger()).only_attempt();
    CHECK(attempt.mark == 10);
    CHECK(attempt.judged.complete);
    CHECK(attempt.stored == attempt.judged.met);
    CHECK(attempt.flags.empty());
    CHECK(attempt.reflections == std::vector{*solved_finger().work[0].entries.back().reflection});

    Task task;
    const ReplayedAttempt replayed = replay_attempt(attempt, grader.lesson, task);
    REQUIRE(replayed.steps.size() == 10);
    CHECK_FALSE(replayed.fresh.record().bound);
    CHECK(replayed.steps[2].pictures.at(0).role == "before");
    CHECK_FALSE(replayed.steps[8].after.complete());
    CHECK(save_state(replayed.steps[9].after) == solved_finger().work[0].state);

    test::write_text(attempt.place.file, progress::packed_hand_in(finger_until(3)));
    CHECK_THROWS_WITH_AS(replay_attempt(attempt, grader.lesson, task), doctest::Contains("has changed"),
                         InputError);
}

TEST_CASE("honest work gets no flag through hints, undo, refusals and restarts") {
    const auto dithering = [](const std::vector<Action>& solution) {
        std::vector<Action> actions{action::Undo{}, action::Bind{}, action::Hint{}};
        for (const Action& action : std::span(solution).subspan(1)) {
            actions.push_back(action);
            if (is_one_of<action::Stroke, action::SetWeight, action::MoveJoint, action::Prompt,
                          action::Limit>(action)) {
                actions.insert(actions.end(), {action::Undo{}, action::Redo{}});
            }
        }
        return actions;
    };
    // One that mends, and one of goals and questions.
    for (const std::string id : {"finger", "what-is-a-weight"}) {
        CAPTURE(id);
        Grader grader(id);
        const HandIn hand_in = hand_in_after(id, dealt_seed(*grader.lesson, 1), {}, dithering, 6);
        const GradedAttempt attempt = grader.add(hand_in).only_attempt();
        CHECK(attempt.mark == 10);
        CHECK(attempt.flags.empty());
        CHECK(attempt.judged.hints == results_in(hand_in.work[0].state).value().hints);
    }
}

TEST_CASE("hints cost what the pack says, and each spot is set against the fault that was there") {
    Grader grader;
    grader.packs[0].marking.hint_cost = 0.1F;
    grader.lesson->marks = 20;
    grader.add(hand_in_after("finger", 0, {}, [](std::vector<Action> actions) {
        const Vec3 band = std::get<action::Spot>(actions[3]).at;
        actions.resize(4);
        actions.insert(actions.begin() + 3, {action::Hint{}, action::Spot{band, FaultKind::bleed},
                                             action::Spot{{0, 0.02F, 0.02F}, FaultKind::bleed}});
        return actions;
    }));
    const GradedAttempt attempt = grader.only_attempt();
    CHECK(attempt.mark == 8); // Two of four criteria, less a tenth.
    CHECK(attempt.flags.empty());
    REQUIRE(attempt.spots.size() == 3);
    const auto told = [](const SpotTaken& spot) { return std::tuple(spot.named, spot.actual, spot.right); };
    CHECK(told(attempt.spots[0]) == told({FaultKind::bleed, FaultKind::unweighted, false}));
    CHECK(told(attempt.spots[1]) == told({FaultKind::bleed, std::nullopt, false}));
    CHECK(told(attempt.spots[2]) == told({FaultKind::unweighted, FaultKind::unweighted, true}));
    for (const auto& [kind, discovery] : {FaultMet{FaultKind::unweighted, Discovery::spotted},
                                          FaultMet{FaultKind::pinch, Discovery::hidden}}) {
        const auto met = std::ranges::find(attempt.faults, kind, &FaultMet::kind);
        CHECK((met != attempt.faults.end() && met->discovery == discovery));
    }
}

TEST_CASE("stored marks, weights and characters earn nothing, and are flagged when they disagree") {
    Grader grader;
    HandIn forged = solved_finger();
    SUBCASE("a record that says complete") {
        forged = finger_until(4);
        forged.work[0].state = solved_finger().work[0].state;
        forged.work[0].entries.back().action.complete = true;
        const GradedAttempt attempt = grader.add(forged).only_attempt();
        CHECK(attempt.mark == 5);
        CHECK(flags_on(attempt) == FlagKinds{FlagKind::marks_disagree});
    }
    SUBCASE("mended weights under Actions that mend nothing") {
        forged.work[0].entries[4].action.json = R"({"do": "normalize"})";
        const GradedAttempt attempt = grader.add(forged).only_attempt();
        CHECK(attempt.mark == 7.5);
        CHECK(flags_on(attempt) == FlagKinds{FlagKind::marks_disagree, FlagKind::checkpoints_differ});
    }
    SUBCASE("other starting weights, and no character at all") {
        forged.work[0].entries[0].checkpoint->weights = forged.work[0].entries[5].checkpoint->weights;
        forged.models[0] = {0};
        const GradedAttempt attempt = grader.add(forged).only_attempt();
        CHECK(attempt.mark == 10);
        CHECK(flags_on(attempt) == FlagKinds{FlagKind::checkpoints_differ});
    }
    SUBCASE("a script") {
        forged.work[0].header.scripted = true;
        CHECK(flags_on(grader.add(forged).only_attempt()) == FlagKinds{FlagKind::scripted});
    }
}

TEST_CASE("work from another version is reported as just that, and its stored edits are judged if need be") {
    Grader grader;
    HandIn older = solved_finger();
    older.work[0].header.judge_version = judge_version - 1;
    older.work[0].entries[4].action.json = R"({"do": "normalize"})"; // As if the tool had changed since.
    SUBCASE("edits that pass") {
        const GradedAttempt attempt = grader.add(older).only_attempt();
        CHECK(attempt.mark == 10);
        CHECK(attempt.by_checkpoints);
        CHECK(flags_on(attempt) == FlagKinds{FlagKind::version});
    }
    SUBCASE("edits that do not") {
        older.work[0].entries[4].checkpoint.reset();
        older.work[0].entries[5].checkpoint.reset();
        older.work[0].entries[6].checkpoint.reset();
        older.work[0].entries[7].checkpoint.reset();
        const GradedAttempt attempt = grader.add(older).only_attempt();
        CHECK(attempt.mark == 7.5);
        CHECK(flags_on(attempt) == FlagKinds{FlagKind::version});
    }
    CHECK_FALSE(casts_doubt(FlagKind::version));
}

TEST_CASE("a transfer is judged by its stored weights, where the lesson has that tool") {
    Grader grader;
    HandIn transferred = solved_finger();
    transferred.work[0].entries[4].action.json = R"({"do": "transfer", "from": "hand.glb"})";
    CHECK(grader.add(transferred).only_attempt().mark == 7.5);
    grader.lesson->tools.push_back(Tool::select);
    const GradedAttempt attempt = grader.only_attempt();
    CHECK(attempt.mark == 10);
    CHECK(flags_on(attempt) == FlagKinds{FlagKind::taken_on_trust});
}

TEST_CASE("an attempt on a student's own model is judged on the model in the hand-in") {
    Grader grader("own-model");
    const test::TempDir folder;
    HandIn hand_in = hand_in_after("own-model", 0, test::write_patchy_tube(folder), std::identity());
    grader.add(hand_in);
    hand_in.models[0] = {0};
    const GradedClass graded = grader.add(begun_later(sent_by(hand_in, "Bo"), 1)).grade();
    CHECK(graded.students[0].lessons[0].mark() == 10);
    CHECK(graded.students[0].lessons[0].attempts[0].flags.empty());
    CHECK_FALSE(graded.students[1].lessons[0].mark());
    CHECK(flags_on(graded.students[1].lessons[0].attempts[0]) == FlagKinds{FlagKind::unjudged});
}

TEST_CASE("identical Actions are flagged between students, unless honest ones would match") {
    Grader grader;
    HandIn reworded = begun_later(sent_by(solved_finger(), "Bo"), 1);
    reworded.work[0].entries.back().action.json = R"({"do": "reflect", "text": "My very own words."})";
    grader.add(solved_finger()).add(reworded);
    grader.add(begun_later(sent_by(finger_until(4), "Cy"), 2))
        .add(begun_later(sent_by(finger_until(4), "Di"), 3));
    grader.add(sent_by(finger_until(2), "Ed")); // Ada's very attempt, under another name.
    std::string flagged;
    for (const GradedStudent& student : grader.grade().students) {
        flagged += flags_on(student.lessons[0].attempts[0]).contains(FlagKind::identical_actions)
                       ? student.who.name
                       : "-";
    }
    CHECK(flagged == "AdaBo--Ed");
}

TEST_CASE("one student's hand-ins are merged, namesakes are not, and the pack says which attempt counts") {
    Grader grader;
    HandIn both = finger_until(4);
    both.exported += std::chrono::hours(2);
    both.work.push_back(begun_later(finger_until(3), 60).work[0]);
    both.work.push_back(begun_later(finger_until(1), 120).work[0]); // Opened, bound and left.
    both.work.push_back(begun_later(finger_until(1), 180).work[0]);
    both.work.back().header.lesson = "gone";
    grader.add(finger_until(4)).add(solved_finger()).add(both).add(begun_later(finger_until(4), -60));
    grader.add(begun_later(sent_by(finger_until(1), "Ada", "999"), 5));

    const GradedClass graded = grader.grade();
    CHECK(graded.hand_ins == 5);
    REQUIRE(graded.students.size() == 2);
    const GradedStudent& ada = graded.students[0];
    CHECK(ada.files.size() == 4);
    CHECK(ada.notes.size() == 2);
    std::vector<MarkedTry> tries;
    std::vector<double> marks;
    for (const GradedAttempt& attempt : ada.lessons[0].attempts) {
        tries.push_back({attempt.mark, attempt.judged.begun});
        marks.push_back(attempt.mark);
    }
    CHECK(marks == std::vector{5.0, 10.0, 2.5, 0.0});
    CHECK(ada.lessons[0].mark() == 10);
    CHECK(counted_try(tries, Marking::Counts::first) == 0U);
    CHECK(counted_try(tries, Marking::Counts::latest) == 2U);
}

TEST_CASE("a student is known in any script and letter case, and another name of theirs is pointed out") {
    Grader grader;
    HandIn hand_in = finger_until(1);
    for (const progress::Sender& sender : std::vector<progress::Sender>{{"ЖАННА", "7", "", "at home"},
                                                                        {"Жанна", "7", "", "in the lab"},
                                                                        {"李明", "8", "", "one key"},
                                                                        {"Ming", "8", "", "one key"}}) {
        hand_in.sender = sender;
        hand_in.exported += std::chrono::seconds(1);
        grader.add(hand_in);
    }
    const GradedClass graded = grader.grade();
    REQUIRE(graded.students.size() == 2);
    CHECK(graded.students[0].notes.at(0).starts_with("They also handed in as 李明."));
    CHECK(graded.students[1].who.name == "Жанна");
    CHECK(graded.students[1].notes.empty());
}

TEST_CASE("a variant that was not dealt to the student is flagged, and the worked example's earns nothing") {
    Grader grader;
    grader.packs[0].marking.personal_variants = true;
    HandIn hand_in = sent_by(finger_until(3), "Ada", "1234");
    hand_in.work[0].header.seed = first_seed(grader.packs[0], *grader.lesson, "1234", "Ada");
    hand_in.work[0].entries[0].checkpoint.reset();
    grader.add(hand_in).add(begun_later(sent_by(hand_in, "Bo", "5678"), 1));
    const GradedClass graded = grader.grade();
    CHECK_FALSE(flags_on(graded.students[0].lessons[0].attempts[0]).contains(FlagKind::wrong_variant));
    CHECK(flags_on(graded.students[1].lessons[0].attempts[0]).contains(FlagKind::wrong_variant));

    Grader other;
    other.lesson->variants[0].example = true;
    CHECK_FALSE(other.add(finger_until(3)).grade().students[0].lessons[0].mark());
}

TEST_CASE("folders and zips are searched, a damaged hand-in is named, and the rest are graded") {
    Grader grader;
    const auto packed = [](const std::string& name) {
        return progress::packed_hand_in(sent_by(finger_until(3), name));
    };
    const test::TempDir aside;
    write_zip_of(aside / "own.zip", {{"Cy.weightroom", packed("Cy")}});
    write_zip_of(grader.folder / "submissions.ZIP",
                 {{"Ada_12_assignsubmission_file/Ada.WEIGHTROOM", packed("Ada")},
                  {"__MACOSX/._Ada.weightroom", "litter"},
                  {"../Bo.weightroom", packed("Bo")},
                  {"cy_34_56_own.zip", test::read_text(aside / "own.zip")},
                  {"Di.weightroom", packed("Di").substr(0, 500)},
                  {"Ed.html", "a portfolio"}});
    test::write_text(grader.folder / "broken.zip", "PK");
    std::vector<std::size_t> counts;
    Task task;
    const GradedClass graded =
        grade_hand_ins(std::array{grader.folder.path(), grader.folder / "submissions.ZIP"}, grader.packs,
                       task, [&](std::size_t done, std::size_t /*of*/) { counts.push_back(done); });
    CHECK(counts == std::vector<std::size_t>{1, 2, 3, 4});
    REQUIRE(graded.students.size() == 3);
    CHECK(graded.students[2].lessons[0].mark() == 2.5);
    REQUIRE(graded.damaged.size() == 2);
    CHECK(graded.damaged[0].file.ends_with("broken.zip"));
    CHECK(graded.damaged[1].cause.find("submissions.ZIP: Di.weightroom is cut short") != std::string::npos);
    CHECK(graded.passed_over == std::vector{(grader.folder / "submissions.ZIP: Ed.html").string()});

    task.cancel();
    CHECK_THROWS_AS(grade_hand_ins(std::array{grader.folder.path()}, grader.packs, task), Cancelled);
}

} // namespace weightroom
