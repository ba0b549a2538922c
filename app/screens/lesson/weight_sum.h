#pragma once

// The watched vertex: its weights as sliders, and its place as the sum that they make.

#include "app/screens/lesson/lesson_desk.h"
#include "app/screens/picture_frame.h"

namespace weightroom {

class WeightSum {
public:
    WeightSum(LessonDesk& desk, VertexId vertex);

    /// Laid out at the cursor.
    void draw_sliders();
    void draw_terms() const;
    /// The vertex, and where each joint alone would put it.
    void draw_over(const PictureFrame& frame, const Figure& figure) const;

private:
    const Influences& row() const { return (*desk_.weights())[vertex_]; }

    LessonDesk& desk_;
    VertexId vertex_;
    std::vector<JointId> joints_;           ///< That of the first movement, after its parent.
    std::optional<action::SetWeight> held_; ///< What letting go of a slider will send.
};

} // namespace weightroom
