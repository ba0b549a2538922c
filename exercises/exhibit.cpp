#include "exercises/exhibit.h"

#include <fmt/core.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/diagnose/diagnose.h"
#include "engine/error.h"
#include "engine/io/confined.h"
#include "engine/io/model.h"
#include "engine/skin/reference.h"
#include "engine/text.h"
#include "exercises/planting.h"

namespace weightroom {
namespace {

std::shared_ptr<const Weights> treated(Weights weights, const Body& body, const Treatment& treatment) {
    for (const FaultRecipe& fault : treatment.faults) {
        plant_fault(weights, body, fault);
    }
    return std::make_shared<const Weights>(std::move(weights));
}

std::vector<VertexId> displaced_in(const StagedExhibit& staged) {
    const std::vector<Vec3> broken = staged.posed(Half::broken, 1);
    const std::vector<Vec3> fixed = staged.posed(Half::fixed, 1);
    const Body& body = *staged.body;
    std::vector<VertexId> displaced;
    for (VertexId vertex = 0; vertex < broken.size(); ++vertex) {
        if (distance(broken[vertex], fixed[vertex]) > visible_shift(body, body.surface.point_of[vertex])) {
            displaced.push_back(vertex);
        }
    }
    return displaced;
}

} // namespace

std::string_view title_of(Half half) {
    return half == Half::broken ? "Broken" : "Fixed";
}

std::size_t find_exhibit(std::span<const Exhibit> exhibits, std::string_view id) {
    std::vector<std::string_view> ids(exhibits.size());
    std::ranges::transform(exhibits, ids.begin(), &Exhibit::id);
    const auto found = std::ranges::find(ids, id);
    if (found == ids.end()) {
        throw InputError(
            fmt::format("There is no exhibit \"{}\".{} `weightroom gallery list` names them all.", id,
                        did_you_mean(id, ids)));
    }
    return static_cast<std::size_t>(found - ids.begin());
}

Pose StagedExhibit::pose_at(float share) const {
    Pose pose;
    for (const Turn& turn : turns) {
        pose.set(turn.joint, turn.axis, turn.degrees * share);
    }
    return pose;
}

std::vector<Vec3> StagedExhibit::posed(Half half, float share) const {
    const Skinning skinning = exhibit.halves[half].skinning;
    return skin_reference(body->mesh, *weights[half], skinning_matrices(body->skeleton, pose_at(share)),
                          skinning.method, skinning.use)
        .positions;
}

const ExhibitStager::Bound& ExhibitStager::bound_for(const Exhibit& exhibit, Task& task) {
    const std::tuple key{exhibit.model, exhibit.bind, exhibit.limit};
    if (const auto known = binds_.find(key); known != binds_.end()) {
        return known->second;
    }
    const auto character = builtin_character(exhibit.model);
    Rig rig = character ? make_character(*character) : upright_rig(read_confined_model(exhibit.model));
    auto body = std::make_shared<const Body>(make_body(std::move(rig.mesh), std::move(rig.skeleton), task));
    Weights weights = bind_within(*body, Weights(body->mesh.positions.size()), {.method = exhibit.bind},
                                  {.limit = exhibit.limit}, task);
    return binds_[key] = {std::move(body), std::move(weights)};
}

StagedExhibit ExhibitStager::stage(const Exhibit& exhibit, Task& task) {
    try {
        const Bound& bound = bound_for(exhibit, task);
        const Skeleton& skeleton = bound.body->skeleton;
        StagedExhibit staged{exhibit, bound.body};
        for (const Movement& movement : exhibit.pose) {
            staged.turns.push_back({find_joint(skeleton, movement.joint), movement.axis, movement.degrees});
        }
        staged.joint =
            exhibit.joint.empty() ? staged.turns.front().joint : find_joint(skeleton, exhibit.joint);
        for (const Half half : both_halves) {
            staged.weights[half] = treated(bound.weights, *bound.body, exhibit.halves[half]);
        }
        staged.displaced = displaced_in(staged);
        return staged;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", exhibit.origin, error.what()));
    }
}

} // namespace weightroom
