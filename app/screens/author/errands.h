#pragma once

#include "app/widgets/file_chooser.h"
#include "app/window/job.h"

namespace weightroom {

/// The Author screen's dialogs: choosing a file, asking before something is removed, and waiting for slow
/// work.
class Errands {
public:
    using Sequel = std::function<void()>;

    /// Asks first if it is a file to save, and there is one of that name.
    void choose(FilePurpose purpose, const std::filesystem::path& folder,
                std::function<void(const std::filesystem::path&)> then);
    void confirm(std::string question, std::string detail, std::string verb, Sequel then);
    /// `work` runs on another thread, and what it returns on the window's.
    void run(std::string doing, std::function<Sequel(Task&)> work);
    /// For what would destroy a picture that this frame has drawn.
    void next_frame(Sequel then);

    bool under_way() const { return job_.has_value(); }
    /// Before anything is drawn. Throws InputError for what failed.
    void update();
    /// After all else.
    void draw();

private:
    struct Query {
        std::string question;
        std::string detail;
        std::string verb;
        Sequel then;
    };

    void draw_chooser();

    std::optional<FileChooser> chooser_;
    std::function<void(const std::filesystem::path&)> chosen_;
    std::optional<Query> query_;
    Sequel due_;
    std::string doing_;
    std::optional<Job<Sequel>> job_;
};

} // namespace weightroom
