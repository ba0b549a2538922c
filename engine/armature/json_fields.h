#pragma once

// Checked reading of the JSON that keeps a rig. Only the engine's sources include this.

#include <fmt/core.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "engine/error.h"
#include "engine/ids.h"
#include "engine/math.h"
#include "engine/text.h"

namespace weightroom::rig_json {

using JsonValue = nlohmann::json;

inline InputError damage(std::string_view cause) {
    return InputError(fmt::format("The saved rig is damaged: {}. Open an earlier copy of it.", cause));
}

inline const JsonValue& field(const JsonValue& object, const char* key) {
    const auto found = object.find(key);
    if (found == object.end()) {
        throw damage(fmt::format("\"{}\" is missing", key));
    }
    return *found;
}

inline const JsonValue::array_t& list(const JsonValue& value,
                                      std::optional<std::size_t> size = std::nullopt) {
    if (!value.is_array() || value.size() != size.value_or(value.size())) {
        throw damage("a list is missing or has the wrong length");
    }
    return value.get_ref<const JsonValue::array_t&>();
}

inline bool flag(const JsonValue& value) {
    return value.is_boolean() ? value.get<bool>() : throw damage("a switch is neither true nor false");
}

inline std::string words(const JsonValue& value) {
    return value.is_string() ? value.get<std::string>() : throw damage("a name is not text");
}

inline float number(const JsonValue& value, float least = std::numeric_limits<float>::lowest(),
                    float most = std::numeric_limits<float>::max()) {
    if (!value.is_number() || !(value.get<double>() >= least && value.get<double>() <= most)) {
        throw damage("a number is missing or out of range");
    }
    return value.get<float>();
}

/// A whole number from 0 up to, and not including, `count`.
inline JointId index(const JsonValue& value, std::size_t count) {
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() >= count) {
        throw damage("it refers to a joint that the skeleton does not have");
    }
    return value.get<JointId>();
}

inline std::optional<JointId> index_if_any(const JsonValue& value, std::size_t count) {
    return value.is_null() ? std::nullopt : std::optional(index(value, count));
}

inline Vec3 vector(const JsonValue& value) {
    list(value, 3);
    return {number(value[0]), number(value[1]), number(value[2])};
}

template <typename Values>
auto choice(const JsonValue& value, const Values& values) {
    if (const auto chosen = value_named(values, words(value))) {
        return *chosen;
    }
    throw damage(fmt::format("\"{}\" is none of {}", words(value), names_of(values)));
}

inline void expect_version(const JsonValue& object, std::uint64_t newest) {
    const JsonValue& version = field(object, "version");
    if (!version.is_number_unsigned() || version == 0) {
        throw damage("its version is not a whole number");
    }
    if (version.get<std::uint64_t>() > newest) {
        throw InputError("The saved rig is from a newer version of Weightroom. Open it with that version.");
    }
}

inline JsonValue of(Vec3 place) {
    return JsonValue::array({place.x, place.y, place.z});
}

inline JsonValue of(std::optional<JointId> joint) {
    return joint ? JsonValue(*joint) : JsonValue();
}

/// Bytes that are not UTF-8 are replaced.
inline std::string text_of(const JsonValue& value) {
    return value.dump(-1, ' ', false, JsonValue::error_handler_t::replace);
}

} // namespace weightroom::rig_json
