#include "app/screens/sandbox/exporter.h"

#include <fmt/core.h>

#include "engine/io/file.h"
#include "engine/text.h"

namespace weightroom {

namespace fs = std::filesystem;

void Exporter::start(const SandboxDesk& desk, const fs::path& folder) {
    const fs::path original = desk.work().model_name();
    FilePurpose purpose{"Export the model", {".glb", ".gltf"}};
    if (lower_case_extension(original) == ".vrm") {
        purpose.extensions.insert(purpose.extensions.begin(), ".vrm");
    }
    // Not the file's own name, which one Enter too many would replace.
    purpose.new_name = original.stem().string() + "-skinned" + purpose.extensions.front();
    chooser_.emplace(std::move(purpose), folder);
    phase_ = Phase::choosing;
}

std::optional<fs::path> Exporter::draw(const SandboxDesk& desk) {
    switch (phase_) {
        case Phase::choosing:
            draw_chooser(desk);
            break;
        case Phase::writing:
            follow_writing();
            return phase_ == Phase::done ? std::optional(file_) : std::nullopt;
        case Phase::done:
            draw_report(desk);
            break;
        case Phase::failed:
            draw_failure();
            break;
        case Phase::none:
            break;
    }
    return std::nullopt;
}

void Exporter::draw_chooser(const SandboxDesk& desk) {
    const Answer answer = chooser_->draw_and_confirm("export");
    if (answer == Answer::no) {
        phase_ = Phase::none;
    } else if (answer == Answer::yes) {
        file_ = chooser_->file();
        writing_.emplace([sandbox = desk.sandbox(), file = file_](Task&) { return sandbox.export_to(file); });
        phase_ = Phase::writing;
    }
}

void Exporter::follow_writing() {
    busy_for(0.1);
    if (!writing_->ready()) {
        if (writing_->seconds() >= unnoticed_wait) {
            const Dialog dialog("writing", "Writing " + file_.filename().string() + "…", 420);
            paragraph("A large model takes a few seconds.");
        }
        return;
    }
    try {
        report_ = writing_->take();
        phase_ = Phase::done;
    } catch (const std::exception& error) {
        trouble_ = error.what();
        phase_ = Phase::failed;
    }
    writing_.reset();
}

void Exporter::draw_report(const SandboxDesk& desk) {
    const Dialog dialog("exported", "Exported " + file_.filename().string(), 520);
    const bool rigged = !desk.body().skeleton.joints.empty();
    icon_paragraph(icon::done, colour::good,
                   fmt::format("It is in {}{}.{}", file_.parent_path().string(),
                               rigged ? ", with the present rig, and the rest of the model as it came" : "",
                               desk.pose().at_rest() ? "" : " Your test pose is not in it."));
    if (report_.normalized > 0) {
        icon_paragraph(icon::info, colour::accent,
                       fmt::format("Normalised {} in the file, because glTF requires sums of 1.",
                                   vertices_counted(report_.normalized)));
    }
    if (report_.unweighted > 0) {
        icon_paragraph(
            icon::alert, colour::warning,
            fmt::format("Put {} on a still joint named {}, because glTF allows no unweighted vertex.",
                        counted(report_.unweighted, "unweighted vertex", "unweighted vertices"),
                        neutral_joint_name));
    }
    if (report_.decompressed) {
        icon_paragraph(icon::info, colour::accent,
                       "It is larger than the original, whose Draco or meshopt compression it lacks.");
    }
    if (report_.normalized == 0 && report_.unweighted == 0 && rigged) {
        icon_paragraph(icon::done, colour::good, "No weight had to be changed to make valid glTF.");
    }
    if (dialog_buttons({.name = "export.close", .label = "Done"}) != Answer::none) {
        phase_ = Phase::none;
    }
}

void Exporter::draw_failure() {
    const Dialog dialog("not exported", "Could not export " + file_.filename().string(), 520);
    icon_paragraph(icon::alert, colour::warning, trouble_);
    const Answer answer = dialog_buttons(
        {.name = "export.again", .label = "Choose again", .tip = "Choose another name or folder (Enter)"},
        {.name = "export.cancel", .label = "Cancel"});
    if (answer != Answer::none) {
        phase_ = answer == Answer::yes ? Phase::choosing : Phase::none;
    }
}

} // namespace weightroom
