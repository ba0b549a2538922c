#pragma once

#include "app/screens/desk.h"
#include "app/screens/picture_mode.h"
#include "exercises/rigging/rig_action.h"

namespace weightroom {

/// The Edit bones mode: any head can be dragged, and the tail of the joint at hand. Nothing is bound again.
class BoneEditor final : public PictureMode {
public:
    explicit BoneEditor(Desk& desk) : desk_(desk) {}

    bool take_pointer(const PictureFrame& frame, const Figure& figure, bool camera_has_it) override;
    void draw_over(const PictureFrame& frame) const override;
    std::string_view advice() const override {
        return "Drag a head, or the ring at a tail · Right-drag orbits";
    }
    void stop();

    bool on = false;
    bool mirror = true;

private:
    struct Grip {
        JointId joint = 0;
        bool tail = false;
        ImVec2 pressed_at;
    };

    std::optional<Grip> grip_at(const PictureFrame& frame) const;
    void follow(const PictureFrame& frame, const Grip& grip);

    Desk& desk_;
    std::optional<Grip> hovered_;
    std::optional<Grip> held_;
    std::optional<rigging::EditBone> move_;
    std::optional<Skeleton> moved_; ///< Shown until the move has had its turn.
};

} // namespace weightroom
