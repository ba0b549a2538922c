#include "app/screens/home/packs_dialog.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/text.h"

namespace weightroom {
namespace {

constexpr float pack_row_units = 56;
/// With more, the list scrolls.
constexpr std::size_t most_pack_rows = 5;

} // namespace

PacksDialog::PacksDialog() {
    const InstalledPacks installed = installed_packs();
    for (const DamagedPack& pack : installed.damaged) {
        rows_.push_back(
            {pack.id, pack.id, "Damaged, and left out. Install it again, or remove it.", pack.trouble});
    }
    for (const Pack& pack : installed.packs) {
        rows_.push_back({pack.id, pack.title,
                         fmt::format("{} · version {} · {}", pack.id, pack.version,
                                     counted(pack.lessons.size(), "lesson", "lessons"))});
    }
}

PackChange PacksDialog::draw() {
    if (removing_) {
        return draw_removal(Row(*removing_));
    }
    if (!chooser_) {
        return draw_list();
    }
    const Answer answer = chooser_->draw();
    if (answer == Answer::yes) {
        return {PackChange::Kind::install, chooser_->file()};
    }
    if (answer == Answer::no) {
        chooser_.reset();
    }
    return {};
}

void PacksDialog::draw_row(const Row& row) {
    const Rect whole = claim(0, px(pack_row_units));
    const ImVec2 below = ImGui::GetCursorScreenPos();
    tooltip(row.trouble);
    ImGui::GetWindowDrawList()->AddRectFilled(whole.min, whole.max, colour::panel, px(metric::rounding));
    Rect rest = whole.inset(px(12), px(8));
    const std::string name = "packs.remove." + row.id;
    const Button remove{.name = name,
                        .label = "Remove",
                        .icon = icon::remove,
                        .tip = "Take its lessons off the course. Your attempts are kept."};
    const Rect corner = rest.cut_right(width_of(remove));
    rest.cut_right(px(metric::gap));
    draw_text(rest.cut_top(px(21)), row.title, {Font::strong});
    draw_text(rest, row.detail, {Font::small, row.trouble.empty() ? colour::muted : colour::warning});
    ImGui::SetCursorScreenPos({corner.min.x, std::round(corner.centre().y - px(metric::control) / 2)});
    if (button(remove)) {
        removing_ = row;
    }
    ImGui::SetCursorScreenPos(below);
}

PackChange PacksDialog::draw_list() {
    const Dialog dialog("packs", "Packs of lessons", 560);
    paragraph(rows_.empty()
                  ? "No pack is installed. If your instructor gave you one, choose its zip here, or drop "
                    "it on the window. Its lessons then follow the built-in course."
                  : "To add or update a pack, choose its zip here, or drop it on the window.");
    if (!rows_.empty()) {
        const float pitch = px(pack_row_units) + ImGui::GetStyle().ItemSpacing.y;
        const Rect list = claim(0, pitch * static_cast<float>(std::min(rows_.size(), most_pack_rows)));
        const ImVec2 below = ImGui::GetCursorScreenPos();
        {
            const Panel panel("installed", list, {0, 0});
            for (const Row& row : rows_) {
                draw_row(row);
            }
        }
        ImGui::SetCursorScreenPos(below);
    }
    const Answer answer =
        dialog_buttons({.name = "packs.install",
                        .label = "Install or update…",
                        .icon = icon::open,
                        .tip = "Choose a pack's zip, or the pack.toml in its folder"},
                       {.name = "packs.close", .label = "Close", .tip = "Back to the course"});
    if (answer == Answer::yes) {
        chooser_.emplace(FilePurpose{"Install a pack: its zip, or its pack.toml", {".zip", ".toml"}},
                         home_folder());
    }
    return {answer == Answer::no ? PackChange::Kind::close : PackChange::Kind::none};
}

PackChange PacksDialog::draw_removal(const Row& row) {
    const Dialog dialog("remove_pack", fmt::format("Remove “{}”?", row.title), 460);
    paragraph(fmt::format("It goes for everyone who uses this account. {}", work_outlasts_packs));
    const Answer answer =
        dialog_buttons({.name = "packs.confirm", .label = "Remove", .tip = "Remove the pack"},
                       {.name = "packs.keep", .label = "Keep it", .tip = "Back to the list"});
    if (answer == Answer::no) {
        removing_.reset();
    }
    return answer == Answer::yes ? PackChange{PackChange::Kind::remove, row.id} : PackChange{};
}

} // namespace weightroom
