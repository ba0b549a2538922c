#include "app/viewport/colours.h"

#include <algorithm>

#include "engine/body.h"
#include "engine/diagnose/audit.h"

namespace weightroom {
namespace {

constexpr Colour neutral_grey = hex_colour(0xA9ADB5);

ColourRamp ramp_of(std::initializer_list<std::uint32_t> colours) {
    ColourRamp ramp{.stops = {}};
    for (const std::uint32_t rgb : colours) {
        ramp.stops.push_back(hex_colour(rgb));
    }
    return ramp;
}

ColourRamp weight_ramp(WeightRamp kind) {
    // The default rises steadily in lightness from indigo to yellow, so it reads in grey too.
    return kind == WeightRamp::blender ? ramp_of({0x0000FF, 0x00FFFF, 0x00FF00, 0xFFFF00, 0xFF0000})
                                       : ramp_of({0x463C96, 0x2F74A8, 0x22A396, 0x76CF58, 0xFDE73A});
}

/// The tint in the band that `value` falls in, where `bounds` lie between the bands, in order.
Tint banded(float value, std::span<const float> bounds, const Influences& row) {
    const auto band = static_cast<float>(std::ranges::lower_bound(bounds, value) - bounds.begin());
    return {(band + 0.5F) / static_cast<float>(bounds.size() + 1), 1, row.empty() ? 1.0F : 0.0F};
}

} // namespace

std::string_view name_of(WeightRamp ramp) {
    return ramp == WeightRamp::blender ? "blender" : "colour-blind-safe";
}

Colour ColourRamp::at(float place) const {
    const std::size_t last = stops.size() - 1;
    const float scaled = std::clamp(place, 0.0F, 1.0F) * static_cast<float>(stepped ? stops.size() : last);
    const std::size_t below = std::min(static_cast<std::size_t>(scaled), last);
    const Colour& from = stops[below];
    const Colour& to = stops[std::min(below + 1, last)];
    const float t = stepped ? 0 : scaled - static_cast<float>(below);
    return {std::lerp(from.red, to.red, t), std::lerp(from.green, to.green, t),
            std::lerp(from.blue, to.blue, t)};
}

Colouring weight_colouring(const Weights& weights, JointId joint, std::string_view joint_name,
                           WeightRamp ramp) {
    Colouring colouring{.legend = {.title = "Weight of " + std::string(joint_name),
                                   .ramp = weight_ramp(ramp),
                                   .labels = {"0", "0.5", "1"},
                                   .plain = neutral_grey,
                                   .plain_label = "Zero",
                                   .shows_unweighted = true}};
    for (const Influences& row : weights) {
        colouring.tints.push_back(weight_tint(row, joint));
    }
    return colouring;
}

Colouring influence_colouring(const Weights& weights, int limit) {
    Colouring colouring{.legend = {.title = "Influences on each vertex",
                                   .ramp = {.stops = {}, .stepped = true},
                                   .shows_unweighted = true}};
    Legend& legend = colouring.legend;
    const ColourRamp within = ramp_of({0xE4ECF4, 0x8FBCE0, 0x3569AE});
    for (int count = 1; count <= limit; ++count) {
        legend.ramp.stops.push_back(
            within.at(static_cast<float>(count - 1) / static_cast<float>(std::max(1, limit - 1))));
        legend.labels.push_back(std::to_string(count));
    }
    legend.ramp.stops.push_back(hex_colour(0xFF9A2E));
    legend.labels.push_back(std::to_string(limit + 1) + "+");
    for (const Influences& row : weights) {
        colouring.tints.push_back(influence_tint(row, limit));
    }
    return colouring;
}

Colouring strain_colouring(const Surface& surface, std::span<const float> strain, float crease) {
    Colouring colouring{.legend = {.title = "Strain in this pose",
                                   .ramp = ramp_of({0x6C7890, 0x7A5AA6, 0xC9506F, 0xF98E3C, 0xFCF38A}),
                                   .labels = {"None", "Crease"}}};
    for (const PointId point : surface.point_of) {
        colouring.tints.push_back(strain_tint(strain[point], crease));
    }
    return colouring;
}

Colouring sum_colouring(const Weights& weights) {
    Colouring colouring{.legend = {.title = "Sum of each vertex's weights",
                                   .ramp = ramp_of({0x1F3F9E, 0x3FA2FF, 0xC4C7CD, 0xFFB02E, 0xB8430C}),
                                   .labels = {"< 0.9", "< 1", "1", "> 1", "> 1.1"},
                                   .shows_unweighted = true}};
    colouring.legend.ramp.stepped = true;
    for (const Influences& row : weights) {
        colouring.tints.push_back(sum_tint(row));
    }
    return colouring;
}

Colouring asymmetry_colouring(const Body& body, const Weights& weights) {
    Colouring colouring{.legend = {.title = "Weight unlike the other side",
                                   .ramp = ramp_of({0xC9D6E6, 0xFFD23F, 0xE8692A, 0x7A1F5C}),
                                   .labels = {"None", "> 1%", "> 10%", "> 30%"},
                                   .plain = hex_colour(0x6B717D),
                                   .plain_label = "No twin",
                                   .shows_unweighted = true}};
    colouring.legend.ramp.stepped = true;
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        colouring.tints.push_back(asymmetry_tint(body, weights, vertex));
    }
    return colouring;
}

Tint weight_tint(const Influences& row, JointId joint) {
    const float weight = weight_of(row, joint);
    return {weight, weight > 0 ? 1.0F : 0.0F, row.empty() ? 1.0F : 0.0F};
}

Tint influence_tint(const Influences& row, int limit) {
    const auto bands = static_cast<float>(limit + 1);
    const float band = std::clamp(static_cast<float>(row.size()), 1.0F, bands);
    return {(band - 0.5F) / bands, 1, row.empty() ? 1.0F : 0.0F};
}

Tint strain_tint(float strain, float crease) {
    return {std::min(1.0F, strain / crease), 1, 0};
}

Tint sum_tint(const Influences& row) {
    constexpr std::array bounds{0.9F, 1 - sum_tolerance, 1 + sum_tolerance, 1.1F};
    return banded(row.empty() ? 1 : weight_sum(row), bounds, row);
}

Tint asymmetry_tint(const Body& body, const Weights& weights, VertexId vertex) {
    // Weight that moves to another bone counts twice in a difference.
    constexpr std::array bounds{asymmetry_tolerance, 2 * 0.1F, 2 * 0.3F};
    const auto apart = asymmetry_at(body.surface.point_of[vertex], weights, body.surface, body.symmetry);
    Tint tint = banded(apart.value_or(0), bounds, weights[vertex]);
    tint.on_ramp = apart ? 1 : 0;
    return tint;
}

} // namespace weightroom
