// A bleed is weight on skin that is too far, along the surface, from the skin that the joint owns.

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <queue>

#include "engine/diagnose/detectors.h"
#include "engine/diagnose/strain.h"
#include "engine/region.h"
#include "engine/rig/reach.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// Less weight than this is never a bleed.
constexpr float least_weight = 0.05F;

/// A joint's weight may slope away from its own skin for this far, in radii of the thicker of its limb and
/// the limb that the weight lies on. Beyond it, any weight is a bleed.
constexpr float slope_radii = 3.0F;

/// Nearer in, weight is a bleed where it rises again by this much, as an island, at least this many of the
/// joint's own radii out.
constexpr float island_height = 0.12F;
constexpr float island_radii = 1.0F;

/// Artists let a thumb pull the palm and a lip pull the cheek. So a bleed is only a note unless it covers a
/// triangle's worth of points, and gets farther from the joint's skin than both the limb under it is thick
/// and this share of the model's size.
constexpr std::size_t least_points = 3;
constexpr float least_reach_share = 0.025F;

/// For each point, the most weight that is held all the way along some path from the joint's own skin.
std::vector<float> connected_weight(const Surface& surface, std::span<const float> weight,
                                    std::span<const float> radii) {
    std::vector<float> held(surface.size());
    std::priority_queue<std::pair<float, PointId>> frontier;
    for (PointId point = 0; point < surface.size(); ++point) {
        if (radii[point] < island_radii && weight[point] > 0) {
            held[point] = weight[point];
            frontier.emplace(weight[point], point);
        }
    }
    while (!frontier.empty()) {
        const auto [level, point] = frontier.top();
        frontier.pop();
        for (const PointId next : surface.neighbours[point]) {
            if (const float through = std::min(level, weight[next]); through > held[next]) {
                held[next] = through;
                frontier.emplace(through, next);
            }
        }
    }
    return held;
}

/// A piece that moves as one, such as a plate or a sword, was given to its joint on purpose.
std::vector<bool> rigid_pieces(const Patient& patient) {
    const Surface& surface = patient.body.surface;
    std::vector<const Influences*> first(surface.size());
    std::vector<bool> rigid(surface.size(), true);
    std::vector<float> area(surface.size());
    float total = 0;
    for (PointId point = 0; point < surface.size(); ++point) {
        const auto part = surface.part[point];
        first[part] = first[part] != nullptr ? first[part] : &patient.by_point[point];
        rigid[part] = rigid[part] && difference(*first[part], patient.by_point[point]) < least_weight;
        area[part] += surface.areas[point];
        total += surface.areas[point];
    }
    for (std::size_t part = 0; part < rigid.size(); ++part) {
        rigid[part] = rigid[part] && area[part] < total / 2;
    }
    return rigid;
}

/// One joint's weight on each point, and each point's distance from that joint's skin in radii of its limb.
struct Spread {
    JointId joint;
    std::vector<float> weight;
    std::vector<float> radii;
};

Spread spread_of(const Patient& patient, JointId joint) {
    const Body& body = patient.body;
    Spread spread{joint};
    for (const Influences& row : patient.by_point) {
        spread.weight.push_back(weight_of(row, joint));
    }
    const std::vector<float>& limb = body.territory.radii;
    const float farthest = std::max(slope_radii * *std::max_element(limb.begin(), limb.end()),
                                    least_reach_share * body.surface.extent);
    spread.radii = distances_from_territory(body.surface, body.skeleton, body.territory, joint,
                                            1.01F * farthest / limb[joint]);
    return spread;
}

Region stray_weight(const Body& body, const Spread& spread, const std::vector<bool>& rigid) {
    const auto& [joint, weight, radii] = spread;
    const std::vector<float>& limb = body.territory.radii;
    const std::vector<float> held = connected_weight(body.surface, weight, radii);
    Region stray(body.surface.size());
    for (PointId point = 0; point < body.surface.size(); ++point) {
        if (weight[point] >= least_weight && !rigid[body.surface.part[point]]) {
            const float thicker = std::max(limb[joint], limb[body.territory.home(point)]);
            stray[point] = radii[point] * limb[joint] > slope_radii * thicker ||
                           weight[point] - held[point] >= island_height;
        }
    }
    return stray;
}

Finding describe(const Patient& patient, const Spread& spread, std::vector<PointId> points) {
    const Body& body = patient.body;
    const JointId joint = spread.joint;
    Finding finding{.kind = FaultKind::bleed, .joint = joint, .points = std::move(points)};
    const JointId home = commonest_home(body, finding.points);
    std::vector<JointId> movers = joint_and_ancestors(body.skeleton, joint, 5);
    movers.push_back(home);
    finding.rank = choose_worst_turn(finding, patient, movers);
    float peak = 0;
    float reach = 0;
    for (const PointId point : finding.points) {
        peak = std::max(peak, spread.weight[point]);
        reach = std::max(reach, spread.radii[point] * body.territory.radii[joint]);
    }
    const bool far = reach >= std::max(body.territory.radii[home], least_reach_share * body.surface.extent);
    finding.severity =
        far && finding.rank >= 1 && finding.points.size() >= least_points ? Severity::fault : Severity::note;
    const std::string& name = body.skeleton[joint].name;
    finding.why =
        fmt::format("The joint {} has up to {:.0f} % of the weight on {} over {}, and drags that skin along.",
                    name, 100 * peak, vertices_counted(vertices_of(body.surface, finding.points).size()),
                    body.skeleton[home].name);
    finding.fix = fmt::format("Paint {} off it with Subtract.", name);
    return finding;
}

} // namespace

std::vector<Finding> find_bleeds(const Patient& patient) {
    const Surface& surface = patient.body.surface;
    const std::vector<bool> rigid = rigid_pieces(patient);
    std::vector<Finding> findings;
    std::vector<std::vector<Finding>> by_joint(patient.body.skeleton.size());
    tbb::parallel_for(std::size_t{0}, by_joint.size(), [&](std::size_t joint) {
        const Spread spread = spread_of(patient, static_cast<JointId>(joint));
        for (auto& patch : patches_of(surface, stray_weight(patient.body, spread, rigid))) {
            by_joint[joint].push_back(describe(patient, spread, std::move(patch)));
        }
    });
    for (const auto& found : by_joint) {
        findings.insert(findings.end(), found.begin(), found.end());
    }
    return findings;
}

float bleed_showing(const Finding& finding, const Body& body, const Weights& weights,
                    std::span<const Affine> matrices) {
    float most = 0;
    for (const PointId point : finding.points) {
        const Influences& row = weights[body.surface.copies[point].front()];
        if (weight_of(row, finding.joint) == 0) {
            continue;
        }
        Influences without = row;
        set_weight(without, finding.joint, 0);
        if (without.empty()) {
            without = {{body.territory.home(point), 1}};
        }
        const Vec3 place = body.surface.points[point];
        const Vec3 stray = posed_place(place, row, matrices) - posed_place(place, without, matrices);
        // Skin that is pushed into the body is mostly hidden by the skin around it.
        const float on_show =
            std::min(0.75F + 0.5F * dot(normalized(stray), body.surface.normals[point]), 1.0F);
        most = std::max(most, on_show * length(stray) / visible_shift(body, point));
    }
    return most;
}

} // namespace weightroom
