#include <fmt/core.h>

#include <algorithm>

#include "app/screens/bone_sketch.h"
#include "app/screens/rigging/rig_form.h"
#include "app/screens/rigging/rig_notes.h"
#include "app/screens/rigging/rig_panels.h"

namespace weightroom {
namespace {

constexpr float marker_cell_units = 24;

class MarkersPanel final : public RigPanel, public PictureMode {
public:
    explicit MarkersPanel(Desk& desk)
        : RigPanel(desk), build_{recognise_profile(desk.body().skeleton).value_or(Profile::weightroom)} {}

    void draw() override {
        placing_ = placing_ && is_at_rest(desk_);
        if (std::exchange(checked_, desk_.bench().shared_rigging()) != desk_.bench().shared_rigging()) {
            doubts_ = check_markers(desk_.body().surface, checked_->markers);
            middle_x_ = body_middle_x(desk_.body().surface);
        }
        if (desk_.shows_every_setting()) {
            draw_settings();
        }
        if (offers(desk_, Tool::auto_rig)) {
            action_button(
                desk_,
                {.name = "auto_rig",
                 .label = "Auto-rig",
                 .icon = icon::smooth,
                 .look =
                     desk_.body().skeleton.joints.empty() && markers().empty() ? Look::primary : Look::plain,
                 .tip = "Find a humanoid's joints from its shape, build the skeleton in place of any "
                        "that it has, and bind",
                 .why_not = while_working(desk_)},
                {rigging::AutoRig{build_}});
        }
        if (offers(desk_, Tool::auto_rig) && offers(desk_, Tool::markers)) {
            rig_section("Or from markers");
        }
        if (offers(desk_, Tool::markers)) {
            draw_placing();
            draw_building();
        }
    }

    PictureMode* mode() override { return placing_ ? this : nullptr; }
    void put_down() override {
        placing_ = false;
        dragged_.reset();
    }
    std::string_view advice() const override {
        return next_ ? "Click the skin to place it · Drag any marker · Right-drag orbits"
                     : "Drag a marker to move it · Right-drag orbits";
    }

    void draw_over(const PictureFrame& frame) const override {
        Markers shown = markers();
        if (ghost_) {
            shown[ghost_->first] = ghost_->second;
            if (const Marker twin = twin_of(ghost_->first); mirror_ && twin != ghost_->first) {
                shown[twin] = {2 * middle_x_ - ghost_->second.x, ghost_->second.y, ghost_->second.z};
            }
        }
        std::vector<MarkerDoubt> doubts = doubts_;
        std::erase_if(doubts,
                      [&](const MarkerDoubt& doubt) { return !checked_->markers.contains(doubt.marker); });
        draw_markers(frame, shown, doubts, ghost_ ? ghost_->first : dragged_ ? dragged_ : hovered_);
    }

    bool take_pointer(const PictureFrame& frame, const Figure& /*figure*/, bool camera_has_it) override {
        const ImVec2 pointer = ImGui::GetMousePos();
        const bool free = ImGui::IsItemHovered() && !camera_has_it && !ui().input.held.alt;
        if (take_key(Key::escape)) {
            desk_.release_rigging(false);
            placing_ = std::exchange(dragged_, std::nullopt).has_value();
        }
        hovered_ = free && !dragged_ ? marker_at(frame, pointer) : std::nullopt;
        const auto aimed = dragged_ ? dragged_ : free && !hovered_ ? next_ : std::nullopt;
        const auto place =
            aimed ? sunk_marker(desk_.body().surface, *aimed, frame.ray_at(pointer)) : std::nullopt;
        ghost_ =
            place && !dragged_ ? std::optional(std::pair(on_its_side(*aimed, *place), *place)) : std::nullopt;
        ui().cursor = hovered_ || dragged_ ? Cursor::hand : ghost_ ? Cursor::cross : ui().cursor;
        if (dragged_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            desk_.release_rigging();
            dragged_.reset();
            next_ = first_missing();
        } else if (dragged_ && place && !ui().input.path.empty()) {
            desk_.hold_rigging({rigging::PlaceMarker{*dragged_, place, mirror_}});
        } else if (!dragged_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left) && (hovered_ || ghost_)) {
            dragged_ = hovered_ ? *hovered_ : ghost_->first;
            if (ghost_) {
                desk_.hold_rigging({rigging::PlaceMarker{*dragged_, ghost_->second, mirror_}});
                pending_[*dragged_] = pending_[mirror_ ? twin_of(*dragged_) : *dragged_] = ghost_->second;
            }
        }
        if (!dragged_ && desk_.queue().empty()) {
            pending_.clear();
        }
        return dragged_.has_value();
    }

private:
    const Markers& markers() const { return desk_.rigging()->markers; }

    /// With Mirror on, a click on either side will do.
    Marker on_its_side(Marker marker, Vec3 place) const {
        const Marker left = std::min(marker, twin_of(marker));
        return !mirror_ ? marker : place.x >= middle_x_ ? left : twin_of(left);
    }

    std::optional<Marker> first_missing() const {
        const auto* const found = std::ranges::find_if(all_markers, [&](Marker marker) {
            return is_needed(marker) && !markers().contains(marker) && !pending_.contains(marker);
        });
        return found == all_markers.end() ? std::nullopt : std::optional(*found);
    }

    std::optional<Marker> marker_at(const PictureFrame& frame, ImVec2 pointer) const {
        std::optional<Marker> nearest;
        float reach = px(joint_reach_units);
        for (const auto& [marker, place] : markers()) {
            if (const auto at = frame.pixel_of(place); at && length(*at - pointer) < reach) {
                reach = length(*at - pointer);
                nearest = marker;
            }
        }
        return nearest;
    }

    void start(std::optional<Marker> marker) {
        come_to_rest(desk_);
        placing_ = true;
        next_ = marker;
    }

    void draw_settings() {
        row_label("Profile");
        build_.profile =
            choose_word(dropdown,
                        {.name = "markers.profile",
                         .tip = "The names and the hierarchy that your engine or your clips expect"},
                        all_profiles, build_.profile)
                .value_or(build_.profile);
        if (tick_box({.name = "markers.fingers",
                      .label = "Fingers, where the mesh has them",
                      .height_units = 22,
                      .on = build_.fingers,
                      .tip = "Three joints to each finger that can be told from its neighbours"})) {
            build_.fingers = !build_.fingers;
        }
    }

    void marker_cell(Marker marker, float width) {
        const bool placed = markers().contains(marker);
        const bool doubted = placed && std::ranges::count(doubts_, marker, &MarkerDoubt::marker) > 0;
        const Touch touch = touch_area("marker." + std::string(name_of(marker)),
                                       {width, px(marker_cell_units)}, summary_of(marker));
        const bool aimed = placing_ && next_ && (next_ == marker || (mirror_ && next_ == twin_of(marker)));
        draw_row_ground(touch, aimed);
        Rect row = touch.rect.inset(px(4), 0);
        draw_text(row.cut_left(px(19)),
                  doubted  ? icon::alert
                  : placed ? icon::done
                           : icon::to_do,
                  {Font::small, doubted  ? colour::warning
                                : placed ? colour::good
                                         : colour::disabled});
        draw_text(row, title_of(marker),
                  {Font::small, placed || is_needed(marker) ? colour::text : colour::muted});
        if (touch.clicked) {
            start(marker);
        }
    }

    void draw_placing() {
        const Button mirror{.name = "markers.mirror",
                            .label = "Mirror",
                            .width = px(66),
                            .on = mirror_,
                            .tip = "Each marker's twin goes to its mirror image"};
        if (rig_button(desk_,
                       {.name = "markers.place",
                        .label = "Place markers",
                        .icon = icon::frame,
                        .width = room() - mirror.width - px(10),
                        .on = placing_,
                        .tip = placing_ ? "Back to posing (Esc)"
                                        : "Click each joint on the skin. Its marker sinks to the middle."})) {
            placing_ ? put_down() : start(first_missing());
        }
        ImGui::SameLine(0, px(10));
        mirror_ = mirror_ != tick_box(mirror);
        const float width = room();
        for (std::size_t index = 0; index < all_markers.size(); ++index) {
            const bool ends_row = index >= 2 && index % 2 == 0;
            const int across = index < 3 ? 3 : 2;
            marker_cell(all_markers[index],
                        ends_row ? room() : std::floor(width / static_cast<float>(across)));
            ends_row ? space(-metric::gap) : ImGui::SameLine(0, 0);
        }
        space(metric::gap);
        if (placing_ && next_) {
            icon_paragraph(icon::next, colour::accent,
                           fmt::format("{}: {}", title_of(*next_), summary_of(*next_)),
                           {Font::small, colour::prose});
        }
    }

    void draw_building() {
        for (const MarkerDoubt& doubt : doubts_) {
            if (checked_->markers.contains(doubt.marker)) {
                icon_paragraph(icon::alert, colour::warning, doubt.words, {Font::small, colour::prose});
                break;
            }
        }
        const auto blocking = std::ranges::find(doubts_, true, &MarkerDoubt::blocks);
        if (rig_button(desk_,
                       {.name = "markers.build",
                        .label = "Build and bind",
                        .icon = icon::bones,
                        .look = placing_ && blocking == doubts_.end() ? Look::primary : Look::plain,
                        .tip = "Put a skeleton on these markers in place of any that there is, and bind",
                        .why_not = blocking != doubts_.end() ? blocking->words : while_working(desk_)})) {
            put_down();
            desk_.send(action_of({build_}));
        }
        const auto clicked = button_pair(
            desk_,
            {.name = "markers.find",
             .label = "Find them",
             .look = Look::quiet,
             .tip = "Place every marker from the shape, for you to correct",
             .why_not = offers(desk_, Tool::auto_rig) ? while_working(desk_)
                                                      : "In this lesson you place them yourself."},
            {.name = "markers.clear",
             .label = "Clear",
             .look = Look::quiet,
             .tip = "Take every marker away",
             .why_not = markers().empty() ? "There is no marker." : ""});
        if (clicked) {
            start(*clicked == 0 ? std::nullopt : std::optional(all_markers.front()));
            desk_.send(action_of(*clicked == 0 ? RigAction{rigging::FindMarkers{}}
                                               : RigAction{rigging::ClearMarkers{}}));
        }
    }

    rigging::BuildSkeleton build_;
    bool placing_ = false;
    bool mirror_ = true;
    std::optional<Marker> next_; ///< What a click on the skin places.
    std::optional<Marker> hovered_;
    std::optional<Marker> dragged_;
    std::optional<std::pair<Marker, Vec3>> ghost_; ///< What a click here would place.
    Markers pending_;                              ///< Clicked, and yet to have their turn.
    std::shared_ptr<const Rigging> checked_;
    std::vector<MarkerDoubt> doubts_;
    float middle_x_ = 0;
};

} // namespace

std::unique_ptr<RigPanel> markers_panel(Desk& desk) {
    return std::make_unique<MarkersPanel>(desk);
}

} // namespace weightroom
