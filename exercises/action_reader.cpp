#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/error.h"
#include "engine/text.h"
#include "exercises/rigging/rig_fields.h"
#include "exercises/vertex_runs.h"

namespace weightroom {
namespace {

using Json = nlohmann::json;

constexpr Span any_number{-1e9, 1e9};

/// The members of each enumeration that an Action has a field of.
constexpr std::tuple word_lists{all_bind_methods,
                                all_shot_roles,
                                all_fault_kinds,
                                all_strengths,
                                all_mirror_sides,
                                all_paint_modes,
                                all_gates,
                                all_views,
                                all_axes,
                                all_falloffs,
                                all_select_modes,
                                all_markers,
                                all_profiles,
                                all_control_shapes,
                                all_bone_axes,
                                all_constraint_kinds,
                                all_constraint_spaces,
                                all_sculpt_modes,
                                all_gait_patterns,
                                all_final_items};

template <typename Word, std::size_t Place = 0>
constexpr const auto& words_of() {
    const auto& list = std::get<Place>(word_lists);
    if constexpr (std::is_same_v<typename std::remove_cvref_t<decltype(list)>::value_type, Word>) {
        return list;
    } else {
        return words_of<Word, Place + 1>();
    }
}

/// Reads the fields of one JSON object, and knows afterwards which were never asked for.
class Reader {
public:
    Reader(const Json& object, const Mesh& mesh, const Skeleton& skeleton)
        : object_(object), mesh_(mesh), skeleton_(skeleton) {}

    template <typename Value>
    void may(const char* name, Value& value, Span allowed = any_number) {
        known_.emplace_back(name);
        if (const auto found = object_.find(name); found != object_.end() && !found->is_null()) {
            try {
                read(*found, value, allowed);
            } catch (const InputError& error) {
                throw InputError(fmt::format("\"{}\": {}", name, error.what()));
            }
        }
    }
    template <typename Value>
    void need(const char* name, Value& value, Span allowed = any_number) {
        if (!object_.contains(name) || object_[name].is_null()) {
            throw InputError(fmt::format("The field \"{}\" is missing. Add it.", name));
        }
        may(name, value, allowed);
    }
    void refuse_unknown_fields() const {
        for (const auto& field : object_.items()) {
            if (std::find(known_.begin(), known_.end(), field.key()) == known_.end()) {
                const std::string guess = did_you_mean(field.key(), known_);
                throw InputError(fmt::format("There is no field \"{}\".{}", field.key(),
                                             guess.empty() ? " Remove it." : guess));
            }
        }
    }

private:
    static void expect(bool holds, std::string_view what) {
        if (!holds) {
            throw InputError(fmt::format("Give {}.", what));
        }
    }
    static bool within(const Json& json, Span allowed) {
        return json.is_number() && json.get<double>() >= allowed.least && json.get<double>() <= allowed.most;
    }
    template <typename Values>
    static void choose(const Json& json, typename Values::value_type& value, const Values& values) {
        const auto chosen = value_named(values, json.is_string() ? json.get<std::string>() : "");
        expect(chosen.has_value(), "one of: " + names_of(values));
        value = *chosen;
    }

    template <typename Word>
    requires std::is_enum_v<Word>
    static void read(const Json& json, Word& value, Span /*allowed*/) {
        choose(json, value, words_of<Word>());
    }

    static void read(const Json& json, bool& value, Span /*allowed*/) {
        expect(json.is_boolean(), "true or false");
        value = json.get<bool>();
    }
    static void read(const Json& json, float& value, Span allowed) {
        expect(within(json, allowed), fmt::format("a number from {} to {}", allowed.least, allowed.most));
        value = json.get<float>();
    }
    static void read(const Json& json, int& value, Span allowed) {
        expect(within(json, allowed) && json.get<double>() == json.get<int>(),
               fmt::format("a whole number from {} to {}", allowed.least, allowed.most));
        value = json.get<int>();
    }
    static void read(const Json& json, std::string& value, Span /*allowed*/) {
        expect(json.is_string(), "text in quotes");
        value = json.get<std::string>();
    }
    void read(const Json& json, JointId& value, Span /*allowed*/) const {
        expect(json.is_string() || json.is_number_integer(), "a joint's name or index");
        if (json.is_number_integer() && within(json, {0, skeleton_.size() - 1.0})) {
            value = json.get<JointId>();
        } else {
            value = find_joint(skeleton_, json.is_string() ? json.get<std::string>() : json.dump());
        }
    }
    void read(const Json& json, rigging::JointOrNone& value, Span allowed) const {
        if (!json.is_string() || !json.get_ref<const std::string&>().empty()) {
            read(json, value.joint, allowed);
        }
    }
    void read(const Json& json, JointList& value, Span allowed) const {
        expect(json.is_array(), "a list of joints");
        for (const Json& item : json) {
            read(item, value.joints.emplace_back(), allowed);
        }
    }
    static void read(const Json& json, Sliders& value, Span /*allowed*/) {
        expect(json.is_object(), R"(shapes and their amounts, such as {"Smile": 1})");
        for (const auto& entry : json.items()) {
            read(entry.value(), value[entry.key()], {-10, 10});
        }
    }
    void read(const Json& json, Vec3& value, Span /*allowed*/) const {
        const std::size_t last = mesh_.positions.size() - 1;
        if (json.is_number_integer() && within(json, {0, static_cast<double>(last)})) {
            value = mesh_.positions[json.get<std::size_t>()];
            return;
        }
        expect(json.is_array() && json.size() == 3 &&
                   std::all_of(json.begin(), json.end(), [](const Json& n) { return within(n, any_number); }),
               fmt::format("a place as [x, y, z], or as a vertex from 0 to {}", last));
        value = {json[0].get<float>(), json[1].get<float>(), json[2].get<float>()};
    }
    void read(const Json& json, std::vector<Vec3>& value, Span allowed) const {
        expect(json.is_array() && !json.empty(), "a list of places, such as [[0.1, 1.2, 0]]");
        for (const Json& item : json) {
            read(item, value.emplace_back(), allowed);
        }
    }
    void read(const Json& json, std::vector<VertexId>& value, Span /*allowed*/) const {
        // A number or a list of numbers, less its brackets, is a list of runs already.
        const std::string text = json.is_string() ? json.get<std::string>() : json.dump();
        value = parse_runs(json.is_array() ? text.substr(1, text.size() - 2) : text, mesh_.positions.size());
    }
    void read(const Json& json, action::Vertex& value, Span /*allowed*/) const {
        int number = 0;
        read(json, number, {0, static_cast<double>(mesh_.positions.size()) - 1});
        value.id = static_cast<VertexId>(number);
    }
    void read(const Json& json, Influences& value, Span /*allowed*/) const {
        expect(json.is_object() && !json.empty(), R"(joints and their weights, such as {"hand.L": 1})");
        for (const auto& entry : json.items()) {
            float weight = 0;
            read(entry.value(), weight, {0, 1});
            set_weight(value, find_joint(skeleton_, entry.key()), weight);
        }
        expect(!value.empty(), "at least one weight above 0");
    }
    void read(const Json& json, Camera& value, Span /*allowed*/) const {
        expect(json.is_object(),
               R"(a camera, such as {"target": [0, 1, 0], "yaw": 0, "pitch": 0, "distance": 3})");
        Reader inner(json, mesh_, skeleton_);
        inner.need("target", value.target);
        inner.may("yaw", value.yaw_degrees);
        inner.may("pitch", value.pitch_degrees, Span{-90, 90});
        inner.need("distance", value.distance, Span{1e-9, 1e9});
        inner.refuse_unknown_fields();
    }
    void read(const Json& json, Pose& value, Span /*allowed*/) const {
        constexpr std::string_view shape = R"(joints and their angles, such as {"upperarm.L": {"bend": 90}})";
        expect(json.is_object(), shape);
        for (const auto& entry : json.items()) {
            expect(entry.value().is_object(), shape);
            const JointId joint = find_joint(skeleton_, entry.key());
            Reader inner(entry.value(), mesh_, skeleton_);
            for (const Axis axis : all_axes) {
                float degrees = 0;
                inner.may(name_of(axis).data(), degrees);
                value.set(joint, axis, degrees);
            }
            Shift shift;
            inner.may("move", shift.move);
            inner.may("turn", shift.turn);
            inner.may("scale", shift.scale);
            if (shift != Shift{}) {
                value.shifts[joint] = shift;
            }
            inner.refuse_unknown_fields();
        }
    }
    template <typename Value>
    void read(const Json& json, std::optional<Value>& value, Span allowed) const {
        read(json, value.emplace(), allowed);
    }

    const Json& object_;
    const Mesh& mesh_;
    const Skeleton& skeleton_;
    std::vector<std::string_view> known_;
};

template <std::size_t... Index>
Action default_action(std::size_t index, std::index_sequence<Index...> /*all*/) {
    if (index >= action_names.size()) {
        return action_of(blank_rig_actions()[index - action_names.size()]);
    }
    return std::array{Action(std::in_place_index<Index>)...}[index];
}

} // namespace

Action parse_action(std::string_view json, const Mesh& mesh, const Skeleton& skeleton) {
    constexpr std::string_view advice = R"(Write one Action a line, such as {"do": "normalize"}.)";
    Json object;
    try {
        object = Json::parse(json);
    } catch (const Json::parse_error& error) {
        throw InputError(
            fmt::format("This is not JSON: it goes wrong at character {}. {}", error.byte, advice));
    } catch (const Json::out_of_range&) {
        throw InputError("A number here is too large. Give a smaller one.");
    }
    if (!object.is_object()) {
        throw InputError(fmt::format("This is not a JSON object. {}", advice));
    }
    Reader reader(object, mesh, skeleton);
    std::string name;
    reader.need("do", name);
    const std::vector<std::string_view>& names = all_action_names();
    const auto known = std::ranges::find(names, name);
    if (known == names.end()) {
        const std::string guess = did_you_mean(name, names);
        throw InputError(
            fmt::format("There is no Action \"{}\".{}", name,
                        guess.empty() ? " `weightroom lesson solution` prints examples." : guess));
    }
    Action action = default_action(static_cast<std::size_t>(known - names.begin()),
                                   std::make_index_sequence<action_names.size()>());
    all_fields(reader, action);
    reader.refuse_unknown_fields();
    return action;
}

std::vector<Action> parse_actions(std::string_view lines, std::string_view source, const Mesh& mesh,
                                  const Skeleton& skeleton) {
    std::vector<Action> actions;
    for_each_action_line(
        lines, source, [&](std::string_view line) { actions.push_back(parse_action(line, mesh, skeleton)); });
    return actions;
}

void for_each_action_line(std::string_view lines, std::string_view source,
                          const std::function<void(std::string_view)>& take) {
    int number = 0;
    for (const std::string_view line : lines_of(lines)) {
        ++number;
        try {
            if (!trimmed(line).empty() && !trimmed(line).starts_with('#')) {
                take(line);
            }
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}, line {}: {}", source, number, error.what()));
        }
    }
}

} // namespace weightroom
