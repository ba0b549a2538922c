#include <algorithm>

#include "app/cli/report.h"
#include "app/screens/file_saver.h"
#include "app/screens/sandbox/examiner.h"
#include "app/screens/sandbox/finding_list.h"
#include "app/screens/sandbox/page.h"
#include "app/screens/sandbox/planting_form.h"
#include "engine/io/file.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// As the page of `diagnose --report`. The findings are those of the desk's present weights.
void save_report(FileSaver& saver, const SandboxDesk& desk, const std::vector<Finding>& findings) {
    const std::string name = desk.work().model_name();
    // The report draws in an OpenGL context of its own, so it needs a thread that has none.
    saver.start(
        {"Save the report", {".html"}, std::filesystem::path(name).stem().string() + "-diagnosis.html"},
        [sandbox = desk.sandbox(), name, limit = desk.influence_limit(), findings](
            const std::filesystem::path& file, Task& task) {
            cli::Diagnosis diagnosis{name, sandbox.model(), limit, sandbox.bench().body(), findings};
            diagnosis.model.rig.weights = sandbox.bench().weights();
            const std::string page = cli::report_page(diagnosis);
            task.report(1);
            replace_file(file, page);
            return "Saved the report as " + file.string() + ".";
        });
}

constexpr float status_units = 32;
constexpr float foot_units = 30;
constexpr float link_units = 24;

void draw_all_clear(const Model& model) {
    const Card card(faded(colour::good, 0.11F), 10);
    const std::size_t clips = model.clips.size();
    icon_paragraph(icon::done, colour::good,
                   "These weights hold up. Every joint was turned through its ranges" +
                       (clips == 0 ? "." : ", and " + counted(clips, "clip was", "clips were") + " played."),
                   {Font::small, colour::text});
}

class DiagnosePage final : public Page {
public:
    std::string title() const override { return "Diagnose"; }

    void draw(SandboxDesk& desk, Rect rect) override {
        const bool bare = std::ranges::all_of(desk.bench().weights(), &Influences::empty);
        if (bare || !desk.why_not_edit().empty()) {
            const Panel panel("nothing to diagnose", rect, {px(metric::padding), px(8)});
            paragraph(desk.why_not_edit().empty()
                          ? "There are no weights to diagnose yet. Bind the model first."
                          : desk.why_not_edit(),
                      {Font::body, colour::muted});
            return;
        }
        if (planting_.has_just_planted(desk)) { // A list that came by itself would spoil the hunt.
            examiner_.pause("The findings are hidden while you hunt. Diagnose when you want the answer.");
            desk.clear_marks();
            planting_.open = false;
        }
        if (examiner_.pursue(desk.sandbox(), desk.influence_limit())) {
            list_.follow(desk, *examiner_.findings());
        }
        if (planting_.open) {
            planting_.draw(desk, rect.cut_bottom(px(PlantingForm::height_units)));
        }
        if (const auto result = saver_.draw()) {
            desk.say(result->words, result->saved ? Tone::success : Tone::refused);
        }
        draw_foot(desk, rect.cut_bottom(px(foot_units)));
        if (!examiner_.why_paused().empty()) {
            draw_paused(rect);
            return;
        }
        draw_status(rect.cut_top(px(status_units)));
        const Panel panel("findings", rect, {px(metric::padding), 0});
        if (const auto* findings = examiner_.findings()) {
            if (!examiner_.share() &&
                std::ranges::count(*findings, Severity::fault, &Finding::severity) == 0) {
                draw_all_clear(desk.sandbox().model());
            }
            list_.draw(desk, *findings);
        }
    }

private:
    void draw_status(Rect rect) {
        const Panel panel("diagnosis", rect, {px(metric::padding), px(2)}, false);
        const auto share = examiner_.share();
        if (!share) {
            draw_text(claim(0, px(link_units)), tally_of(*examiner_.findings()), {Font::strong});
            return;
        }
        const Button cancel{.name = "diagnose.cancel",
                            .label = "Cancel",
                            .look = Look::link,
                            .height_units = link_units,
                            .tip = "Stop the diagnosis"};
        Rect row = claim(room() - width_of(cancel) - px(metric::gap), px(link_units));
        draw_text(row.cut_left(px(96)), "Diagnosing…", {Font::small, colour::muted});
        progress_bar(row.inset(0, (row.height() - px(5)) / 2), *share);
        ImGui::SameLine();
        if (button(cancel)) {
            examiner_.pause("The diagnosis was cancelled.");
        }
    }

    void draw_paused(Rect rect) {
        const Panel panel("paused", rect, {px(metric::padding), px(8)});
        paragraph(examiner_.why_paused());
        if (button({.name = "diagnose",
                    .label = "Diagnose",
                    .icon = icon::search,
                    .width = room(),
                    .tip = "Pose every joint, and list what is wrong"})) {
            examiner_.resume();
            busy_for(0);
        }
    }

    void draw_foot(const SandboxDesk& desk, Rect rect) {
        const Panel panel("practice", rect, {px(metric::padding) - px(7), px(4)}, false);
        if (button({.name = "plant.open",
                    .label = "Plant a fault",
                    .icon = icon::plant,
                    .look = Look::link,
                    .height_units = link_units,
                    .on = planting_.open,
                    .tip = "Put a fault into the weights, to practise finding and mending it"})) {
            planting_.open = !planting_.open;
        }
        const Button report{.name = "report",
                            .label = "Save report…",
                            .look = Look::link,
                            .height_units = link_units,
                            .tip = "One HTML file, with pictures of each finding",
                            .why_not = examiner_.findings() && !examiner_.share()
                                           ? ""
                                           : "There is no finished diagnosis of these weights."};
        ImGui::SameLine(0, 0);
        claim(std::max(1.0F, room() - width_of(report)), px(link_units));
        ImGui::SameLine(0, 0);
        if (button(report)) {
            save_report(saver_, desk, *examiner_.findings());
        }
    }

    Examiner examiner_;
    FindingList list_;
    FileSaver saver_{"report"};
    PlantingForm planting_;
};

} // namespace

std::unique_ptr<Page> diagnose_page() {
    return std::make_unique<DiagnosePage>();
}

} // namespace weightroom
