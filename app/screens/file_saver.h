#pragma once

#include "app/widgets/file_chooser.h"
#include "app/window/job.h"

namespace weightroom {

/// The dialogs that save one file: its name, a confirmation if that is taken, and progress with Cancel.
class FileSaver {
public:
    /// Runs on a thread of its own, and returns what to tell the user. If it throws, it has written nothing.
    using Write = std::function<std::string(const std::filesystem::path& file, Task& task)>;
    struct Result {
        bool saved = false;
        std::string words;
    };

    /// Its buttons are `name`.replace, `name`.rename and `name`.cancel.
    explicit FileSaver(std::string name) : name_(std::move(name)) {}
    ~FileSaver();
    FileSaver(const FileSaver&) = delete;
    FileSaver& operator=(const FileSaver&) = delete;

    /// In the folder that it last saved to.
    void start(FilePurpose purpose, Write write);
    bool busy() const { return chooser_ || writing_; }
    /// Once a frame, after the screen. Says how it went, once, unless the user gave up.
    std::optional<Result> draw();

private:
    void draw_choice();
    std::optional<Result> follow_writing();

    std::string name_;
    Write write_;
    std::filesystem::path file_;
    std::optional<FileChooser> chooser_;
    /// Not the job's own, which would call a file cancelled that was written before the request was seen.
    std::optional<Task> task_;
    std::optional<Job<std::string>> writing_;
};

} // namespace weightroom
