#pragma once

// Each kind of fault is one function, and one line of the table in plant.cpp.

#include <random>
#include <span>

#include "engine/plant/plant.h"

namespace weightroom {

/// Draws the same numbers with every standard library, which its distributions do not.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(engine_() >> 8U) / 0x1p24F;
    }
    std::size_t below(std::size_t count) { return engine_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }

private:
    std::mt19937 engine_;
};

/// A range of some quantity for each strength.
using ByStrength = std::array<std::array<float, 2>, all_strengths.size()>;

/// One try at planting.
struct Plot {
    const Body& body;
    const Weights& by_point; ///< The sound weights of each point, normalised.
    const PlantOrder& order;
    Dice& dice;
    Weights weights; ///< For each vertex: the sound weights, for the planter to change.

    float draw(const ByStrength& ranges);
    /// The row without the weakest influences that would make it a second fault, of count.
    Influences within_limit(PointId point, const Influences& row) const;
    void set(PointId point, const Influences& row) { set_point_weights(body.surface, weights, point, row); }
};

/// The row with this share of all its weight handed to the joint.
inline Influences mixed_with(const Influences& row, JointId joint, float weight) {
    Influences result{{joint, weight}};
    add_scaled(result, row, 1 - weight);
    return result;
}

/// Each returns the joint of the fault. If the place that it drew does not suit, it changes and returns
/// nothing.
std::optional<JointId> plant_bleed(Plot& plot);
std::optional<JointId> plant_unweighted(Plot& plot);
std::optional<JointId> plant_extra_influences(Plot& plot);
std::optional<JointId> plant_bad_sums(Plot& plot);
std::optional<JointId> plant_tear(Plot& plot);
std::optional<JointId> plant_crease(Plot& plot);
std::optional<JointId> plant_wide_blend(Plot& plot);
std::optional<JointId> plant_lopsided_blend(Plot& plot);

} // namespace weightroom
