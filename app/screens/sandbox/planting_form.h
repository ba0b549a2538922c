#pragma once

#include "app/screens/desk.h"
#include "app/widgets/ui.h"

namespace weightroom {

/// The kind, the strength and the seed of a fault to practise on, and the button that plants it.
class PlantingForm {
public:
    static constexpr float height_units = 112;

    void draw(Desk& desk, Rect rect);
    /// Once a frame. True once for each planting that changed the weights.
    bool has_just_planted(const Desk& desk);

    bool open = false;

private:
    std::size_t kind_ = 0; ///< 0 is any, and then come `all_fault_kinds`.
    std::size_t strength_ = 1;
    int seed_ = 1;
    std::shared_ptr<const Weights> planted_over_; ///< While a planting is under way.
};

} // namespace weightroom
