#include "exercises/mirror_image.h"

#include <algorithm>

#include "exercises/authoring.h"
#include "exercises/twins.h"

namespace weightroom {
namespace {

/// Changes each part of an Action that has a side.
struct SideSwapper {
    const Body& body;

    void swap(JointId& joint) const { joint = twin_or_self(body, joint); }
    void swap(Vec3& place) const { place = legible(body.symmetry.reflected(place), body); }
    void swap(Camera& camera) const {
        swap(camera.target);
        camera.yaw_degrees = -camera.yaw_degrees;
    }
    void swap(std::string& name) const {
        if (!name.empty()) {
            JointId joint = find_joint(body.skeleton, name);
            swap(joint);
            name = joint_key(body.skeleton, joint);
        }
    }
    template <typename... Parts>
    void swap_any(std::optional<Parts>&... parts) const {
        ((parts ? swap(*parts) : void()), ...);
    }
    VertexId twin_of(VertexId vertex) const {
        const auto twin = body.symmetry.point_twin[body.surface.point_of[vertex]];
        return twin ? body.surface.copies[*twin].front() : vertex;
    }
    void swap_vertices(std::optional<std::vector<VertexId>>& vertices) const {
        if (vertices) {
            std::ranges::transform(*vertices, vertices->begin(),
                                   [&](VertexId vertex) { return twin_of(vertex); });
            std::ranges::sort(*vertices);
            vertices->erase(std::unique(vertices->begin(), vertices->end()), vertices->end());
        }
    }

    void operator()(action::SetPose& set) const {
        const Pose pose = std::exchange(set.pose, {});
        for (const auto& entry : pose.turned()) {
            for (const Axis axis : all_axes) {
                set.pose.set(twin_or_self(body, entry.first), axis, pose.degrees(entry.first, axis));
            }
        }
    }
    void operator()(action::Sweep& sweep) const { swap_any(sweep.joint); }
    void operator()(action::Screenshot& shot) const { swap_any(shot.camera); }
    void operator()(action::Spot& spot) const { swap(spot.at); }
    void operator()(action::Mirror& mirror) const {
        mirror.from = mirror.from == MirrorFrom::positive_x ? MirrorFrom::negative_x : MirrorFrom::positive_x;
    }
    void operator()(action::Smooth& smooth) const { swap_any(smooth.around); }
    void operator()(action::Stroke& stroke) const {
        swap(stroke.paint.joint);
        std::ranges::for_each(stroke.dabs, [&](Vec3& dab) { swap(dab); });
    }
    void operator()(action::Flood& flood) const { swap(flood.paint.joint); }
    void operator()(action::Gradient& gradient) const {
        swap(gradient.ramp.joint);
        swap(gradient.ramp.from);
        swap(gradient.ramp.to);
    }
    void operator()(action::SetWeight& set) const {
        swap(set.joint);
        set.vertex.id = twin_of(set.vertex.id);
    }
    void operator()(action::MoveWeight& move) const {
        swap(move.from);
        swap(move.to);
    }
    void operator()(action::Paste& paste) const { paste.weights = body.symmetry.reflected(paste.weights); }
    void operator()(action::Select& select) const {
        swap_any(select.bone);
        swap_vertices(select.vertices);
        swap_vertices(select.parts);
    }
    void operator()(action::Lock& lock) const { swap_any(lock.joint); }
    template <typename Sideless>
    void operator()(Sideless& /*action*/) const {}
};

} // namespace

Variant mirror_image_of(const Variant& variant, const Body& body) {
    const SideSwapper sides{body};
    Variant image{.movements = variant.movements, .faults = variant.faults};
    for (Movement& movement : image.movements) {
        sides.swap(movement.joint);
        sides.swap_any(movement.camera);
    }
    for (FaultRecipe& fault : image.faults) {
        sides.swap(fault.joint);
        sides.swap(fault.at);
    }
    return image;
}

Action mirror_image_of(Action action, const Body& body) {
    std::visit(SideSwapper{body}, action);
    return action;
}

} // namespace weightroom
