// A saved workbench: its checkpoints, and its part of the state.

#include <numeric>
#include <utility>

#include "engine/edit/move_joint.h"
#include "exercises/saved_parts.h"
#include "exercises/vertex_runs.h"

namespace weightroom {

namespace saving {
namespace {

/// Moves the joints that the checkpoint moved, if any.
std::vector<JointChange> replay_moves(const Json& checkpoint, Skeleton& skeleton) {
    std::vector<JointChange> changes;
    for (const auto& [joint, after] : checkpoint.value("joints", std::map<JointId, Joint>{})) {
        expect(joint < skeleton.size() && !after.tips.empty(), "it moves a joint that is not there");
        changes.push_back({joint, skeleton[joint], after});
        skeleton.joints[joint] = placed_as(skeleton[joint], after);
    }
    return changes;
}

/// Likewise for whatever else it did to the rig.
std::optional<RigChange> replay_rigging(const Json& checkpoint, RigState& state, std::size_t vertices) {
    if (!checkpoint.contains("rigging")) {
        return std::nullopt;
    }
    const RigState before = state;
    if (checkpoint.contains("skeleton")) {
        state.skeleton = {checkpoint.at("skeleton").get<std::vector<Joint>>()};
        check_skeleton(state.skeleton);
    }
    state.rigging = unpack_rigging(checkpoint.at("rigging"), state.skeleton, *before.rigging, vertices);
    return RigChange{before, state};
}

/// Territory is slow to find, so the body is made once, after the last move.
void replay_history(Workbench& bench, const Json& history, const CheckpointSource& checkpoint, Task& task) {
    RigState state = bench.rig_state();
    for (const Json& edit : history) {
        task.report(std::lerp(0.4F, 1.0F,
                              static_cast<float>(bench.edits_done()) / static_cast<float>(history.size())));
        const auto id = edit.at("checkpoint").get<CheckpointId>();
        const Bytes bytes = checkpoint(id);
        const Json json = Json::from_cbor(bytes);
        std::optional<RigChange> rig = replay_rigging(json, state, bench.weights().size());
        Weights weights = with_checkpoint(bench.weights().sharing(), bytes, state.skeleton);
        for (std::size_t row = 0;
             rig && state.skeleton.size() < rig->before.skeleton.size() && row < weights.size(); ++row) {
            for (const Influence& influence : std::as_const(weights)[row]) {
                expect_below(std::array{influence.joint}, state.skeleton.size());
            }
        }
        bench.set_next_checkpoint(id);
        bench.edit(std::move(weights), edit.at("label"), replay_moves(json, state.skeleton), std::move(rig));
    }
    bench.adopt(state, task);
}

} // namespace

Json pack_rows(const Weights& rows) {
    std::vector<std::uint16_t> counts;
    std::vector<JointId> joints;
    std::vector<float> weights;
    for (const Influences& row : rows) {
        counts.push_back(static_cast<std::uint16_t>(row.size()));
        for (const Influence& influence : row) {
            joints.push_back(influence.joint);
            weights.push_back(influence.weight);
        }
    }
    return {{"counts", packed(counts)}, {"joints", packed(joints)}, {"weights", packed(weights)}};
}

Weights unpack_rows(const Json& json, std::size_t row_count, const Skeleton& skeleton) {
    const auto counts = unpacked<std::uint16_t>(json.at("counts"));
    const auto joints = unpacked<JointId>(json.at("joints"));
    const auto weights = unpacked<float>(json.at("weights"));
    expect(counts.size() == row_count && weights.size() == joints.size() &&
               std::accumulate(counts.begin(), counts.end(), std::size_t{0}) == joints.size(),
           "its weights are cut short");
    expect_below(joints, skeleton.size());
    Weights rows(row_count);
    for (std::size_t row = 0, next = 0; row < row_count; ++row) {
        for (const std::size_t end = next + counts[row]; next < end; ++next) {
            set_weight(rows[row], joints[next], weights[next]);
        }
    }
    return rows;
}

Json of_known_format(Json document) {
    expect(document.at("format") == saved_format, "it was saved by a newer Weightroom");
    return document;
}

void expect_places(std::span<const Vec3> places) {
    expect(std::ranges::all_of(places, [](Vec3 place) { return std::isfinite(length(place)); }),
           "a place in it is not a number, or is impossibly far away");
}

void check_skeleton(const Skeleton& skeleton) {
    expect(std::in_range<JointId>(skeleton.joints.size()), "its skeleton is too large");
    for (const Joint& joint : skeleton.joints) {
        expect(!joint.tips.empty(), "one of its joints has no bone");
        expect_places({&joint.head, 1});
        expect_places(joint.tips);
        std::size_t depth = 0;
        for (auto above = joint.parent; above; above = skeleton[*above].parent) {
            expect(*above < skeleton.size() && ++depth < skeleton.size(), "its skeleton is tangled");
        }
    }
}

Weights with_checkpoint(Weights weights, const Bytes& bytes, const Skeleton& skeleton) {
    const Json json = of_known_format(Json::from_cbor(bytes));
    const auto vertices = unpacked<VertexId>(json.at("vertices"));
    expect_below(vertices, weights.size());
    Weights rows = unpack_rows(json.at("rows"), vertices.size(), skeleton);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        weights[vertices[i]] = std::move(rows[i]);
    }
    return weights;
}

void check_pose(const Pose& pose, const Skeleton& skeleton) {
    expect(among_first(pose, skeleton.size()) == pose, "it poses a joint that is not there");
}

std::string state_text(const Workbench& bench, Json state) {
    Json history = Json::array();
    for (const auto& edit : bench.history()) {
        history.push_back({{"checkpoint", edit->id}, {"label", edit->label}});
    }
    state.update({{"format", saved_format},
                  {"pose", bench.pose()},
                  {"selected", runs_text(bench.selected())},
                  {"locks", bench.locks()},
                  {"auto_normalize", bench.rules().normalize},
                  {"history", history},
                  {"edits_done", bench.edits_done()},
                  {"next_checkpoint", bench.next_checkpoint()}});
    return state.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void restore_bench(Workbench& bench, const Json& state, const CheckpointSource& checkpoint, Task& task) {
    replay_history(bench, state.at("history"), checkpoint, task);
    while (bench.edits_done() > state.at("edits_done").get<std::size_t>()) {
        bench.undo();
    }
    bench.set_next_checkpoint(state.value("next_checkpoint", bench.next_checkpoint()));
    const Body& body = bench.body();
    const auto pose = state.at("pose").get<Pose>();
    check_pose(pose, body.skeleton);
    bench.set_pose(pose);
    bench.select(parse_runs(state.value("selected", ""), body.mesh.positions.size()));
    bench.set_locks(state.value("locks", JointLocks{}));
    bench.set_auto_normalize(state.value("auto_normalize", true));
    expect_below(bench.locks(), body.skeleton.size());
}

} // namespace saving

using namespace saving;

Bytes save_checkpoint(const Workbench& bench, CheckpointId id) {
    const auto pack = [](const std::vector<VertexId>& vertices, const Weights& rows) {
        return Json{{"format", saved_format}, {"vertices", packed(vertices)}, {"rows", pack_rows(rows)}};
    };
    for (const auto& edit : bench.history()) {
        if (edit->id == id) {
            Json json = pack(edit->vertices, edit->after);
            for (const JointChange& change : edit->joints) {
                json["joints"].push_back(std::pair(change.joint, change.after));
            }
            if (const auto& rig = edit->rig) {
                json["rigging"] = pack_rigging(rig->after, *rig->before.rigging);
                if (rig->after.skeleton.joints != rig->before.skeleton.joints) {
                    json["skeleton"] = rig->after.skeleton.joints;
                }
            }
            return Json::to_cbor(json);
        }
    }
    std::vector<VertexId> all(bench.starting_weights().size());
    std::iota(all.begin(), all.end(), VertexId{0});
    return Json::to_cbor(pack(all, bench.starting_weights()));
}

} // namespace weightroom
