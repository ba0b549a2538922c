#pragma once

#include "app/screens/picture_frame.h"

namespace weightroom {

/// A screen's own use of the viewport, in place of posing and the tools. It draws the bones itself.
class PictureMode {
public:
    virtual ~PictureMode() = default;
    /// Straight after the viewport's own item. Returns whether it has the pointer, which is else the
    /// camera's.
    virtual bool take_pointer(const PictureFrame& frame, bool camera_has_it) = 0;
    virtual void draw_over(const PictureFrame& frame) const = 0;
};

} // namespace weightroom
