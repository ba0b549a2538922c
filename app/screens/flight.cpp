#include "app/screens/flight.h"

#include "app/viewport/navigation.h"

namespace weightroom {
namespace {

Pose between(const Pose& from, const Pose& to, float share) {
    Pose pose;
    for (const Pose* end : {&from, &to}) {
        for (const auto& entry : end->turned()) {
            for (const Axis axis : all_axes) {
                pose.set(entry.first, axis,
                         std::lerp(from.degrees(entry.first, axis), to.degrees(entry.first, axis), share));
            }
        }
    }
    return pose;
}

} // namespace

std::optional<Flight::Place> Flight::at(double time) const {
    const auto passed = static_cast<float>((time - start) / seconds);
    if (passed >= 1) {
        return std::nullopt;
    }
    const float share = smoothstep(0, 1, passed);
    return Place{between(from.pose, to.pose, share), between(from.camera, to.camera, share)};
}

} // namespace weightroom
