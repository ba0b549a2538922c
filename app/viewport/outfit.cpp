#include "app/viewport/outfit.h"

#include <algorithm>

#include "engine/parallel.h"

namespace weightroom {
namespace {

/// Normals that differ by less are one smooth surface, cut only for its texture or its materials.
constexpr float hard_edge_degrees = 10;
/// More ways than this to shade one point are no smooth surface, and comparing them all would take long.
constexpr std::size_t most_compared = 64;

std::vector<VertexId> shading_groups(const Mesh& mesh) {
    const float alike = std::cos(to_radians(hard_edge_degrees));
    const Surface surface = weld(mesh);
    std::vector<VertexId> first(mesh.positions.size());
    std::vector<VertexId> leaders;
    for (PointId point = 0; point < surface.size(); ++point) {
        leaders.clear();
        for (const VertexId vertex : surface.copies[point]) {
            const auto found = std::ranges::find_if(leaders, [&](VertexId other) {
                return dot(mesh.normals[other], mesh.normals[vertex]) > alike;
            });
            first[vertex] = found == leaders.end() ? vertex : *found;
            if (first[vertex] == vertex && leaders.size() < most_compared) {
                leaders.push_back(vertex);
            }
        }
    }
    return first;
}

IndexLists shading_fans(std::vector<Triangle> triangles, std::span<const VertexId> shaded_with) {
    for (Triangle& triangle : triangles) {
        triangle = {shaded_with[triangle[0]], shaded_with[triangle[1]], shaded_with[triangle[2]]};
    }
    return fans_of(triangles, shaded_with.size());
}

/// From the posed shape, as clay's are, so that creases show under a texture too.
Vec3 hard_edged_normal(const Figure& figure, VertexId vertex) {
    const std::vector<VertexId>& shaded_with = figure.outfit->shaded_with;
    const auto place = [&](VertexId corner) { return figure.positions[shaded_with[corner]]; };
    Vec3 sum;
    for (const std::uint32_t index : figure.outfit->shading_fans[shaded_with[vertex]]) {
        const auto [a, b, c] = figure.triangles[index];
        sum += cross(place(b) - place(a), place(c) - place(a));
    }
    return unit_normal(sum);
}

/// Leaves out any that a clip has thrown impossibly far, which no camera could frame.
void add_prop_points(std::span<const Prop> props, std::span<const PosedProp> posed,
                     std::vector<Vec3>& points) {
    for (std::size_t index = 0; index < props.size(); ++index) {
        const std::optional<Mesh>& morphed = posed[index].morphed;
        for (const Vec3 position : (morphed ? *morphed : props[index].mesh).positions) {
            if (const Vec3 point = transform_point(posed[index].matrix, position);
                std::isfinite(dot(point, point))) {
                points.push_back(point);
            }
        }
    }
}

/// A joint that no skin follows is a helper, and is not drawn. One that carries a prop gets a bone through
/// it.
void show_bones_of_props(std::span<const Prop> props, std::span<const PosedProp> posed, Figure& figure) {
    Skeleton& skeleton = figure.skeleton;
    for (std::size_t index = 0; index < props.size(); ++index) {
        const std::optional<JointId> holder =
            props[index].joint && figure.heirs ? (*figure.heirs)[*props[index].joint] : props[index].joint;
        if (holder && !skeleton[*holder].deforms) {
            Joint& joint = skeleton.joints[*holder];
            const Vec3 middle =
                transform_point(posed[index].matrix, bounds_of(props[index].mesh.positions).centre());
            joint.tips = {2 * middle - joint.head};
            joint.deforms = true;
        }
    }
}

Bounds stand_of(const Outfit& outfit) {
    const Model& model = *outfit.model;
    std::vector<Vec3> points = model.rig.mesh.positions;
    for (Vec3& point : points) {
        point = transform_point(model.upright, point);
    }
    add_prop_points(outfit.props, upright_props(outfit, {}, std::vector<Affine>(model.joint_nodes.size())),
                    points);
    return bounds_of(points);
}

bool any_material(const Paintwork& paintwork) {
    return std::ranges::any_of(paintwork.patches,
                               [](const Patch& patch) { return patch.material.has_value(); });
}

} // namespace

std::shared_ptr<const Outfit> outfit_of(std::shared_ptr<const Model> model) {
    Looks looks = read_looks(*model);
    Outfit outfit{.model = std::move(model),
                  .skin = std::move(looks.skin),
                  .props = std::move(looks.props),
                  .warnings = std::move(looks.warnings)};
    outfit.images = decode_images(looks.images, outfit.warnings);
    outfit.has_colours =
        any_material(outfit.skin) || std::ranges::any_of(outfit.props, any_material, &Prop::paintwork);
    if (outfit.has_colours) {
        outfit.shaded_with = shading_groups(outfit.model->rig.mesh);
        outfit.shading_fans = shading_fans(outfit.model->rig.mesh.triangles, outfit.shaded_with);
    }
    outfit.stand = stand_of(outfit);
    return std::make_shared<const Outfit>(std::move(outfit));
}

std::vector<PosedProp> upright_props(const Outfit& outfit, const ModelPose& pose,
                                     std::span<const Affine> matrices, const Affine& refit) {
    const Model& model = *outfit.model;
    std::vector<Affine> from_bind(matrices.begin(), matrices.end());
    for (Affine& matrix : from_bind) {
        matrix = matrix * model.upright;
    }
    return pose_props(model, outfit.props, pose, from_bind, refit * model.upright * inverse(model.placement));
}

void dress_figure(Figure& figure, std::shared_ptr<const Outfit> outfit, std::vector<PosedProp> props,
                  bool own_colours) {
    figure.painted = own_colours && outfit->has_colours;
    figure.outfit = std::move(outfit);
    for_each_item(figure.painted ? figure.normals.size() : 0,
                  [&](VertexId vertex) { figure.normals[vertex] = hard_edged_normal(figure, vertex); });
    hang_props(figure, std::move(props));
}

void hang_props(Figure& figure, std::vector<PosedProp> props) {
    show_bones_of_props(figure.outfit->props, props, figure);
    figure.prop_points.clear();
    add_prop_points(figure.outfit->props, props, figure.prop_points);
    figure.props = std::move(props);
}

void harden_edges(Figure& figure, std::span<const VertexId> vertices) {
    for (const VertexId vertex : vertices) {
        figure.normals[vertex] = hard_edged_normal(figure, vertex);
    }
}

} // namespace weightroom
