// A saved rigging. The names of these fields are the format: see docs/progress.md before changing one.

#include "engine/armature/armature_text.h"
#include "exercises/rigging/rigging.h"
#include "exercises/saved_parts.h"

namespace weightroom {

WEIGHTROOM_STORED_BY_NAME(all_markers)
WEIGHTROOM_STORED_BY_NAME(all_gait_patterns)
WEIGHTROOM_STORED_BY_NAME(all_final_items)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Affine, x, y, z, origin)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Footfall, joint, first, last, at_tip)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RetargetSettings, match_rest, scale_travel, plant_feet)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Gait, pattern, stride, lift, duty, seconds, plant_feet)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SignOff, answers, notes, limits)

namespace saving {
namespace {

Json pack_shape(const BlendShape& shape) {
    return {
        {"name", shape.name},     {"vertices", packed(shape.vertices)}, {"offsets", packed(shape.offsets)},
        {"driver", shape.driver}, {"from_file", shape.from_file},       {"usual_amount", shape.usual_amount}};
}

BlendShape unpack_shape(const Json& json) {
    return {json.at("name"),
            unpacked<VertexId>(json.at("vertices")),
            unpacked<Vec3>(json.at("offsets")),
            json.at("driver").get<std::optional<Turn>>(),
            json.at("from_file"),
            json.at("usual_amount")};
}

Json pack_take(const Take& take) {
    std::vector<Affine> matrices;
    for (const std::vector<Affine>& frame : take.frames) {
        matrices.insert(matrices.end(), frame.begin(), frame.end());
    }
    return {{"name", take.name},
            {"frames_per_second", take.frames_per_second},
            {"joints", take.frames.front().size()},
            {"frames", take.frames.size()},
            {"matrices", packed(matrices)},
            {"footfalls", take.footfalls},
            {"limb_error", take.limb_error_degrees},
            {"solved", take.solved}};
}

Take unpack_take(const Json& json) {
    // With no joints there are no matrices to hold the count of frames to.
    constexpr std::size_t most_empty_frames = std::size_t{1} << 20U;
    Take take{json.at("name"), json.at("frames_per_second")};
    const auto matrices = unpacked<Affine>(json.at("matrices"));
    const auto joints = json.at("joints").get<std::size_t>();
    const auto frames = json.at("frames").get<std::size_t>();
    expect(frames > 0 && (joints == 0 ? frames < most_empty_frames : frames == matrices.size() / joints) &&
               take.frames_per_second > 0,
           "one of its clips is cut short");
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const auto row = std::span(matrices).subspan(frame * joints, joints);
        take.frames.emplace_back(row.begin(), row.end());
    }
    json.at("footfalls").get_to(take.footfalls);
    json.at("limb_error").get_to(take.limb_error_degrees);
    take.solved = json.at("solved");
    return take;
}

void check_take(const Take& take, const Skeleton& skeleton) {
    expect(take.frames.front().size() <= skeleton.size() &&
               std::ranges::all_of(take.footfalls,
                                   [&](const Footfall& fall) {
                                       return fall.joint < take.frames.front().size() &&
                                              fall.first <= fall.last && fall.last < take.frames.size();
                                   }),
           "one of its clips does not fit its skeleton");
}

template <typename Item>
using Shared = std::vector<std::shared_ptr<const Item>>;

template <typename Item>
Json pack_each(const Shared<Item>& items, const Shared<Item>& before, Json (*pack)(const Item&)) {
    Json list = Json::array();
    for (const auto& item : items) {
        list.push_back(std::ranges::count(before, item) > 0 ? Json(item->name) : pack(*item));
    }
    return list;
}

template <typename Item>
Shared<Item> unpack_each(const Json& list, const Shared<Item>& before, Item (*unpack)(const Json&)) {
    Shared<Item> items;
    for (const Json& json : list) {
        if (!json.is_string()) {
            items.push_back(std::make_shared<const Item>(unpack(json)));
            continue;
        }
        const auto known = std::ranges::find(before, json.get<std::string>(), &Item::name);
        expect(known != before.end(), "one of its shapes or clips is missing");
        items.push_back(*known);
    }
    return items;
}

Json pack_borrowing(const Borrowing& borrowing, const std::optional<Borrowing>& before) {
    Json json{{"from", borrowing.from}, {"map", borrowing.map}, {"settings", borrowing.settings}};
    if (!before || before->source != borrowing.source) {
        json["joints"] = borrowing.source->skeleton.joints;
        json["take"] = pack_take(borrowing.source->take);
    }
    return json;
}

Borrowing unpack_borrowing(const Json& json, const std::optional<Borrowing>& before,
                           const Skeleton& skeleton) {
    expect(before || json.contains("take"), "the source of its retargeted clip is missing");
    Borrowing borrowing{json.at("from"),
                        json.contains("take") ? std::make_shared<const Performance>(
                                                    Performance{{json.at("joints").get<std::vector<Joint>>()},
                                                                unpack_take(json.at("take"))})
                                              : before->source,
                        json.at("map").get<JointMap>(), json.at("settings").get<RetargetSettings>()};
    const Performance& source = *borrowing.source;
    check_skeleton(source.skeleton);
    check_take(source.take, source.skeleton);
    expect(borrowing.map.size() == skeleton.size() &&
               std::ranges::all_of(borrowing.map,
                                   [&](auto from) { return !from || *from < source.skeleton.size(); }),
           "its joint map does not fit its skeleton");
    return borrowing;
}

} // namespace

Json pack_rigging(const RigState& state, const Rigging& before) {
    const Rigging& rigging = *state.rigging;
    Json json{{"refit", rigging.refit},
              {"file_joints", rigging.file_joints},
              {"markers", rigging.markers},
              {"armature", armature_text(armature_of(state.skeleton, rigging))},
              {"shapes", pack_each(rigging.shapes, before.shapes, pack_shape)},
              {"takes", pack_each(rigging.takes, before.takes, pack_take)},
              {"gait", rigging.gait},
              {"keys", rigging.keys},
              {"sign_off", rigging.sign_off}};
    if (rigging.borrowing) {
        json["borrowing"] = pack_borrowing(*rigging.borrowing, before.borrowing);
    }
    return json;
}

std::shared_ptr<const Rigging> unpack_rigging(const Json& json, const Skeleton& skeleton,
                                              const Rigging& before, std::size_t vertices) {
    Armature armature = read_armature_text(json.at("armature").get<std::string>(), skeleton);
    Rigging rigging{.refit = json.at("refit").get<Affine>(),
                    .file_joints = json.at("file_joints"),
                    .markers = json.at("markers").get<Markers>(),
                    .bones = std::move(armature.bones),
                    .constraints = std::move(armature.constraints),
                    .shapes = unpack_each(json.at("shapes"), before.shapes, unpack_shape),
                    .takes = unpack_each(json.at("takes"), before.takes, unpack_take),
                    .gait = json.at("gait").get<std::optional<Gait>>(),
                    .keys = json.at("keys").get<std::vector<Pose>>(),
                    .sign_off = json.at("sign_off").get<SignOff>()};
    if (json.contains("borrowing")) {
        rigging.borrowing = unpack_borrowing(json.at("borrowing"), before.borrowing, skeleton);
    }
    for (const auto& shape : rigging.shapes) {
        expect(shape->offsets.size() == shape->vertices.size() && std::ranges::is_sorted(shape->vertices) &&
                   (!shape->driver || shape->driver->joint < skeleton.size()),
               "one of its shapes does not fit its character");
        expect_below(shape->vertices, vertices);
    }
    for (const auto& take : rigging.takes) {
        check_take(*take, skeleton);
    }
    for (const Pose& key : rigging.keys) {
        check_pose(key, skeleton);
    }
    return std::make_shared<const Rigging>(std::move(rigging));
}

} // namespace saving
} // namespace weightroom
