#include <fmt/core.h>

#include <algorithm>

#include "app/rig_summary.h"
#include "app/screens/file_saver.h"
#include "app/screens/rigging/check_list.h"
#include "app/screens/rigging/rig_form.h"
#include "app/screens/rigging/rig_panels.h"
#include "engine/diagnose/viewpoint.h"
#include "engine/io/file.h"
#include "engine/io/model.h"
#include "exercises/rigging/posture.h"

namespace weightroom {
namespace {

class FinalPanel final : public RigPanel {
public:
    using RigPanel::RigPanel;

    void draw() override {
        if (lacks_skeleton(desk_)) {
            return;
        }
        const std::vector<FinalResult>& results = checker_.results();
        const auto check = [clips = file_clips(), limit = desk_.influence_limit()](const Workbench& bench,
                                                                                   Task& task) {
            return final_results(bench, clips, limit, task);
        };
        if (checker_.pursue({desk_.bench().shared_weights(), desk_.influence_limit()}, desk_.bench(),
                            check)) {
            open_the_next(results);
        }
        std::vector<CheckState> states(results.size());
        std::ranges::transform(results, states.begin(), &FinalResult::state);
        draw_tally(states, checker_.working(), checker_.trouble());
        for (const FinalResult& result : results) {
            const bool was_open = open_ == result.item;
            if (check_row("final." + std::string(name_of(result.item)), title_of(result.item), result.state,
                          was_open)) {
                open_ = was_open ? std::nullopt : std::optional(result.item);
                busy_for(0);
            }
            if (was_open) {
                draw_detail(result);
                keep_in_view(std::exchange(in_view_, open_) != open_);
            }
        }
        space(4);
        draw_summary();
    }

    void draw_dialogs(const std::filesystem::path& /*folder*/) override {
        note_.draw(desk_);
        if (const auto result = saver_.draw()) {
            desk_.say(result->words, result->saved ? Tone::success : Tone::refused);
        }
    }

private:
    std::size_t file_clips() const { return desk_.outfit() ? desk_.outfit()->model->clips.size() : 0; }
    std::string_view why_wait() const {
        return checker_.working() ? "One moment: the check is running." : while_working(desk_);
    }

    /// What is open stays so while it needs the rigger. A row that fails by their own answer does not.
    void open_the_next(std::span<const FinalResult> results) {
        const auto fails = [](const FinalResult& one) { return one.measured == CheckState::fails; };
        const auto asks = [](const FinalResult& one) { return one.state == CheckState::asks; };
        if (std::ranges::any_of(results, [&](const FinalResult& one) {
                return one.item == open_ && (fails(one) || asks(one));
            })) {
            return;
        }
        auto next = std::ranges::find_if(results, fails);
        next = next != results.end() ? next : std::ranges::find_if(results, asks);
        open_ = next != results.end() ? std::optional(next->item) : std::nullopt;
    }

    void show(const FinalResult& result) {
        constexpr float margin_share = 0.2F; // Of the model's size: enough to tell what part of it this is.
        const Body& body = desk_.body();
        std::vector<PointId> points = points_under(body.surface, result.vertices);
        if (points.empty()) {
            points = {nearest_position(body.surface.points, body.skeleton[result.joint.value_or(0)].head)};
        }
        const std::vector<Affine> matrices = posture_of(desk_.bench(), result.pose).matrices;
        desk_.state.playback.leave_clip();
        desk_.state.comparing = false;
        desk_.choose_joint(result.joint.value_or(desk_.state.joint));
        desk_.fly_to(result.pose,
                     camera_on(body.surface, posed_points(body.surface, desk_.bench().weights(), matrices),
                               points, margin_share * body.surface.extent));
        desk_.point_out(result.vertices);
    }

    void draw_detail(const FinalResult& result) {
        const Card card(colour::card, 8);
        paragraph(result.detail, {Font::small, colour::prose});
        if ((result.joint || !result.vertices.empty()) &&
            rig_button(desk_, {.name = "final.show",
                               .label = "Show me",
                               .icon = icon::play,
                               .tip = "Go there, in the pose that was measured",
                               .why_not = why_wait()})) {
            show(result);
        }
        if (question_of(result.item).empty() || result.state == CheckState::skipped) {
            return;
        }
        paragraph(question_of(result.item), {Font::small, colour::text});
        const auto& answers = desk_.rigging()->sign_off.answers;
        const auto given = answers.find(result.item);
        const std::array<std::string, 2> words{"Yes", "No"};
        if (const auto answer = segments({.name = "final.answer",
                                          .options = words,
                                          .chosen = given == answers.end()
                                                        ? std::nullopt
                                                        : std::optional<std::size_t>(given->second ? 0 : 1),
                                          .tip = "Look first. Your answer goes into the rig summary.",
                                          .why_not = why_wait()})) {
            desk_.send(action_of({rigging::Sign{result.item, *answer == 0}}));
        }
    }

    void draw_summary() {
        const SignOff& sign_off = desk_.rigging()->sign_off;
        rig_section("For the animator");
        if (note_box("final.notes", sign_off.notes, "Notes: how is it meant to be used?")) {
            note_.open("Notes for the animator", "Which controls move what, and what should they know first?",
                       sign_off.notes,
                       [](std::string text) { return RigAction{rigging::Sign{.notes = std::move(text)}}; });
        }
        if (note_box("final.limits", sign_off.limits, "Limits: what does it not do?")) {
            note_.open("The rig's limits", "Which poses break it, and what was left out?", sign_off.limits,
                       [](std::string text) { return RigAction{rigging::Sign{.limits = std::move(text)}}; });
        }
        if (!button({.name = "final.summary",
                     .label = "Save the rig summary…",
                     .icon = icon::export_file,
                     .width = room(),
                     .tip = "One page: the audit, the bones, the constraints, these tests, and your notes",
                     .why_not = why_wait()})) {
            return;
        }
        const std::string title = desk_.work().model_name().empty() ? "Rig" : desk_.work().model_name();
        saver_.start(
            {"Save the rig summary",
             {".html"},
             desk_.work().model_name().empty() ? "rig-summary.html"
                                               : std::filesystem::path(title).stem().string() + "-rig.html"},
            [title, bench = desk_.bench(), clips = file_clips(), limit = desk_.influence_limit()](
                const std::filesystem::path& file, Task& task) {
                const Armature armature = armature_of(bench);
                const Rigging& rigging = bench.rigging();
                replace_file(file, rig_summary_html(title,
                                                    {bench.body(), bench.weights(), armature, rigging.shapes,
                                                     rigging.takes, clips, rigging.sign_off, limit},
                                                    final_results(bench, clips, limit, task)));
                return fmt::format("The rig summary is in {}.", file.string());
            });
    }

    Checker<FinalResult> checker_;
    std::optional<FinalItem> open_;
    std::optional<FinalItem> in_view_;
    NoteDialog note_;
    FileSaver saver_{"summary"};
};

} // namespace

std::unique_ptr<RigPanel> final_panel(Desk& desk) {
    return std::make_unique<FinalPanel>(desk);
}

} // namespace weightroom
