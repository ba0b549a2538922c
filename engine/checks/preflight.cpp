#include "engine/checks/preflight.h"

#include "engine/checks/preflight_steps.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace {

struct PreflightStep {
    std::string_view name;
    std::string_view title;
    decltype(&check_up_axis) run;
};

constexpr std::array<PreflightStep, all_preflight_checks.size()> preflight_steps{{
    {"up_axis", "Up axis", check_up_axis},
    {"facing", "Facing", check_facing},
    {"scale", "Scale", check_scale},
    {"ground", "On the ground", check_ground},
    {"arms", "Arms clear", check_arms},
    {"floating_parts", "Floating parts", check_floating_parts},
    {"holes", "Holes", check_holes},
    {"non_manifold", "Non-manifold edges", check_non_manifold},
    {"uneven_scale", "Uneven scale", check_uneven_scale},
    {"edge_loops", "Edge loops", check_edge_loops},
    {"symmetry", "Symmetry", check_symmetry},
}};

PreflightSubject preflight_subject(const Mesh& mesh, const Surface& surface, const Skeleton& skeleton,
                                   const Model* model) {
    PreflightSubject subject{surface, skeleton, model,   bounds_of(surface.points), find_stance(surface),
                             0,       surface,  skeleton};
    if (subject.stance) {
        subject.askew_degrees = degrees_askew(surface, *subject.stance);
        Refit turns = turns_from(*subject.stance);
        turns.yaw_degrees += subject.askew_degrees;
        if (turns != Refit{}) {
            const Affine matrix = matrix_of(turns, mesh);
            for (Vec3& point : subject.standing.points) {
                point = transform_point(matrix, point);
            }
            transform_normals(matrix, subject.standing.normals);
            subject.standing.box_cache = Surface::empty_cache();
            subject.standing_skeleton = transformed(skeleton, matrix);
        }
    }
    return subject;
}

} // namespace

std::string_view name_of(PreflightCheck check) {
    return preflight_steps[static_cast<std::size_t>(check)].name;
}

std::string_view title_of(PreflightCheck check) {
    return preflight_steps[static_cast<std::size_t>(check)].title;
}

PreflightResult skipped_as_no_humanoid(std::string_view advice) {
    return {.state = CheckState::skipped,
            .detail = "Its shape is not that of a figure on two legs. " + std::string(advice)};
}

std::vector<PreflightResult> preflight(const Mesh& mesh, const Surface& surface, const Skeleton& skeleton,
                                       const Model* model) {
    std::vector<PreflightResult> results;
    if (surface.triangles.empty() || !std::isnormal(surface.extent)) {
        results.assign(preflight_steps.size(),
                       {.state = CheckState::skipped, .detail = "The mesh has no surface to check."});
    } else {
        const PreflightSubject subject = preflight_subject(mesh, surface, skeleton, model);
        for (const PreflightStep& step : preflight_steps) {
            results.push_back(step.run(subject));
        }
    }
    for (std::size_t at = 0; at < results.size(); ++at) {
        results[at].check = all_preflight_checks[at];
    }
    return results;
}

Affine matrix_of_fixes(std::span<const PreflightResult> results, Mesh mesh) {
    Affine all;
    for (const PreflightResult& result : results) {
        if (result.fix) {
            const Affine step = matrix_of(*result.fix, mesh);
            mesh = transformed(std::move(mesh), step);
            all = step * all;
        }
    }
    return all;
}

} // namespace weightroom
