// The Actions that choose what later edits work on: the pose, the selection and the locks.

#include <fmt/core.h>

#include <algorithm>

#include "engine/region.h"
#include "exercises/editing.h"
#include "exercises/rigging/posture.h"

namespace weightroom {
namespace {

/// The skin that the joint pulls. Before it has any weight, the skin that lies over its bones.
Region skin_of(const Workbench& bench, JointId joint) {
    const Body& body = bench.body();
    Region region(body.surface.size());
    bool weighted = false;
    for (VertexId vertex = 0; vertex < bench.weights().size(); ++vertex) {
        if (weight_of(bench.weights()[vertex], joint) > 0) {
            region[body.surface.point_of[vertex]] = true;
            weighted = true;
        }
    }
    for (PointId point = 0; !weighted && point < body.territory.homes.size(); ++point) {
        region[point] = std::ranges::count(body.territory.homes[point], joint, &Home::joint) > 0;
    }
    return region;
}

Region named_by(const Workbench& bench, const action::Select& select) {
    const Surface& surface = bench.body().surface;
    Region region =
        select.bone && !select.all ? skin_of(bench, *select.bone) : Region(surface.size(), select.all);
    for (const VertexId vertex : select.vertices.value_or(std::vector<VertexId>{})) {
        region[surface.point_of[vertex]] = true;
    }
    std::vector<bool> parts(part_count(surface));
    for (const VertexId vertex : select.parts.value_or(std::vector<VertexId>{})) {
        parts[surface.part[surface.point_of[vertex]]] = true;
    }
    for (PointId point = 0; point < surface.size(); ++point) {
        region[point] = region[point] || parts[surface.part[point]];
    }
    return region;
}

} // namespace

Outcome perform(Workbench& bench, const action::SetPose& pose) {
    bench.set_pose(pose.pose);
    return {};
}

Outcome perform(Workbench& bench, const action::Play& play) {
    const std::shared_ptr<const Take> take = find_take(bench, play.clip);
    if (!take) {
        return refusal(fmt::format("This character has no clip “{}”.", play.clip));
    }
    bench.set_pose({});
    return {.clip = take->name};
}

Outcome perform(Workbench& bench, const action::Select& select) {
    const Surface& surface = bench.body().surface;
    const Region named = named_by(bench, select);
    const Region present = selected_region(bench);
    std::vector<VertexId> vertices;
    for (VertexId vertex = 0; vertex < surface.point_of.size(); ++vertex) {
        const PointId point = surface.point_of[vertex];
        const bool stays = select.mode != SelectMode::replace && present[point];
        if (named[point] ? select.mode != SelectMode::subtract : stays) {
            vertices.push_back(vertex);
        }
    }
    bench.select(std::move(vertices));
    return {};
}

Outcome perform(Workbench& bench, const action::Grow& grow) {
    if (bench.selected().empty()) {
        return refusal("Nothing is selected.");
    }
    const Surface& surface = bench.body().surface;
    // To shrink a region is to grow all the rest.
    Region region = selected_region(bench);
    if (grow.rings < 0) {
        region.flip();
    }
    for (int ring = 0; ring < std::abs(grow.rings); ++ring) {
        region = grown(surface, region, 0);
    }
    if (grow.rings < 0) {
        region.flip();
    }
    bench.select(vertices_of(surface, points_of(region)));
    return {};
}

Outcome perform(Workbench& bench, const action::AutoNormalize& choice) {
    bench.set_auto_normalize(choice.on);
    return {.reply =
                choice.on
                    ? "Auto-normalise is on. It does not mend sums that are already wrong: Normalise does."
                    : "Auto-normalise is off, so painting one joint leaves the others as they are."};
}

Outcome perform(Workbench& bench, const action::Lock& lock) {
    JointLocks locks = bench.locks();
    for (JointId joint = 0; joint < bench.body().skeleton.size(); ++joint) {
        if (lock.joint && joint != *lock.joint) {
            continue;
        }
        if (lock.on) {
            locks.insert(joint);
        } else {
            locks.erase(joint);
        }
    }
    bench.set_locks(std::move(locks));
    return {};
}

} // namespace weightroom
