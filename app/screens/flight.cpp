#include "app/screens/flight.h"

#include <algorithm>

#include "app/viewport/navigation.h"

namespace weightroom {

std::optional<Flight::Place> Flight::at(double time) const {
    const auto passed = static_cast<float>((time - start) / seconds);
    if (passed >= 1) {
        return std::nullopt;
    }
    const float legs = std::max(0.0F, passed) * static_cast<float>(via.size() + 1);
    const std::size_t leg = std::min(static_cast<std::size_t>(legs), via.size());
    const Place& last = leg == 0 ? from : via[leg - 1];
    const Place& next = leg == via.size() ? to : via[leg];
    const float share = smoothstep(0, 1, legs - static_cast<float>(leg));
    return Place{between(last.pose, next.pose, share), between(last.camera, next.camera, share)};
}

} // namespace weightroom
