#include "app/widgets/file_chooser.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "app/widgets/utf8.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

bool is_model(const fs::path& file) {
    const std::string extension = file.extension().string();
    return contains_loosely(extension, ".glb") || contains_loosely(extension, ".gltf");
}

bool is_folder(const fs::path& path) {
    std::error_code unreadable;
    return fs::is_directory(path, unreadable);
}

} // namespace

fs::path home_folder() {
    const char* home = std::getenv("HOME");
    return home != nullptr && is_folder(home) ? home : ".";
}

FileChooser::FileChooser(const fs::path& folder) {
    browse(is_folder(folder) ? folder : home_folder());
}

fs::path FileChooser::file() const {
    const std::string& text = path_.text();
    return text.starts_with("~/") ? home_folder() / text.substr(2) : folder_ / text;
}

void FileChooser::browse(const fs::path& folder) {
    std::error_code error;
    const fs::path whole = fs::weakly_canonical(folder, error);
    folder_ = error ? folder : whole;
    path_.assign("");
    entries_.clear();
    for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (!name.starts_with('.') && (is_folder(entry->path()) || is_model(entry->path()))) {
            entries_.push_back({name, is_folder(entry->path())});
        }
    }
    std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
        return std::tie(b.is_folder, a.name) < std::tie(a.is_folder, b.name);
    });
    trouble_ = error              ? "This folder cannot be read: " + error.message() + "."
               : entries_.empty() ? "There are no folders, .glb or .gltf files here."
                                  : "";
}

bool FileChooser::draw_entries() {
    const Rect box = claim(0, std::min(px(280), ImGui::GetIO().DisplaySize.y - px(290)));
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, colour::panel, px(metric::rounding));
    const Panel list(folder_.c_str(), box, {px(4), px(4)});
    if (!trouble_.empty()) {
        draw_text(box, trouble_, {Font::body, colour::muted}, Align::centre);
    }
    std::optional<Entry> clicked;
    bool twice = false;
    for (const Entry& entry : entries_) {
        const Touch touch = touch_area("file." + entry.name, {0, px(28)});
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
    const Dialog dialog("chooser", "Open a model of your own", 620);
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
    text_box({.name = "chooser.path", .placeholder = "Pick a .glb or .gltf file above, or type its path"},
             path_);
    const Answer answer = dialog_buttons(
        {.name = "chooser.open", .label = "Open", .why_not = path_.blank() ? "Pick a file first." : ""},
        {.name = "chooser.cancel", .label = "Cancel"});
    if (answer == Answer::yes && is_folder(file())) {
        browse(file());
        return Answer::none;
    }
    return twice ? Answer::yes : answer;
}

} // namespace weightroom
