#pragma once

#include <filesystem>
#include <vector>

#include "app/widgets/dialog.h"
#include "app/widgets/text_box.h"

namespace weightroom {

/// What a file is being chosen for.
struct FilePurpose {
    std::string title;
    std::vector<std::string> extensions; ///< Of the files to list: ".glb".
    std::string new_name;                ///< For saving: the name to offer. Empty for opening.
    bool or_folder = false; ///< For opening: with no file picked, the choice is the folder that is open.
};

/// A dialog that browses for a file. A path that is typed may name any file to open; one to save has one of
/// the extensions, and is given the first if it has none.
class FileChooser {
public:
    FileChooser(FilePurpose purpose, const std::filesystem::path& folder);

    /// After a yes, `file` is the choice.
    Answer draw();
    /// The same, but it asks before a file is saved over: see `confirm_replacing`.
    Answer draw_and_confirm(const std::string& name);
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
    void draw_formats();
    bool saving() const { return !purpose_.new_name.empty(); }
    bool suits(const std::filesystem::path& file) const;
    std::filesystem::path typed_path() const;
    std::string why_not_choose() const;

    FilePurpose purpose_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string trouble_;
    TextEdit path_;
    bool confirming_ = false;
};

/// A dialog that asks whether to replace the file. Its buttons are `name`.replace and `name`.rename.
Answer confirm_replacing(const std::string& name, const std::filesystem::path& file);

/// ".glb, .gltf or .vrm".
std::string alternatives(std::span<const std::string> words);

/// The user's home, or else the working folder.
std::filesystem::path home_folder();

} // namespace weightroom
