#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "exercises/rigging/rig_fields.h"
#include "exercises/vertex_runs.h"

namespace weightroom {
namespace {

using OrderedJson = nlohmann::ordered_json;

/// The shortest decimal that reads back as this float, where a plain conversion would print
/// 0.10000000149011612.
OrderedJson number(float value) {
    return OrderedJson::parse(fmt::format("{}", value), nullptr, false);
}

OrderedJson place(Vec3 point) {
    return OrderedJson::array({number(point.x), number(point.y), number(point.z)});
}

OrderedJson camera_json(const Camera& camera) {
    return {{"target", place(camera.target)},
            {"yaw", number(camera.yaw_degrees)},
            {"pitch", number(camera.pitch_degrees)},
            {"distance", number(camera.distance)}};
}

/// An Action that was refused may name a joint that is not there.
std::string key_of(const Skeleton& skeleton, JointId joint) {
    return joint < skeleton.size() ? joint_key(skeleton, joint) : std::to_string(joint);
}

OrderedJson pose_json(const Pose& pose, const Skeleton& skeleton) {
    OrderedJson joints = OrderedJson::object();
    for (const auto& entry : pose.turned()) {
        for (const Axis axis : all_axes) {
            if (const float degrees = pose.degrees(entry.first, axis); degrees != 0) {
                joints[key_of(skeleton, entry.first)][std::string(name_of(axis))] = number(degrees);
            }
        }
    }
    for (const auto& [joint, shift] : pose.shifts) {
        for (const auto& [name, part] : {std::pair("move", &Shift::move), std::pair("turn", &Shift::turn),
                                         std::pair("scale", &Shift::scale)}) {
            if (shift.*part != Shift{}.*part) {
                joints[key_of(skeleton, joint)][name] = place(shift.*part);
            }
        }
    }
    return joints;
}

std::string one_line(const OrderedJson& json) {
    return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

class Writer {
public:
    Writer(OrderedJson& object, const Skeleton& skeleton) : object_(object), skeleton_(skeleton) {}

    template <typename Value>
    void need(const char* name, const Value& value, Span /*allowed*/ = {}) {
        object_[name] = json_of(value);
    }
    template <typename Value>
    void may(const char* name, const Value& value, Span /*allowed*/ = {}) {
        need(name, value);
    }
    template <typename Value>
    void may(const char* name, const std::optional<Value>& value, Span /*allowed*/ = {}) {
        if (value) {
            need(name, *value);
        }
    }

private:
    template <typename Value>
    OrderedJson json_of(const Value& value) const {
        if constexpr (std::is_enum_v<Value>) {
            return name_of(value);
        } else {
            return value;
        }
    }
    static OrderedJson json_of(float value) { return number(value); }
    static OrderedJson json_of(Vec3 point) { return place(point); }
    static OrderedJson json_of(const Camera& camera) { return camera_json(camera); }
    static OrderedJson json_of(const std::vector<VertexId>& vertices) { return runs_text(vertices); }
    OrderedJson json_of(JointId joint) const { return key_of(skeleton_, joint); }
    OrderedJson json_of(rigging::JointOrNone any) const {
        return any.joint ? json_of(*any.joint) : OrderedJson("");
    }
    OrderedJson json_of(const JointList& list) const {
        OrderedJson names = OrderedJson::array();
        for (const JointId joint : list.joints) {
            names.push_back(json_of(joint));
        }
        return names;
    }
    static OrderedJson json_of(const Sliders& sliders) {
        OrderedJson amounts = OrderedJson::object();
        for (const auto& [name, amount] : sliders) {
            amounts[name] = number(amount);
        }
        return amounts;
    }
    static OrderedJson json_of(action::Vertex vertex) { return vertex.id; }
    OrderedJson json_of(const Influences& row) const {
        OrderedJson joints = OrderedJson::object();
        for (const Influence& influence : row) {
            joints[key_of(skeleton_, influence.joint)] = number(influence.weight);
        }
        return joints;
    }
    OrderedJson json_of(const Pose& pose) const { return pose_json(pose, skeleton_); }
    static OrderedJson json_of(const std::vector<Vec3>& points) {
        OrderedJson list = OrderedJson::array();
        for (const Vec3 point : points) {
            list.push_back(place(point));
        }
        return list;
    }

    OrderedJson& object_;
    const Skeleton& skeleton_;
};

} // namespace

std::string action_text(Action action, const Skeleton& skeleton) {
    OrderedJson object{{"do", name_of(action)}};
    Writer writer(object, skeleton);
    all_fields(writer, action);
    return one_line(object);
}

std::string pose_text(const Pose& pose, const Skeleton& skeleton) {
    return one_line(pose_json(pose, skeleton));
}

std::string camera_text(const Camera& camera) {
    return one_line(camera_json(camera));
}

} // namespace weightroom
