#include "app/widgets/file_chooser.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "engine/io/file.h"
#include "engine/platform/host.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
    std::error_code unreadable;
    return fs::is_directory(path, unreadable);
}

} // namespace

fs::path home_folder() {
    return is_folder(user_home()) ? user_home() : ".";
}

Answer confirm_replacing(const std::string& name, const std::filesystem::path& file) {
    const Dialog dialog("replace", "Replace " + file.filename().string() + "?", 460);
    paragraph("There is already a file of that name in " + file.parent_path().string() +
              ". Replacing it cannot be undone.");
    return dialog_buttons(
        {.name = name + ".replace", .label = "Replace", .tip = "Write over that file (Enter)"},
        {.name = name + ".rename", .label = "Choose another name"});
}

std::string alternatives(std::span<const std::string> words) {
    std::string text;
    for (const std::string& word : words) {
        text.append(text.empty() ? "" : &word == &words.back() ? " or " : ", ").append(word);
    }
    return text;
}

FileChooser::FileChooser(FilePurpose purpose, const fs::path& folder) : purpose_(std::move(purpose)) {
    browse(is_folder(folder) ? folder : home_folder());
    path_.assign(purpose_.new_name);
    path_.move_to(0, true); // Selected, so that typing replaces it.
}

bool FileChooser::suits(const fs::path& file) const {
    return std::ranges::count(purpose_.extensions, lower_case_extension(file)) > 0;
}

fs::path FileChooser::typed_path() const {
    const std::string& text = path_.text();
    return text.starts_with("~/") ? home_folder() / text.substr(2) : folder_ / text;
}

fs::path FileChooser::file() const {
    fs::path file = path_.blank() && purpose_.or_folder ? folder_ : typed_path();
    return saving() && !file.has_extension() ? file.replace_extension(purpose_.extensions.front()) : file;
}

std::string FileChooser::why_not_choose() const {
    if (path_.blank() && !purpose_.or_folder) {
        return saving() ? "Give the file a name first." : "Pick a file first.";
    }
    return !saving() || suits(file()) || is_folder(typed_path())
               ? ""
               : "End the name in " + alternatives(purpose_.extensions) + ".";
}

void FileChooser::draw_formats() {
    const auto present = std::ranges::find(purpose_.extensions, lower_case_extension(file()));
    const bool choice = purpose_.extensions.size() > 1;
    const Rect note = claim(room() - px(choice ? 150 : 0), px(metric::control));
    draw_text(note, why_not_choose(), {Font::small, colour::warning});
    if (!choice) {
        return;
    }
    ImGui::SameLine();
    if (const auto format =
            segments({.name = "chooser.format",
                      .options = purpose_.extensions,
                      .chosen = static_cast<std::size_t>(present - purpose_.extensions.begin()),
                      .tip = "The format to save in"})) {
        fs::path name = path_.blank() ? purpose_.new_name : path_.text();
        path_.assign(name.replace_extension(purpose_.extensions[*format]).string());
    }
}

void FileChooser::browse(const fs::path& folder) {
    std::error_code error;
    const fs::path whole = fs::weakly_canonical(folder, error);
    folder_ = error ? folder : whole;
    if (!saving()) {
        path_.assign("");
    }
    entries_.clear();
    for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (!name.starts_with('.') && (is_folder(entry->path()) || suits(entry->path()))) {
            entries_.push_back({name, is_folder(entry->path())});
        }
    }
    std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
        return std::tie(b.is_folder, a.name) < std::tie(a.is_folder, b.name);
    });
    trouble_ = error              ? "This folder cannot be read: " + error.message() + "."
               : entries_.empty() ? "There are no folders here, and no files of that kind."
                                  : "";
}

bool FileChooser::draw_entries() {
    const Rect box = claim(0, std::min(px(280), ImGui::GetIO().DisplaySize.y - px(saving() ? 326 : 290)));
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, colour::panel, px(metric::rounding));
    const Panel list(folder_.c_str(), box, {px(4), px(4)});
    if (!trouble_.empty()) {
        draw_text(box, trouble_, {Font::body, colour::muted}, Align::centre);
    }
    std::optional<Entry> clicked;
    bool twice = false;
    for (const Entry& entry : entries_) {
        const Touch touch =
            touch_area("file." + entry.name, {0, px(28)},
                       entry.is_folder ? "Open this folder"
                                       : "Click to pick this file, or double-click to go on with it");
        space(-metric::gap);
        const bool chosen = entry.name == path_.text();
        ImGui::GetWindowDrawList()->AddRectFilled(touch.rect.min, touch.rect.max,
                                                  chosen          ? faded(colour::accent, 0.2F)
                                                  : touch.hovered ? colour::control
                                                                  : 0,
                                                  px(4));
        Rect row = touch.rect.inset(px(8), 0);
        draw_text(row.cut_left(px(24)), entry.is_folder ? icon::folder : icon::model,
                  {Font::body, entry.is_folder ? colour::muted : colour::accent});
        draw_text(row, entry.name);
        clicked = touch.clicked ? entry : clicked;
        twice = twice || (chosen && touch.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left));
    }
    if (clicked && clicked->is_folder) {
        browse(folder_ / clicked->name);
    } else if (clicked) {
        path_.assign(clicked->name);
    }
    return twice;
}

Answer FileChooser::draw() {
    const Dialog dialog("chooser", purpose_.title, 620);
    if (button({.name = "chooser.up", .icon = icon::up, .tip = "The folder above"})) {
        browse(folder_ / "..");
    }
    ImGui::SameLine();
    if (button({.name = "chooser.home", .icon = icon::home, .tip = "Your home folder"})) {
        browse(home_folder());
    }
    ImGui::SameLine(0, px(12));
    draw_text(claim(0, px(metric::control)), folder_.string(), {Font::body, colour::prose});
    const bool twice = draw_entries();
    const std::string placeholder =
        saving() ? "The file's name"
        : purpose_.extensions.empty()
            ? "Open a folder above, or type its path"
            : "Pick a " + alternatives(purpose_.extensions) + " file above, or type its path";
    text_box({.name = "chooser.path", .placeholder = placeholder}, path_);
    if (saving()) {
        draw_formats();
    }
    const std::string why_not = why_not_choose();
    const Answer answer =
        dialog_buttons({.name = saving() ? "chooser.save" : "chooser.open",
                        .label = saving()                              ? "Save"
                                 : purpose_.or_folder && path_.blank() ? "Choose this folder"
                                                                       : "Open",
                        .why_not = why_not},
                       {.name = "chooser.cancel", .label = "Cancel"});
    if (answer == Answer::yes && !path_.blank() && is_folder(typed_path())) {
        browse(typed_path());
        path_.assign(purpose_.new_name);
        return Answer::none;
    }
    return twice ? Answer::yes : answer;
}

Answer FileChooser::draw_and_confirm(const std::string& name) {
    const Answer answer = confirming_ ? confirm_replacing(name, file()) : draw();
    if (answer == Answer::none) {
        return answer;
    }
    busy_for(0);
    if (std::exchange(confirming_, false)) {
        return answer == Answer::yes ? answer : Answer::none;
    }
    std::error_code unreadable;
    confirming_ = answer == Answer::yes && saving() && std::filesystem::exists(file(), unreadable);
    return confirming_ ? Answer::none : answer;
}

} // namespace weightroom
