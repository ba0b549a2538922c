#include "app/screens/learners/learner_menu.h"

#include <fmt/core.h>

#include "app/screens/learners/parts.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr const char* popup_name = "learner menu";
constexpr float menu_units = 268;
/// With more, the menu would not fit the smallest window, and leads to the whole list instead.
constexpr std::size_t most_others = 3;

struct MenuRow {
    std::string name;
    std::string_view label;
    const char* icon = nullptr; ///< With none, the label is a learner's name and has their avatar.
    std::string_view tip;
    bool ticked = false;
};

bool menu_row(const MenuRow& spec) {
    const Touch touch = touch_area(spec.name, {0, px(metric::control)}, spec.tip);
    if (touch.hovered) {
        ImGui::GetWindowDrawList()->AddRectFilled(touch.rect.min, touch.rect.max, colour::control_hovered,
                                                  px(4));
    }
    Rect row = touch.rect.inset(px(8), 0);
    const Rect picture = row.cut_left(px(22));
    if (spec.icon == nullptr) {
        draw_avatar(picture, spec.label);
    } else {
        draw_text(picture, spec.icon, {Font::body, spec.ticked ? colour::accent_hovered : colour::muted},
                  Align::centre);
    }
    if (spec.ticked) {
        draw_text(row.cut_right(px(16)), icon::check, {Font::small, colour::accent_hovered}, Align::right);
    }
    row.cut_left(px(10));
    draw_text(row, spec.label, {Font::body, spec.ticked ? colour::accent_hovered : colour::text});
    if (touch.clicked) {
        ImGui::CloseCurrentPopup();
    }
    return touch.clicked;
}

void menu_heading(std::string_view text) {
    draw_text(claim(0, px(24)).inset(px(8), 0), text, {Font::label, colour::muted});
}

void menu_rule() {
    rule_above(claim(0, px(10)).inset(0, px(5)));
}

} // namespace

void LearnerMenu::open(Rect button) {
    button_ = button;
    own_ = {.name = course_.learner()};
    others_.clear();
    for (const auto& learner : using_store([&] { return progress::list_learners(course_.store()); })) {
        if (learner.name == own_.name) {
            own_ = learner;
        } else {
            others_.push_back(learner.name);
        }
    }
    opening_ = true;
}

bool LearnerMenu::take_file(const std::filesystem::path& file) {
    if (is_hand_in_file(file)) {
        import_ = std::make_unique<ImportOffer>(course_.store(), file);
    }
    return is_hand_in_file(file);
}

std::optional<LearnerChange> LearnerMenu::draw_import() {
    // Taken out, so that if the store fails the message is shown once.
    std::unique_ptr<ImportOffer> offered = std::move(import_);
    const Answer answer = using_store([&] { return offered->draw(); });
    if (answer == Answer::yes) {
        return LearnerChange{.kind = LearnerChange::Kind::import_work, .work = offered->agreed()};
    }
    import_ = answer == Answer::none ? std::move(offered) : nullptr;
    return std::nullopt;
}

std::optional<LearnerChange> LearnerMenu::draw() {
    if (import_) {
        return draw_import();
    }
    if (details_) {
        if (details_->draw() != Answer::none) {
            details_.reset();
        }
        return std::nullopt;
    }
    if (export_) {
        if (!export_->draw()) {
            export_.reset();
        }
        return std::nullopt;
    }
    return asking_ == Asking::name                ? draw_rename()
           : asking_ == Asking::whether_to_delete ? draw_delete()
                                                  : draw_menu();
}

std::optional<LearnerChange> LearnerMenu::draw_menu() {
    if (std::exchange(opening_, false)) {
        ImGui::OpenPopup(popup_name);
    }
    if (!ImGui::IsPopupOpen(popup_name)) {
        return std::nullopt;
    }
    ImGui::SetNextWindowPos({button_.max.x, button_.max.y + px(6)}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({px(menu_units), 0});
    std::optional<LearnerChange> change;
    if (const Menu menu{popup_name}) {
        draw_own_rows();
        menu_rule();
        change = draw_others();
    }
    return change;
}

void LearnerMenu::draw_own_rows() {
    menu_heading("Your track");
    for (const Track track : all_tracks) {
        if (menu_row({.name = fmt::format("learner.track.{}", name_of(track)),
                      .label = title_of(track),
                      .icon = icon_of(track),
                      .tip = promise_of(track),
                      .ticked = course_.setting(track_key) == name_of(track)})) {
            course_.set_setting(track_key, name_of(track));
        }
    }
    menu_rule();
    if (menu_row({"learner.rename", "Rename…", icon::pen, "Your work stays yours"})) {
        asking_ = Asking::name;
        name_.assign(own_.name);
        name_.move_to(0, true); // Selected, so that typing replaces it.
    }
    if (menu_row({"learner.details", "Student id and email…", icon::details, "For your hand-ins"})) {
        details_.emplace(course_, false);
    }
    if (menu_row({"learner.export", "Hand in or export…", icon::export_file,
                  "A hand-in for your instructor, your portfolio, or a copy of all your work"})) {
        export_.emplace(course_);
    }
    if (menu_row({"learner.import", "Import a hand-in…", icon::bring_in,
                  "Bring in work from another machine. You can also drop the file on the window."})) {
        import_ = std::make_unique<ImportOffer>(course_.store(), std::nullopt);
    }
    if (menu_row({"learner.delete", "Delete…", icon::remove,
                  "Remove this learner and their work from this machine. It asks first."})) {
        asking_ = Asking::whether_to_delete;
    }
}

std::optional<LearnerChange> LearnerMenu::draw_others() {
    using Kind = LearnerChange::Kind;
    constexpr std::string_view saved_first = "Your work is saved and closed first";
    std::optional<LearnerChange> change;
    if (others_.size() > most_others) {
        if (menu_row({"learner.choose", "Switch learner…", icon::everyone, saved_first})) {
            change = {Kind::choose};
        }
    } else if (!others_.empty()) {
        menu_heading("Switch to");
        for (const std::string& name : others_) {
            if (menu_row({"learner.switch." + name, name, nullptr, saved_first})) {
                change = {Kind::switch_to, name};
            }
        }
    }
    if (menu_row({"learner.add", "Add a learner…", icon::add_person, saved_first})) {
        change = {Kind::add};
    }
    return change;
}

std::optional<LearnerChange> LearnerMenu::draw_rename() {
    const Dialog dialog("rename", "Rename " + own_.name, 460);
    text_box({.name = "rename.name", .placeholder = "The new name"}, name_);
    const std::string name = progress::tidy_name(name_.text());
    asking_ = Asking::nothing; // If the store fails, the message is shown once.
    const std::string why_not =
        using_store([&] { return progress::why_not_name(course_.store(), name, own_.name); });
    paragraph(why_not.empty() ? "All your work stays with you." : why_not,
              {Font::small, why_not.empty() ? colour::muted : colour::warning});
    const Answer answer = dialog_buttons(
        {.name = "rename.confirm", .label = "Rename", .tip = "Take this name (Enter)", .why_not = why_not},
        {.name = "rename.cancel", .label = "Cancel", .tip = "Keep the name (Esc)"});
    asking_ = answer == Answer::none ? Asking::name : Asking::nothing;
    if (answer == Answer::yes && name != own_.name) {
        return LearnerChange{LearnerChange::Kind::rename, name};
    }
    return std::nullopt;
}

std::optional<LearnerChange> LearnerMenu::draw_delete() {
    const Dialog dialog("delete", "Delete " + own_.name + "?", 520);
    paragraph("All of this is removed from this machine:");
    icon_paragraph(icon::lesson, colour::muted,
                   fmt::format("{} at lessons, with {} and {}", counted(own_.attempts, "attempt", "attempts"),
                               counted(own_.pictures, "picture", "pictures"),
                               counted(own_.reflections, "reflection", "reflections")));
    if (own_.sandboxes > 0) {
        icon_paragraph(icon::model, colour::muted,
                       "The work on " + counted(own_.sandboxes, "model", "models") + " in the Sandbox");
    }
    icon_paragraph(icon::review, colour::muted, "Every review, drill, check and setting");
    space(4);
    icon_paragraph(
        icon::alert, colour::warning,
        "It cannot be undone. Other learners' work, your model files and anything exported all stay.");
    space(10);
    if (button({.name = "delete.export",
                .label = "Export first…",
                .icon = icon::export_file,
                .tip = "Keep a portfolio or a complete copy, then come back here"})) {
        export_.emplace(course_);
    }
    const Button remove{.name = "delete.confirm",
                        .label = "Delete for good",
                        .icon = icon::remove,
                        .tip = "Remove all of it now"};
    // Neither Enter nor the accent colour leads to the one thing that cannot be taken back.
    const Button keep{.name = "delete.cancel",
                      .label = "Keep",
                      .look = Look::primary,
                      .width = px(84),
                      .tip = "Delete nothing (Esc)"};
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room() - width_of(remove) - keep.width - px(metric::gap));
    const bool removed = button(remove);
    ImGui::SameLine();
    if (button(keep) || removed || take_key(Key::escape) || take_key(Key::enter)) {
        asking_ = Asking::nothing;
    }
    return removed ? std::optional(LearnerChange{LearnerChange::Kind::remove}) : std::nullopt;
}

} // namespace weightroom
