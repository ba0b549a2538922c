#include <fmt/core.h>

#include <algorithm>

#include "engine/autorig/markers.h"
#include "engine/autorig/spans.h"
#include "engine/lower_case.h"
#include "engine/turns.h"

namespace weightroom {
namespace {

// Shares of the body's height.
constexpr float skin_margin_share = 0.004F;  ///< A marker on the skin counts as inside.
constexpr float chin_margin_share = 0.02F;   ///< The chin is meant to be on it.
constexpr float astray_share = 0.05F;        ///< So far beyond the whole mesh, it was not meant for this one.
constexpr float off_centre_share = 0.025F;   ///< More than a click misses by.
constexpr float shortest_bone_share = 0.01F; ///< Any shorter, and a bone has no direction to speak of.
constexpr float unlike_twin_share = 0.03F;

/// No upper arm or thigh is so many times as long as the bone below it, or so many times as short.
constexpr float lopsided_ratio = 2;
/// No mesh is modelled with a limb folded further.
constexpr float folded_degrees = 120;

/// From the trunk outward.
using MarkedLimb = std::array<Marker, 3>;

class MarkerChecker {
public:
    MarkerChecker(const Surface& surface, const Markers& markers)
        : surface_(surface),
          markers_(markers),
          bounds_(bounds_of(surface.points)),
          height_(bounds_.high.y - bounds_.low.y),
          middle_x_(body_middle_x(surface)) {}

    /// At most one for each marker, since mending the gravest often mends the rest.
    std::vector<MarkerDoubt> run() {
        using enum Marker;
        for (const Marker marker : all_markers) {
            check_presence(marker);
        }
        check_above(neck, pelvis);
        check_above(chin, pelvis);
        for (const auto& side : {std::array{left_shoulder, left_hip, left_knee, left_ankle},
                                 std::array{right_shoulder, right_hip, right_knee, right_ankle}}) {
            const auto [shoulder, hip, knee, ankle] = side;
            check_above(shoulder, pelvis);
            check_above(shoulder, hip);
            check_below(knee, has(hip) ? hip : pelvis);
            check_below(ankle, knee);
        }
        check_limb({left_shoulder, left_elbow, left_wrist});
        check_limb({right_shoulder, right_elbow, right_wrist});
        check_chin();
        for (const Marker marker : all_markers) {
            check_inside(marker);
            check_centred(marker);
        }
        check_proportions({left_shoulder, left_elbow, left_wrist});
        check_proportions({right_shoulder, right_elbow, right_wrist});
        check_proportions({has(left_hip) ? left_hip : pelvis, left_knee, left_ankle});
        check_proportions({has(right_hip) ? right_hip : pelvis, right_knee, right_ankle});
        for (const Marker marker : all_markers) {
            check_twin(marker);
        }
        std::ranges::stable_sort(doubts_, {}, [](const auto& d) { return std::pair(!d.blocks, d.marker); });
        return doubts_;
    }

private:
    static std::string noun(Marker marker) { return lower_case(title_of(marker)); }

    /// Whether it is placed, and nothing is yet known against it.
    bool has(Marker marker) const {
        return markers_.contains(marker) && std::ranges::count(doubts_, marker, &MarkerDoubt::marker) == 0;
    }
    Vec3 at(Marker marker) const { return markers_.at(marker); }

    void doubt(Marker marker, bool blocks, std::string_view words) {
        doubts_.push_back({marker, blocks, fmt::format("The {} {}", noun(marker), words)});
    }

    void check_presence(Marker marker) {
        if (!markers_.contains(marker)) {
            if (is_needed(marker)) {
                doubt(marker, true, fmt::format("has no marker yet. Place one. {}", summary_of(marker)));
            }
        } else if (!(bounds_.distance_to(at(marker)) <= astray_share * height_)) {
            doubt(marker, true, "is far from the mesh. Place it on the body, in the mesh's own units.");
        } else if (side_of(marker) != 0 && (at(marker).x - middle_x_) * side_of(marker) <= 0) {
            doubt(marker, true,
                  fmt::format("is on the wrong side. Left and right are the character's own, so from the "
                              "front it belongs on your {}.",
                              side_of(marker) > 0 ? "right" : "left"));
        }
    }

    bool rises(Marker low, Marker high) const {
        return !has(low) || !has(high) || at(high).y - at(low).y >= shortest_bone_share * height_;
    }
    void check_above(Marker marker, Marker other) {
        if (!rises(other, marker)) {
            doubt(marker, true,
                  fmt::format("is not above the {}. Move it up. {}", noun(other), summary_of(marker)));
        }
    }
    void check_below(Marker marker, Marker other) {
        if (!rises(marker, other)) {
            doubt(marker, true,
                  fmt::format("is not below the {}. Move it down. {}", noun(other), summary_of(marker)));
        }
    }

    void check_limb(const MarkedLimb& limb) {
        const auto [root, hinge, end] = limb;
        for (const auto& [inner, outer] : {std::pair(root, hinge), std::pair(hinge, end)}) {
            if (has(inner) && has(outer) && distance(at(inner), at(outer)) < shortest_bone_share * height_) {
                doubt(outer, true,
                      fmt::format("is on top of the {}. Move it. {}", noun(inner), summary_of(outer)));
            }
        }
        if (has(root) && has(hinge) && has(end) &&
            degrees_between(at(hinge) - at(root), at(end) - at(hinge)) > folded_degrees) {
            doubt(hinge, true,
                  fmt::format("is not between the {} and the {}. Put the three in order along the arm.",
                              noun(root), noun(end)));
        }
    }

    /// A big head's chin may hang a little lower than its neck begins.
    void check_chin() {
        if (!has(Marker::chin) || !has(Marker::neck)) {
            return;
        }
        const Vec3 offset = at(Marker::chin) - at(Marker::neck);
        if (offset.y < -std::abs(offset.z) / 2) {
            doubt(Marker::chin, true,
                  "is below the neck. Put the neck at its base, and the chin on the face.");
        } else if (offset.z < 0) {
            doubt(Marker::chin, false,
                  "is behind the neck. Place it from the front, with the face toward +Z.");
        }
    }

    /// In the flesh, or in a hollow that has some before, behind and on both sides of it.
    bool is_enclosed(Vec3 place, float margin) const {
        int walled = 0;
        for (const Vec3 way : {Vec3{0, 0, 1}, Vec3{1, 0, 0}}) {
            const auto spans = autorig::spans_along(surface_, {place, way});
            if (std::ranges::any_of(spans, [&](const auto& span) { return span.holds(0, margin); })) {
                return true;
            }
            walled += !spans.empty() && spans.front().from < 0 && spans.back().to > 0 ? 1 : 0;
        }
        return walled == 2;
    }

    void check_inside(Marker marker) {
        if (!has(marker)) {
            return;
        }
        // The chin is on the edge of the outline, so a line through it may just miss.
        const bool chin = marker == Marker::chin;
        const float margin = (chin ? chin_margin_share : skin_margin_share) * height_;
        if (!is_enclosed(at(marker), margin) && !is_enclosed(at(marker) + Vec3{0, margin, 0}, margin)) {
            doubt(marker, false,
                  chin ? "is off the face. Place it again, on the skin."
                       : "is outside the body, so the skin would swing round it. Place it again, inside.");
        }
    }

    void check_centred(Marker marker) {
        if (has(marker) && side_of(marker) == 0 &&
            std::abs(at(marker).x - middle_x_) > off_centre_share * height_) {
            doubt(marker, false, "is off the centre line, so the spine would lean. Move it to the middle.");
        }
    }

    void check_proportions(const MarkedLimb& limb) {
        const auto [root, hinge, end] = limb;
        if (!has(root) || !has(hinge) || !has(end)) {
            return;
        }
        const float upper = distance(at(root), at(hinge));
        const float lower = distance(at(hinge), at(end));
        if (std::max(upper, lower) > lopsided_ratio * std::min(upper, lower)) {
            doubt(hinge, false,
                  fmt::format("is very near the {}. It usually lies about half way along the limb.",
                              noun(upper < lower ? root : end)));
        }
    }

    /// A mesh that is posed unevenly has uneven markers, so it is a fault only where the mirror image is in
    /// the body too.
    void check_twin(Marker marker) {
        const Marker twin = twin_of(marker);
        if (side_of(marker) >= 0) {
            return;
        }
        if (!is_needed(marker) && markers_.contains(marker) != markers_.contains(twin)) {
            const Marker absent = markers_.contains(marker) ? twin : marker;
            doubt(absent, false,
                  fmt::format("has no marker, so it will mirror the {}.", noun(twin_of(absent))));
        }
        if (!has(marker) || !has(twin)) {
            return;
        }
        const Vec3 image{2 * middle_x_ - at(twin).x, at(twin).y, at(twin).z};
        const float apart = distance(image, at(marker)) / height_;
        if (apart > unlike_twin_share && is_enclosed(image, skin_margin_share * height_)) {
            doubt(marker, false,
                  fmt::format("is {:.0f} % of the body's height from where the {} would mirror to, so the "
                              "two sides would bend differently. Move whichever is wrong.",
                              100 * apart, noun(twin)));
        }
    }

    const Surface& surface_;
    const Markers& markers_;
    Bounds bounds_;
    float height_;
    float middle_x_;
    std::vector<MarkerDoubt> doubts_;
};

} // namespace

std::vector<MarkerDoubt> check_markers(const Surface& surface, const Markers& markers) {
    return MarkerChecker(surface, markers).run();
}

} // namespace weightroom
