#include "engine/autorig/marker_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/error.h"
#include "engine/lower_case.h"
#include "engine/text.h"

namespace weightroom {
namespace {

using MarkerJson = nlohmann::json;

constexpr std::string_view marker_example = R"(Write {"pelvis": [x, y, z], "left_elbow": [x, y, z], ...}, )"
                                            "or start from the file that --save-markers writes.";

/// Refuses a marker that comes twice, of which the parser would silently keep one.
MarkerJson parsed_markers(std::string_view text) {
    std::map<Marker, std::string> seen;
    const auto watch = [&](int, MarkerJson::parse_event_t event, const MarkerJson& value) {
        const auto marker =
            event == MarkerJson::parse_event_t::key ? marker_named(value.get<std::string>()) : std::nullopt;
        if (marker && !seen.emplace(*marker, value.dump()).second) {
            throw InputError(
                fmt::format("{} and {} are the same marker. Keep one.", seen[*marker], value.dump()));
        }
        return true;
    };
    try {
        return MarkerJson::parse(text, watch, true, true);
    } catch (const MarkerJson::parse_error& error) {
        const auto line = std::ranges::count(text.substr(0, error.byte), '\n') + 1;
        throw InputError(fmt::format("line {} is not valid JSON. {}", line, marker_example));
    } catch (const MarkerJson::out_of_range&) {
        throw InputError("a number is too large. Give each place in the mesh's own units.");
    }
}

Vec3 marker_place(const std::string& name, MarkerJson value) {
    if (value.is_object() && value.size() == 3) {
        value = MarkerJson::array({value["x"], value["y"], value["z"]});
    }
    const auto is_coordinate = [](const MarkerJson& number) {
        return number.is_number() && std::abs(number.get<double>()) <= std::numeric_limits<float>::max();
    };
    if (!value.is_array() || value.size() != 3 || !std::all_of(value.begin(), value.end(), is_coordinate)) {
        throw InputError(fmt::format("\"{}\" is not a place. Give three numbers, as in [0, 1.2, 0].", name));
    }
    return {value[0].get<float>(), value[1].get<float>(), value[2].get<float>()};
}

} // namespace

std::optional<Marker> marker_named(std::string_view name) {
    std::string bare = lower_case(name);
    std::erase_if(
        bare, [](char letter) { return std::string_view(" ._-").find(letter) != std::string_view::npos; });
    for (const Marker marker : all_markers) {
        const std::string_view own = name_of(marker);
        const std::string part(own.substr(own.find('_') + 1));
        const std::string side(side_of(marker) == 0 ? "" : own.substr(0, own.find('_')));
        const std::string initial = side.substr(0, 1);
        if (bare == side + part || bare == part + side || bare == initial + part || bare == part + initial) {
            return marker;
        }
    }
    // Other tools' words for it.
    return bare == "groin" || bare == "hips" ? std::optional(Marker::pelvis) : std::nullopt;
}

std::string markers_text(const Markers& markers) {
    std::string text;
    for (const auto& [marker, place] : markers) {
        text += fmt::format("{}\n  \"{}\": [{}, {}, {}]", text.empty() ? "" : ",", name_of(marker), place.x,
                            place.y, place.z);
    }
    return "{" + text + "\n}\n";
}

Markers read_markers_text(std::string_view text) {
    const MarkerJson document = parsed_markers(text);
    // What `rig --json` prints holds them under this key.
    const MarkerJson& places = document.contains("markers") ? document["markers"] : document;
    if (!places.is_object()) {
        throw InputError(fmt::format("this is not a set of markers. {}", marker_example));
    }
    Markers markers;
    for (const auto& item : places.items()) {
        const std::optional<Marker> marker = marker_named(item.key());
        if (!marker) {
            throw InputError(fmt::format("{} is not a marker. Use these names: {}.",
                                         MarkerJson(item.key()).dump(), names_of(all_markers)));
        }
        if (!item.value().is_null()) {
            markers[*marker] = marker_place(item.key(), item.value());
        }
    }
    return markers;
}

Markers transformed(Markers markers, const Affine& matrix) {
    for (auto& marker : markers) {
        marker.second = transform_point(matrix, marker.second);
    }
    return markers;
}

} // namespace weightroom
