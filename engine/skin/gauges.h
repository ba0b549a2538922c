#pragma once

#include <vector>

#include "engine/influences.h"
#include "engine/parallel.h"
#include "engine/skin/gauge_reading.h"

namespace weightroom {

/// Sites and their gauges: see gauge_reading.h.
class Gauges {
public:
    /// The gauges that follow are this site's.
    void add_site(Vec3 facing = {});
    /// Reads `scale` times the way from where `from` puts the place to where `to` does. Both are normalised
    /// first, and an empty row leaves the place at rest.
    void add(Vec3 place, const Influences& from, const Influences& to, float scale);

    std::span<const GaugeSite> sites() const { return sites_; }
    std::span<const Gauge> gauges() const { return gauges_; }
    std::span<const GaugeTerm> terms() const { return terms_; }

private:
    std::vector<GaugeSite> sites_;
    std::vector<Gauge> gauges_;
    std::vector<GaugeTerm> terms_;
};

/// Poses of one skeleton, laid out as SweepView::cells.
class PoseTable {
public:
    explicit PoseTable(std::size_t joints) : joints_(static_cast<std::uint32_t>(joints)) {}

    /// A matrix for each joint.
    void add(std::span<const Affine> matrices);

    std::uint32_t size() const { return poses_; }
    std::uint32_t groups() const { return (poses_ + group_poses - 1) / group_poses; }
    std::uint32_t joints() const { return joints_; }
    std::span<const float> cells() const { return cells_; }

private:
    std::uint32_t joints_ = 0;
    std::uint32_t poses_ = 0;
    std::vector<float> cells_;
};

SweepView view_of(const Gauges& gauges, const PoseTable& poses);

/// A reading for each pose.
std::vector<GaugeReading> sweep_on_host(const Gauges& gauges, const PoseTable& poses, RangeRunner run);

} // namespace weightroom
