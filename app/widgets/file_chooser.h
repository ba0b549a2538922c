#pragma once

#include <filesystem>
#include <vector>

#include "app/widgets/dialog.h"
#include "app/widgets/text_box.h"

namespace weightroom {

/// A dialog that browses for a glTF file. A path that is typed may name any file.
class FileChooser {
public:
    explicit FileChooser(const std::filesystem::path& folder);

    /// After a yes, `file` is the choice.
    Answer draw();
    std::filesystem::path file() const;
    const std::filesystem::path& folder() const { return folder_; }

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
    };

    void browse(const std::filesystem::path& folder);
    /// Returns whether a file was double-clicked.
    bool draw_entries();

    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string trouble_;
    TextEdit path_;
};

/// The user's home, or else the working folder.
std::filesystem::path home_folder();

} // namespace weightroom
