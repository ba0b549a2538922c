#pragma once

// What the colours on the skin mean. A Colouring carries its own legend, so the two cannot disagree.

#include <array>
#include <span>
#include <string>
#include <vector>

#include "engine/surface.h"

namespace weightroom {

struct Body;

/// sRGB, 0 to 1.
struct Colour {
    float red = 0;
    float green = 0;
    float blue = 0;
    float alpha = 1;
};

constexpr Colour hex_colour(std::uint32_t rgb, float alpha = 1) {
    return {static_cast<float>(rgb >> 16U) / 255, static_cast<float>((rgb >> 8U) & 255U) / 255,
            static_cast<float>(rgb & 255U) / 255, alpha};
}

inline constexpr Colour accent_colour = hex_colour(0x5CB8FF);
inline constexpr Colour clay_colour = hex_colour(0xD6BEA9);
/// Also striped, so that it stands apart from every ramp whatever colours the eye can tell.
inline constexpr Colour unweighted_colour = hex_colour(0xFF5CD6);
/// Of the dot on a faulty vertex.
inline constexpr Colour mark_colour = hex_colour(0xE8173D);

/// Colours spread evenly from 0 to 1.
struct ColourRamp {
    std::vector<Colour> stops = std::vector<Colour>(1, clay_colour);
    bool stepped = false; ///< Bands of equal width, with no blending.

    Colour at(float place) const;
};

enum class WeightRamp : std::uint8_t { colour_blind_safe, blender };
inline constexpr std::array all_weight_ramps{WeightRamp::colour_blind_safe, WeightRamp::blender};

/// "colour-blind-safe" or "blender".
std::string_view name_of(WeightRamp ramp);

/// One vertex's colour. `on_ramp` and `unweighted` are 0 or 1, and blend across a triangle.
struct Tint {
    float place = 0; ///< On the ramp.
    float on_ramp = 0;
    float unweighted = 0;
    /// In a map of regions: how firmly it is in its own, which places the border along an edge.
    float lead = 0;
};

inline constexpr std::size_t region_colours = 7;

struct Legend {
    std::string title;
    ColourRamp ramp;
    std::vector<std::string> labels; ///< One for each band of a stepped ramp; else spread from end to end.
    Colour plain = clay_colour;      ///< For skin that is not on the ramp.
    std::string plain_label;         ///< Empty when all skin is.
    bool shows_unweighted = false;
    /// The bands are no scale but `region_colours` kinds, so that none ever shows between two others.
    bool regions = false;
};

inline constexpr const char* unweighted_label = "No weight at all";

/// A default Colouring is bare clay.
struct Colouring {
    std::vector<Tint> tints; ///< For each vertex.
    Legend legend;
    std::vector<std::size_t> regions; ///< In a map of regions: each joint's band.

    bool bare() const { return tints.empty(); }
};

Colouring weight_colouring(const Weights& weights, JointId joint, std::string_view joint_name,
                           WeightRamp ramp);

/// A cool band for each count up to `limit`, and one warm band for all above it.
Colouring influence_colouring(const Weights& weights, int limit);

/// `strain` has an entry for each point, and `crease` is the strain at the top of the ramp.
Colouring strain_colouring(const Surface& surface, std::span<const float> strain, float crease);

/// Grey where a vertex's weights add up to 1; blues below that, and oranges above.
Colouring sum_colouring(const Weights& weights);

/// By the share of each point's weight that its twin has on other bones.
Colouring asymmetry_colouring(const Body& body, const Weights& weights);

/// A map of which joint has most of each vertex, on which `chosen` stands out. Bones keep their colours
/// through an edit, unless it makes two of one colour meet.
Colouring dominant_colouring(const Body& body, const Weights& weights, std::optional<JointId> chosen);

// One vertex of each of those.
Tint weight_tint(const Influences& row, JointId joint);
Tint influence_tint(const Influences& row, int limit);
Tint strain_tint(float strain, float crease);
Tint sum_tint(const Influences& row);
Tint asymmetry_tint(const Body& body, const Weights& weights, VertexId vertex);
Tint dominant_tint(const Colouring& map, const Influences& row, std::optional<JointId> chosen);

/// Whether any of the points now has a neighbour that is another joint's, and yet of its colour on the map.
bool colours_meet(const Colouring& map, const Surface& surface, const Weights& weights,
                  std::span<const PointId> points);

} // namespace weightroom
