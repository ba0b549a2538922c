#pragma once

#include "app/screens/grading/class_desk.h"
#include "app/widgets/file_chooser.h"

namespace weightroom {

/// The dialogs that export a class: what, where, perhaps a confirmation, progress, and how it went.
class ClassExporter {
public:
    explicit ClassExporter(const ClassDesk& desk) : desk_(desk) {}

    void start();
    /// Once a frame, after the screen.
    void draw();

private:
    /// The gradebooks come first, in the order of GradebookFormat.
    enum class Kind : std::uint8_t { plain, canvas, moodle, report, feedback };
    struct Result {
        bool saved = false;
        std::string words;
        progress::GradebookFile book; ///< Empty unless it is a gradebook.
    };

    void draw_offers();
    void draw_result();
    void draw_chooser();
    void write();
    void follow_writing();
    std::filesystem::path destination() const;

    const ClassDesk& desk_;
    bool open_ = false;
    Kind kind_ = Kind::plain;
    std::filesystem::path folder_ = home_folder();
    std::optional<FileChooser> chooser_;
    bool confirming_ = false;
    std::unique_ptr<Job<Result>> writing_;
    std::optional<Result> result_;
    float lists_height_ = 0; ///< In pixels, as last laid out.
};

} // namespace weightroom
