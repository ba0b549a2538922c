#pragma once

#include "app/screens/desk.h"
#include "app/screens/picture_mode.h"
#include "exercises/rigging/rig_action.h"

namespace weightroom {

/// The Sculpt mode: a drag on the posed skin changes one blend shape.
class Sculptor final : public PictureMode {
public:
    explicit Sculptor(Desk& desk) : desk_(desk) {}

    bool take_pointer(const PictureFrame& frame, const Figure& figure, bool camera_has_it) override;
    void draw_over(const PictureFrame& frame) const override;
    std::string_view advice() const override {
        return "Drag on the skin to sculpt · Shift smooths · Right-drag orbits";
    }
    void stop();

    bool on = false;
    std::string shape;
    SculptMode mode = SculptMode::inflate;
    float size = 1; ///< In multiples of the radius that the desk suggests.
    float strength = 0.5F;

private:
    float radius() const { return size * desk_.usual_brush_radius(); }
    void extend(const PictureFrame& frame, const Figure& figure);

    Desk& desk_;
    std::optional<Vec3> aim_; ///< The posed skin under the pointer, or that a grab holds.
    std::optional<SculptStroke> stroke_;
};

} // namespace weightroom
