#include "app/screens/sandbox/report_saver.h"

#include "app/cli/report.h"
#include "engine/io/file.h"

namespace weightroom {

void ReportSaver::start(const SandboxDesk& desk, std::vector<Finding> findings) {
    const std::filesystem::path model = desk.work().model_name();
    findings_ = std::move(findings);
    chooser_.emplace(FilePurpose{"Save the report", {".html"}, model.stem().string() + "-diagnosis.html"},
                     folder_);
}

void ReportSaver::draw(SandboxDesk& desk) {
    if (writing_) {
        follow_writing(desk);
    } else if (confirming_) {
        const Answer answer = confirm_replacing("report", chooser_->file());
        confirming_ = answer == Answer::none;
        if (answer == Answer::yes) {
            write(desk);
        }
    } else if (chooser_) {
        draw_chooser(desk);
    }
}

void ReportSaver::draw_chooser(const SandboxDesk& desk) {
    const Answer answer = chooser_->draw();
    if (answer == Answer::no) {
        chooser_.reset();
    } else if (answer == Answer::yes) {
        std::error_code unreadable;
        confirming_ = std::filesystem::exists(chooser_->file(), unreadable);
        if (!confirming_) {
            write(desk);
        }
    }
}

void ReportSaver::write(const SandboxDesk& desk) {
    // The report draws in an OpenGL context of its own, so it needs a thread that has none.
    writing_.emplace([sandbox = desk.sandbox(), name = desk.work().model_name(),
                      limit = desk.influence_limit(), findings = findings_, file = chooser_->file()](Task&) {
        cli::Diagnosis diagnosis{name, sandbox.model(), limit, sandbox.bench().body(), findings};
        diagnosis.model.rig.weights = sandbox.bench().weights();
        replace_file(file, cli::report_page(diagnosis));
        return file;
    });
    folder_ = chooser_->file().parent_path();
    chooser_.reset();
    busy_for(0);
}

void ReportSaver::follow_writing(SandboxDesk& desk) {
    busy_for(0.2);
    if (!writing_->ready()) {
        const Dialog dialog("writing report", "Writing the report…", 420);
        paragraph("It has pictures of each finding, which take a moment to draw.");
        return;
    }
    try {
        desk.say("Saved the report as " + writing_->take().string() + ".", Tone::success);
    } catch (const std::exception& error) {
        desk.say(error.what(), Tone::refused);
    }
    writing_.reset();
}

} // namespace weightroom
