#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/camera.h"
#include "engine/io/looks.h"
#include "engine/pose.h"
#include "engine/skin/backend.h"
#include "engine/surface.h"
#include "engine/triangle_boxes.h"

namespace weightroom {

struct Outfit;

/// The skin in its bind pose.
struct RestShape {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
};

/// A character in one pose, ready to draw and to click on.
struct Figure {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<float> hollows; ///< For each vertex: near 1 deep in a fold, below 0 on a ridge.
    std::vector<float> folds;   ///< For each point: the same, before it is spread.
    std::vector<Triangle> triangles;
    std::vector<Affine> matrices; ///< For each joint: from the bind pose to this one.
    Skeleton skeleton;            ///< With its heads and tips carried to this pose.
    Bounds stand;                 ///< The floor lies under this box.
    /// For each joint: from where the pose alone would put it to where it is. Empty if that is all there is.
    std::vector<Affine> clip_shifts;
    Vec3 travel; ///< How far a clip has carried it. The floor has slid back by as much.
    /// For each of the outfit's joints, the one that it is here. Nothing while they are the same.
    std::optional<std::vector<std::optional<JointId>>> heirs;

    std::shared_ptr<const RestShape> rest; ///< With none, there is no ghost.

    std::shared_ptr<const Outfit> outfit; ///< Null for a bare body. `dress_figure` sets it and what follows.
    bool painted = false;                 ///< Whether it shows its own colours, and so no Colouring.
    std::vector<PosedProp> props;
    std::vector<Vec3> prop_points; ///< The vertices of all the props, in this pose.

    /// For one thread. They are made when first asked for, and fitted again after a new pose.
    const TriangleBoxes& boxes() const;
    std::optional<Hit> first_hit(const Ray& ray) const { return boxes().first_hit(positions, ray); }
    /// Says that a few vertices have moved, from these places.
    void note_move(std::span<const Vec3> left) const;

    mutable std::optional<TriangleBoxes> known_boxes;
    mutable bool boxes_fit = false; ///< To be cleared by whoever moves the skin.
};

/// The box around the skin and the props.
Bounds whole_bounds(const Figure& figure);

/// `posed` is what a back end made of `mesh` with `matrices`. The floor is put under the posed skin.
Figure figure_of(const Mesh& mesh, const Surface& surface, const Skeleton& skeleton, std::vector<Vec3> posed,
                 std::vector<Affine> matrices);

/// Works out the normals and hollows from the positions.
void shade_figure(Figure& figure, const Surface& surface);

/// The same where only these vertices have moved. Returns those whose shading may have changed, in order.
std::vector<VertexId> shade_around(Figure& figure, const Surface& surface, std::span<const VertexId> moved);

/// Carries the skeleton by the figure's matrices. Under a clip, they hold `pose_on_clip` on top of it.
void place_joints(Figure& figure, const Skeleton& skeleton, const std::optional<Pose>& pose_on_clip = {});

/// The pointer's ray as `reach_toward` needs it to drag this joint, since that knows nothing of clips.
Ray without_clip(const Figure& figure, JointId joint, const Ray& pointer);

/// The camera moved, without turning, so that the whole figure just fits a picture of this shape.
Camera framing_figure(Camera camera, const Figure& figure, float aspect);

/// The camera moved, without turning, to show the joint and the skin around it.
Camera framing_joint(Camera camera, const Figure& figure, JointId joint);

} // namespace weightroom
