#pragma once

#include "exercises/action.h"
#include "exercises/workbench.h"

namespace weightroom {

struct Painted {
    Weights weights;
    Hindrances hindrances;
};

/// The skin that a stroke has covered so far. Each dab is laid once, however often the stroke is shown as it
/// grows.
class StrokeTrail {
public:
    /// What the stroke makes of the bench's weights. From one call to the next it may only gain dabs.
    Painted painted(const Workbench& bench, const action::Stroke& stroke);
    /// The same, to draw while the button is still down. A stroke that will be refused changes nothing.
    Weights preview(const Workbench& bench, const action::Stroke& stroke);

private:
    std::size_t dabs_laid_ = 0;
    Selection own_ = Selection::of({});
    Selection image_ = Selection::of({});
    std::optional<Selection> mask_;
    std::vector<VertexId> masked_by_;
};

} // namespace weightroom
