#include "app/screens/sandbox/move_controls.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/typed_numbers.h"

namespace weightroom {
namespace {

constexpr float field_units = 36;
constexpr float nudge_units = 22;
/// No joint belongs farther from the origin than this many sizes of the model: such a number is a slip.
constexpr float farthest_sizes = 1000;

struct Coordinate {
    const char* name;
    const char* label;
    float Vec3::*part;
};
constexpr std::array coordinates{Coordinate{"move.x", "X", &Vec3::x}, Coordinate{"move.y", "Y", &Vec3::y},
                                 Coordinate{"move.z", "Z", &Vec3::z}};

/// To a tenth of a nudge, and never as "-0".
std::string number_text(float value, float step) {
    const int decimals = std::max(0, 1 - static_cast<int>(std::lround(std::log10(step))));
    return fmt::format("{:.{}f}", std::abs(value) < step / 20 ? 0 : value, decimals);
}

std::string_view why_not_along(const SandboxDesk& desk, std::size_t axis) {
    const JointId joint = desk.state.joint;
    const Symmetry& symmetry = desk.body().symmetry;
    const bool on_plane = desk.mover.mirror && symmetry.joint_twin[joint] == joint &&
                          std::abs(symmetry.normal.*coordinates[axis].part) == 1;
    return on_plane ? "With Mirror on, this joint stays on the centre line." : desk.mover.why_not();
}

void switches(SandboxDesk& desk, Rect rect) {
    const Panel panel("move switches", rect, {0, 0}, false);
    JointMover& mover = desk.mover;
    const float mirror_width = px(84);
    const float width = room() - (mover.on() ? mirror_width + px(metric::gap) : 0);
    if (button(mover.switch_button(width, desk.why_not_edit()))) {
        mover.on() ? mover.stop() : mover.start();
    } else if (mover.on()) {
        ImGui::SameLine();
        if (button(
                {.name = "move.mirror",
                 .label = "Mirror",
                 .icon = mover.mirror ? icon::check : "",
                 .width = mirror_width,
                 .on = mover.mirror,
                 .tip = "The twin goes to the mirror image, and a joint on the centre line stays there"})) {
            mover.mirror = !mover.mirror;
        }
    }
}

void nudges(SandboxDesk& desk, std::size_t axis, Rect rect) {
    const Coordinate& coordinate = coordinates[axis];
    const Panel panel(fmt::format("{} nudges", coordinate.name).c_str(), rect, {0, 0}, false);
    for (const float sign : {-1.0F, 1.0F}) {
        if (button({.name = fmt::format("{}.{}", coordinate.name, sign < 0 ? "less" : "more"),
                    .icon = sign < 0 ? icon::minus : icon::plus,
                    .look = Look::quiet,
                    .width = std::floor(rect.width() / 2),
                    .height_units = nudge_units,
                    .tip = fmt::format("Nudge by {:g}. The arrow keys nudge across the view.",
                                       desk.mover.step()),
                    .why_not = why_not_along(desk, axis)})) {
            Vec3 direction;
            direction.*coordinate.part = sign;
            desk.mover.nudge(direction);
        }
        ImGui::SameLine(0, 0);
    }
}

std::string bind_note(const SandboxDesk& desk) {
    return fmt::format("Each move binds {} again: {}.",
                       desk.bench().selected().empty() ? "the mesh" : "the selection",
                       title_of(desk.options.method));
}

} // namespace

void MoveControls::draw(SandboxDesk& desk, Rect& rect) {
    const auto row = [&](float units) { return rect.cut_top(px(units)).inset(px(metric::padding), 0); };
    row(4);
    switches(desk, row(metric::control));
    if (!desk.mover.on()) {
        typing_.reset();
        row(2);
        return;
    }
    row(metric::gap);
    const Vec3 place = desk.mover.skeleton()[desk.state.joint].head;
    Rect fields = row(field_units);
    Rect under = row(nudge_units + 2).inset(0, px(1));
    const float width = std::floor((fields.width() - 2 * px(metric::gap)) / 3);
    // The number being typed takes the whole row, so that a long one still fits.
    const std::optional<std::size_t> typing = typing_;
    if (typing) {
        draw_typing(desk, *typing, place, fields);
    }
    for (std::size_t axis = 0; axis < coordinates.size(); ++axis) {
        if (!typing) {
            draw_value(desk, axis, place, fields.cut_left(width));
            nudges(desk, axis, under.cut_left(width));
            fields.cut_left(px(metric::gap));
            under.cut_left(px(metric::gap));
        }
    }
    const Rect note = row(20);
    const Panel panel("move note", note, {0, 0}, false);
    draw_text(claim(0, note.height()), typing ? "Enter moves the joint. Esc leaves it." : bind_note(desk),
              {Font::small, colour::muted});
    tooltip("The method and its settings are those of the Bind page. Locked joints keep their weights.");
}

void MoveControls::draw_value(SandboxDesk& desk, std::size_t axis, Vec3 place, Rect rect) {
    const Coordinate& coordinate = coordinates[axis];
    const Panel panel(coordinate.name, rect, {0, 0}, false);
    const std::string_view why_not = why_not_along(desk, axis);
    const Touch touch =
        touch_area(coordinate.name, rect.size(), "Click to type a number, in the model's units", why_not);
    ImGui::GetWindowDrawList()->AddRectFilled(
        rect.min, rect.max, touch.hovered ? colour::control : colour::bar, px(metric::rounding));
    const std::string text = number_text(place.*coordinate.part, desk.mover.step());
    Rect inside = rect.inset(px(8), 0);
    draw_text(inside.cut_left(px(12)), coordinate.label, {Font::small, colour::muted});
    draw_text(inside, text, {Font::body, why_not.empty() ? colour::text : colour::muted}, Align::right);
    if (touch.clicked) {
        typing_ = axis;
        before_typing_ = text;
        typed_.has_keyboard = true;
        typed_.words.assign(text);
        typed_.words.move_to(0, true);
    }
}

void MoveControls::draw_typing(SandboxDesk& desk, std::size_t axis, Vec3 place, Rect rect) {
    const Panel panel("move typing", rect, {0, 0}, false);
    draw_text(claim(px(20), rect.height()), coordinates[axis].label, {Font::small, colour::muted},
              Align::centre);
    ImGui::SameLine();
    const bool entered = take_key(Key::enter);
    search_box({.name = "move.typed"}, typed_);
    if (entered || !typed_.has_keyboard) {
        typing_.reset();
    }
    if (!entered || typed_.words.text() == before_typing_) {
        return;
    }
    const auto number = typed_number(typed_.words.text());
    const float limit = std::abs(place.*coordinates[axis].part) + farthest_sizes * desk.body().surface.extent;
    if (number && std::abs(*number) < limit) {
        place.*coordinates[axis].part = *number;
        desk.mover.move_to(place);
    } else {
        desk.say(fmt::format("“{}” is no place on this model. Type a number such as {}.", typed_.words.text(),
                             before_typing_),
                 Tone::refused);
    }
}

} // namespace weightroom
