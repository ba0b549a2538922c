#pragma once

// The JSON form of everything in a saved attempt. The names of these fields are the format: see
// docs/progress.md before changing one.

#include <nlohmann/json.hpp>

#include "engine/error.h"
#include "engine/text.h"
#include "exercises/record.h"

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
    static void to_json(json& out, const std::optional<Value>& value) { out = value ? json(*value) : json(); }
    static void from_json(const json& in, std::optional<Value>& value) {
        value = in.is_null() ? std::nullopt : std::optional(in.get<Value>());
    }
};

namespace weightroom {

inline constexpr std::array all_severities{Severity::fault, Severity::note};
inline constexpr std::array all_discoveries{Discovery::hidden, Discovery::spotted, Discovery::shown};

inline std::string_view name_of(Discovery discovery) {
    return discovery == Discovery::hidden ? "hidden" : discovery == Discovery::spotted ? "spotted" : "shown";
}

/// Enumerations are stored by name, so that their members can be added to and reordered.
#define WEIGHTROOM_STORED_BY_NAME(values)                                                  \
    inline void to_json(nlohmann::json& out, decltype(values)::value_type value) {         \
        out = name_of(value);                                                              \
    }                                                                                      \
    inline void from_json(const nlohmann::json& in, decltype(values)::value_type& value) { \
        const auto named = value_named(values, in.get<std::string>());                     \
        if (!named) {                                                                      \
            throw InputError("it has an unknown word, " + in.dump());                      \
        }                                                                                  \
        value = *named;                                                                    \
    }

WEIGHTROOM_STORED_BY_NAME(all_axes)
WEIGHTROOM_STORED_BY_NAME(all_bind_methods)
WEIGHTROOM_STORED_BY_NAME(all_fault_kinds)
WEIGHTROOM_STORED_BY_NAME(all_severities)
WEIGHTROOM_STORED_BY_NAME(all_discoveries)
WEIGHTROOM_STORED_BY_NAME(all_gates)
WEIGHTROOM_STORED_BY_NAME(all_shot_roles)
WEIGHTROOM_STORED_BY_NAME(all_views)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Vec3, x, y, z)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shift, move, turn, scale)

/// A pose of angles alone is only their list.
inline void to_json(nlohmann::json& out, const Pose& pose) {
    out = pose.turned();
    if (!pose.shifts.empty() || !pose.sliders.empty()) {
        out = {{"turned", out}, {"shifts", pose.shifts}, {"sliders", pose.sliders}};
    }
}

inline void from_json(const nlohmann::json& in, Pose& pose) {
    if (in.is_object()) {
        in.at("shifts").get_to(pose.shifts);
        in.at("sliders").get_to(pose.sliders);
    }
    for (const auto& entry : (in.is_object() ? in.at("turned") : in).get<std::map<JointId, Pose::Angles>>()) {
        for (const Axis axis : all_axes) {
            pose.set(entry.first, axis, entry.second[static_cast<std::size_t>(axis)]);
        }
    }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Motion, label, axis, min_degrees, max_degrees)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Joint, name, parent, head, tips, deforms, motions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Camera, target, yaw_degrees, pitch_degrees, distance)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Turn, joint, axis, degrees)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, kind, severity, joint, points, worst, rank, why, fix)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KeyFault, finding, discovery)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sight, pose, camera, vertices, joint)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Gate, kind, holds, detail, reopened_by, sight, faulty_points)
NLOHMANN_JSON_SERIALIZE_ENUM(SkinMethod, {{SkinMethod::linear, "lbs"}, {SkinMethod::dual_quaternion, "dqs"}})
NLOHMANN_JSON_SERIALIZE_ENUM(WeightUse, {{WeightUse::normalized, "normalized"}, {WeightUse::raw, "raw"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Skinning, method, use)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StepRecord, done, helped, wrong, hints, reply)
// Older work lacks the last fields of Measure, Shot and Record.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Measure, faulty_vertices, peak_strain, worst, faulty_at_worst)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Shot, role, pose, camera, measure, redrawn, view, skinning)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Deliberate, gate, reason, points)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Travel, joint, axis, least, most)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Record, bound, method, planted, start, key, focus, focus_pose,
                                                travel, tries, misses, hints, misses_in_round, hints_in_round,
                                                limit, deliberate, gates, before, after, reflection, movement,
                                                steps, setup, tested)

} // namespace weightroom
