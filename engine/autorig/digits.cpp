// A finger is a peak of the distance from the wrist, through the hand. Lowering a level from the highest
// peak, each stays an island of its own until the level reaches the web beside it.

#include <algorithm>
#include <functional>

#include "engine/autorig/landmarks.h"
#include "engine/bind/paths.h"
#include "engine/disjoint_sets.h"

namespace weightroom::autorig {
namespace {

/// Across the hand's longest side: about 2 mm in life, which parts fingers that do not touch.
constexpr float hand_cubes = 90;
/// A stout hand has stout fingers, and needs no more.
constexpr float most_hand_cubes = 50'000;
/// Of the hand's length. A knuckle or a stud stands out less, and even a stubby finger more.
constexpr float shortest_digit_share = 0.11F;
/// A mitten has two peaks: its thumb and its end.
constexpr std::size_t fewest_digits = 3;
/// A thumb's web is at most this share as far from the wrist as the fingers' are.
constexpr float thumb_web_share = 0.85F;

using Visit = std::function<void(std::uint32_t other, float apart)>;

/// The hand's cubes, or the points of its skin.
struct HandGraph {
    std::span<const Vec3> places;
    std::function<void(std::uint32_t, const Visit&)> around;
};

struct Peak {
    std::uint32_t top = 0;
    std::vector<std::uint32_t> members; ///< Down to the web.
    std::optional<float> web;           ///< Its distance from the wrist.
};

/// Those that stand at least `least` above a web. `order` runs away from the wrist.
std::vector<Peak> peaks_of(const HandGraph& graph, std::span<const std::uint32_t> order,
                           std::span<const float> lengths, float least) {
    DisjointSets islands(graph.places.size());
    std::map<std::uint32_t, Peak> rising; // By each island's leader.
    std::vector<bool> dry(graph.places.size());
    std::vector<Peak> peaks;
    for (const std::uint32_t node : order | std::views::reverse) {
        dry[node] = true;
        rising[node] = {node, {node}};
        graph.around(node, [&](std::uint32_t other, float) {
            if (!dry[other] || islands.find(other) == islands.find(node)) {
                return;
            }
            Peak high = std::move(rising.extract(islands.find(other)).mapped());
            Peak low = std::move(rising.extract(islands.find(node)).mapped());
            if (lengths[low.top] > lengths[high.top]) {
                std::swap(low, high);
            }
            const bool web = lengths[low.top] - lengths[node] >= least;
            for (Peak* const peak : {&low, &high}) {
                if (web && !peak->web) {
                    peak->web = lengths[node];
                    peaks.push_back(*peak);
                }
            }
            high.members.insert(high.members.end(), low.members.begin(), low.members.end());
            islands.join(node, other);
            rising[islands.find(node)] = std::move(high);
        });
    }
    return peaks;
}

/// The middle of the finger at one distance from the wrist, from where the links cross that level.
std::optional<Vec3> middle_at(const HandGraph& graph, const Peak& peak, std::span<const float> lengths,
                              float level) {
    std::vector<Vec3> crossings;
    for (const std::uint32_t node : peak.members) {
        graph.around(node, [&](std::uint32_t other, float) {
            if (lengths[node] >= level && lengths[other] < level) {
                const float share = (lengths[node] - level) / (lengths[node] - lengths[other]);
                crossings.push_back(lerp(graph.places[node], graph.places[other], share));
            }
        });
    }
    return crossings.empty() ? std::nullopt : std::optional(lump_of(crossings).centre);
}

/// A digit's middle line, from its web to its tip.
struct FreeDigit {
    static constexpr std::array shares{0.15F, 0.35F, 0.5F, 0.68F, 0.92F};
    std::array<Vec3, shares.size()> middles;
    float web = 0;
    float length = 0;

    /// At that distance from the wrist. Behind the web it runs straight on into the hand.
    Vec3 at(float level) const {
        const float share = (level - web) / length;
        if (share < shares.front()) {
            return middles[0] + normalized(middles[0] - middles[2]) * ((shares.front() - share) * length);
        }
        const auto next = static_cast<std::size_t>(std::upper_bound(shares.begin(), shares.end() - 1, share) -
                                                   shares.begin());
        return lerp(middles[next - 1], middles[next],
                    saturated((share - shares[next - 1]) / (shares[next] - shares[next - 1])));
    }
};

std::vector<FreeDigit> free_digits(const HandGraph& graph, Vec3 elbow, Vec3 wrist, const Bounds& box) {
    const auto beyond = [&](std::uint32_t node) {
        return dot(graph.places[node] - wrist, normalized(wrist - elbow));
    };
    const auto in_hand = [&](std::uint32_t node) {
        return beyond(node) >= 0 && box.distance_to(graph.places[node]) == 0;
    };
    std::vector<Reached> starts;
    for (std::uint32_t node = 0; node < graph.places.size(); ++node) {
        bool at_wrist = false;
        if (in_hand(node)) {
            graph.around(node, [&](std::uint32_t other, float) { at_wrist = at_wrist || beyond(other) < 0; });
        }
        if (at_wrist) {
            starts.emplace_back(distance(graph.places[node], wrist), node);
        }
    }
    std::vector<float> lengths(graph.places.size(), INFINITY);
    const auto order = spread_paths(lengths, starts, [&](std::uint32_t node, const auto& step) {
        graph.around(
            node, [&](std::uint32_t other, float apart) { step(other, in_hand(other) ? apart : INFINITY); });
    });
    if (order.empty()) {
        return {};
    }
    std::vector<FreeDigit> digits;
    for (const Peak& peak : peaks_of(graph, order, lengths, shortest_digit_share * lengths[order.back()])) {
        FreeDigit digit{.web = *peak.web, .length = lengths[peak.top] - *peak.web};
        std::ranges::transform(FreeDigit::shares, digit.middles.begin(), [&](float share) {
            return middle_at(graph, peak, lengths, digit.web + share * digit.length)
                .value_or(graph.places[peak.top]);
        });
        digits.push_back(digit);
    }
    return digits;
}

/// The cubes that are left when so many layers have been peeled off.
HandGraph core_of(const Solid& solid, int layers) {
    constexpr float face_steps = 1.2F; // Between the way to a cube that shares a face, and to one at an edge.
    std::vector<bool> left(solid.size(), true);
    for (int layer = 0; layer < layers; ++layer) {
        const std::vector<bool> before = left;
        for (CubeId cube = 0; cube < solid.size(); ++cube) {
            int covered_faces = 0;
            solid.around(cube, [&](CubeId other, float apart) {
                covered_faces += before[other] && apart < face_steps * solid.step() ? 1 : 0;
            });
            left[cube] = covered_faces == 6;
        }
    }
    return {solid.places(), [&solid, left = std::move(left)](CubeId cube, const Visit& visit) {
                solid.around(cube, [&](CubeId other, float apart) {
                    if (left[cube] && left[other]) {
                        visit(other, apart);
                    }
                });
            }};
}

HandGraph skin_of(const Surface& surface) {
    return {surface.points, [&surface](PointId point, const Visit& visit) {
                for (const PointId other : surface.neighbours[point]) {
                    visit(other, distance(surface.points[point], surface.points[other]));
                }
            }};
}

/// Takes `more` instead, if it tells more of the fingers apart.
void refine(std::vector<FreeDigit>& found, const std::vector<FreeDigit>& more) {
    if (more.size() > found.size() && more.size() <= Digits().size()) {
        found = more;
        return;
    }
    // Peeling may cut a thin thumb off as it parts two fingers. What was lost is far from all that is left.
    std::vector<FreeDigit> both = more;
    for (const FreeDigit& digit : found) {
        const auto is_near = [&](const FreeDigit& other) {
            return distance(other.middles.back(), digit.middles.back()) < digit.length / 2;
        };
        if (std::ranges::none_of(more, is_near)) {
            both.push_back(digit);
        }
    }
    if (both.size() > found.size() && both.size() <= Digits().size()) {
        found = both;
    }
}

Digits named_digits(std::vector<FreeDigit> found, Vec3 wrist) {
    Digits digits;
    std::ranges::stable_sort(found, std::greater{}, &FreeDigit::length);
    found.resize(std::min(found.size(), digits.size()));
    std::ranges::stable_sort(found, {}, &FreeDigit::web);
    // Hands are modelled with the thumb to the front, where there is none to tell by.
    Vec3 thumb_side = wrist + Vec3{0, 0, 4 * found.back().web};
    if (found.size() == digits.size() || found.front().web < thumb_web_share * found[1].web) {
        // Only two of a thumb's bones are free. The third runs back almost to the wrist.
        const FreeDigit& thumb = found.front();
        const Vec3 knuckle = thumb.at(thumb.web);
        digits[0] = {lerp(wrist, knuckle, 0.4F), knuckle, thumb.middles[2], thumb.middles[4]};
        thumb_side = thumb.middles[2];
        found.erase(found.begin());
    }
    // The row of the fingers runs between the two that are farthest apart.
    Vec3 row;
    for (const FreeDigit& a : found) {
        for (const FreeDigit& b : found) {
            row = distance(a.middles[0], b.middles[0]) > length(row) ? a.middles[0] - b.middles[0] : row;
        }
    }
    row = dot(row, thumb_side - wrist) > 0 ? -row : row;
    std::ranges::stable_sort(found, {},
                             [&](const FreeDigit& digit) { return dot(digit.middles[0] - wrist, row); });
    // Fingers that touch seem to part late, and the outer ones early, so all take one level for their webs.
    float web = 0;
    for (const FreeDigit& digit : found) {
        web += digit.web / static_cast<float>(found.size());
    }
    /// Of the length beyond the web, which reaches nearly half way along the first bone.
    constexpr std::array joint_shares{-0.26F, 0.28F, 0.64F, 0.92F};
    for (std::size_t finger = 0; finger < found.size(); ++finger) {
        const FreeDigit& digit = found[finger];
        const float from = std::min(web, digit.web + digit.length / 2);
        std::ranges::transform(joint_shares, digits[finger + 1].emplace().begin(), [&](float share) {
            return digit.at(std::lerp(from, digit.web + digit.length, share));
        });
    }
    return digits;
}

} // namespace

Digits find_digits(const Surface& surface, const Bounds& hand, float volume, Vec3 elbow, Vec3 wrist) {
    /// Of the hand's size. The rough box may have missed the ends of thin fingers.
    constexpr float margin_share = 0.25F;
    constexpr float bridged_share = 0.05F;
    const Vec3 span = hand.high - hand.low;
    const float size = std::max({span.x, span.y, span.z, distance(elbow, wrist) / 4});
    const Vec3 margin = Vec3{1, 1, 1} * (margin_share * size);
    const Bounds box{hand.low - margin, hand.high + margin};
    const float step = std::max(size / hand_cubes, std::cbrt(volume / most_hand_cubes));
    const Solid solid(surface, box, wrist.x, step, bridged_share * size, Hollows::kept);
    std::vector<FreeDigit> found = free_digits(core_of(solid, 0), elbow, wrist, box);
    // Fingers that touch are one solid. But the skin may still run down between them, or else they may come
    // apart when the outermost cubes are peeled off.
    constexpr int most_peeled = 2;
    for (int peeled = 0; peeled <= most_peeled && found.size() < Digits().size(); ++peeled) {
        refine(found,
               free_digits(peeled == 0 ? skin_of(surface) : core_of(solid, peeled), elbow, wrist, box));
    }
    return found.size() < fewest_digits ? Digits{} : named_digits(std::move(found), wrist);
}

} // namespace weightroom::autorig
