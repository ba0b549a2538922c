#pragma once

#include "app/screens/picture_frame.h"

namespace weightroom {

struct Figure;

/// A screen's own use of the viewport, in place of posing and the tools. It draws the bones itself.
class PictureMode {
public:
    virtual ~PictureMode() = default;
    /// Straight after the viewport's own item. Returns whether it has the pointer, which is else the
    /// camera's.
    virtual bool take_pointer(const PictureFrame& frame, const Figure& figure, bool camera_has_it) = 0;
    virtual void draw_over(const PictureFrame& frame) const = 0;
    /// What the pointer is for.
    virtual std::string_view advice() const { return {}; }
};

} // namespace weightroom
