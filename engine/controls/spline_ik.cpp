// A few handles cannot describe every kink of a chain. So the chain keeps its offsets from the spline that it
// would have if the handles lay on it, and those are carried over to the spline through the real handles.

#include <algorithm>

#include "engine/controls/dependencies.h"
#include "engine/controls/frames.h"
#include "engine/controls/free_pose.h"
#include "engine/controls/ik.h"

namespace weightroom::solving {
namespace {

/// The heads of a chain and then its tail, with how far along it each is.
class ChainLine {
public:
    ChainLine(const Skeleton& skeleton, const Constraint& spline, std::span<const Affine> matrices) {
        for (const JointId joint : chain_of(skeleton, spline)) {
            add(posed_head(skeleton, matrices, joint));
        }
        add(transform_point(matrices[spline.owner], mean_tip(skeleton[spline.owner])));
    }

    std::size_t bones() const { return points_.size() - 1; }
    Vec3 bone(std::size_t index) const { return points_[index + 1] - points_[index]; }
    /// From 0 at the chain's root to 1 at its end, for a place part of the way along one bone.
    float share_at(std::size_t index, float part) const {
        return saturated(std::lerp(lengths_[index], lengths_[index + 1], part) / lengths_.back());
    }
    Vec3 at(float share) const {
        const float along = share * lengths_.back();
        std::size_t index = 0;
        while (index + 1 < bones() && lengths_[index + 1] < along) {
            ++index;
        }
        return points_[index] + normalized(bone(index)) * (along - lengths_[index]);
    }

private:
    void add(Vec3 point) {
        lengths_.push_back(points_.empty() ? 0 : lengths_.back() + distance(points_.back(), point));
        points_.push_back(point);
    }

    std::vector<Vec3> points_;
    std::vector<float> lengths_;
};

struct OnSpline {
    Vec3 place;
    Vec3 tangent;
};

/// A Catmull-Rom spline through two or more knots, whose first and last spans are parabolas.
OnSpline on_spline(std::span<const Vec3> knots, float share) {
    const std::size_t spans = knots.size() - 1;
    const float along = share * static_cast<float>(spans);
    const std::size_t span = std::min(static_cast<std::size_t>(along), spans - 1);
    const float t = along - static_cast<float>(span);
    const Vec3 chord = knots[span + 1] - knots[span];
    const auto slope = [&](std::size_t knot) { return (knots[knot + 1] - knots[knot - 1]) / 2; };
    Vec3 leaving = span > 0 ? slope(span) : chord;
    const Vec3 arriving = span + 1 < spans ? slope(span + 1) : 2 * chord - leaving;
    leaving = span > 0 ? leaving : 2 * chord - arriving;
    const Vec3 square = 3 * chord - 2 * leaving - arriving;
    const Vec3 cube = leaving + arriving - 2 * chord;
    return {knots[span] + (leaving + (square + cube * t) * t) * t, leaving + (2 * square + 3 * t * cube) * t};
}

/// The chain's shape, bent as the handles are, in short straight pieces.
std::vector<Vec3> bent_path(const ChainLine& line, std::span<const Vec3> stations,
                            std::span<const Vec3> handles) {
    // To a bone: on a circle of six bones they stray by 0.2 % of its radius.
    constexpr std::size_t pieces = 8;
    std::vector<Vec3> path;
    Quat carried;
    for (std::size_t at = 0; at <= line.bones() * pieces; ++at) {
        const std::size_t bone = std::min(at / pieces, line.bones() - 1);
        const float share = line.share_at(bone, static_cast<float>(at - bone * pieces) / pieces);
        const OnSpline before = on_spline(stations, share);
        const OnSpline after = on_spline(handles, share);
        carried = turn_between(rotate(carried, before.tangent), after.tangent) * carried;
        path.push_back(after.place + rotate(carried, line.at(share) - before.place));
    }
    return path;
}

/// The first place from that piece on that is `reach` from `from`. The path runs straight on beyond its end.
Vec3 next_on_path(std::span<const Vec3> path, std::size_t& piece, Vec3 from, float reach) {
    while (piece + 2 < path.size() && distance(path[piece + 1], from) < reach) {
        ++piece;
    }
    const Vec3 direction = normalized(path[piece + 1] - path[piece]);
    const Vec3 nearest = path[piece] + direction * dot(from - path[piece], direction);
    const float aside = distance(nearest, from);
    return nearest + direction * std::sqrt(std::max(0.0F, reach * reach - aside * aside));
}

} // namespace

std::vector<Vec3> spline_stations(const Skeleton& skeleton, const Constraint& spline,
                                  std::span<const Affine> matrices) {
    const ChainLine line(skeleton, spline, matrices);
    std::vector<Vec3> stations(spline.curve.size());
    for (std::size_t at = 0; at < stations.size(); ++at) {
        stations[at] = line.at(static_cast<float>(at) / static_cast<float>(stations.size() - 1));
    }
    return stations;
}

ChainTurns spline_turns(const Skeleton& skeleton, const Constraint& spline,
                        std::span<const Affine> matrices) {
    const ChainLine line(skeleton, spline, matrices);
    std::vector<Vec3> handles(spline.curve.size());
    std::transform(spline.curve.begin(), spline.curve.end(), handles.begin(),
                   [&](JointId handle) { return posed_head(skeleton, matrices, handle); });
    const std::vector<Vec3> path = bent_path(line, spline_stations(skeleton, spline, matrices), handles);
    ChainTurns turns;
    Quat above;
    Vec3 head = handles.front();
    std::size_t piece = 0;
    for (std::size_t at = 0; at < line.bones(); ++at) {
        const Vec3 tail = next_on_path(path, piece, head, length(line.bone(at)));
        turns.push_back(aiming(line.bone(at), rotate(reversed(above), tail - head)));
        above = above * turns.back();
        head += rotate(above, line.bone(at));
    }
    return turns;
}

} // namespace weightroom::solving
