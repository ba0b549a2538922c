// A character and a checkpoint are CBOR maps, whose large arrays are little-endian bytes. The state is JSON.

#include "exercises/saved.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "exercises/saved_json.h"

namespace weightroom {

/// The way past Attempt's rule that it changes only by Actions.
struct AttemptStorage {
    static Workbench& bench(Attempt& attempt) { return attempt.bench_; }
    static Record& record(Attempt& attempt) { return attempt.record_; }
};

namespace {

using Json = nlohmann::json;

constexpr int saved_format = 1;
static_assert(std::endian::native == std::endian::little);

void expect(bool holds, const char* otherwise) {
    if (!holds) {
        throw InputError(otherwise);
    }
}

template <typename Value>
Json packed(const std::vector<Value>& values) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
    return Json::binary(Bytes(bytes, bytes + values.size() * sizeof(Value)));
}

template <typename Value>
std::vector<Value> unpacked(const Json& json) {
    const Bytes& bytes = json.get_binary();
    expect(bytes.size() % sizeof(Value) == 0, "a list is cut short");
    std::vector<Value> values(bytes.size() / sizeof(Value));
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<std::uint8_t*>(values.data()));
    return values;
}

template <typename Indices>
void expect_below(const Indices& indices, std::size_t count) {
    expect(std::all_of(indices.begin(), indices.end(), [&](std::size_t index) { return index < count; }),
           "it names a vertex or a joint that its character lacks");
}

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

Rig unpack_character(std::span<const std::uint8_t> bytes) {
    const Json json = of_known_format(Json::from_cbor(bytes.begin(), bytes.end()));
    Rig rig{{unpacked<Vec3>(json.at("positions")), unpacked<Vec3>(json.at("normals")),
             unpacked<Triangle>(json.at("triangles"))},
            {json.at("joints").get<std::vector<Joint>>()}};
    expect(!rig.mesh.positions.empty() && rig.mesh.normals.size() == rig.mesh.positions.size(),
           "its mesh is cut short");
    for (const Triangle& triangle : rig.mesh.triangles) {
        expect_below(triangle, rig.mesh.positions.size());
    }
    for (const Joint& joint : rig.skeleton.joints) {
        std::size_t depth = 0;
        for (auto above = joint.parent; above; above = rig.skeleton[*above].parent) {
            expect(*above < rig.skeleton.size() && ++depth < rig.skeleton.size(), "its skeleton is tangled");
        }
    }
    rig.weights = unpack_rows(json.at("weights"), rig.mesh.positions.size(), rig.skeleton);
    return rig;
}

/// A checkpoint holds the rows that differ from the one before it in the history; the first holds them all.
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

void check_pose(const Pose& pose, const Body& body) {
    expect(pose.at_rest() || pose.turned().rbegin()->first < body.skeleton.size(),
           "it poses a joint that is not there");
}

void check_record(const Record& record, const Body& body) {
    expect(record.gates.size() == (record.bound ? all_gates.size() : 0), "its gates are missing");
    expect(!record.focus || *record.focus < record.key.size(), "its answer key is cut short");
    for (const KeyFault& entry : record.key) {
        expect(!entry.finding.points.empty(), "its answer key is cut short");
        expect_below(entry.finding.points, body.surface.size());
        expect_below(std::array{entry.finding.joint, entry.finding.worst.joint}, body.skeleton.size());
    }
    for (const Gate& gate : record.gates) {
        expect_below(gate.sight.vertices, body.mesh.positions.size());
        expect_below(std::array{gate.sight.joint.value_or(0)}, body.skeleton.size());
        check_pose(gate.sight.pose, body);
    }
    for (const Deliberate& mark : record.deliberate) {
        expect_below(mark.points, body.surface.size());
    }
    for (const Travel& travel : record.travel) {
        expect_below(std::array{travel.joint}, body.skeleton.size());
    }
    for (const Pose& pose :
         {record.focus_pose, record.before.value_or(Shot{}).pose, record.after.value_or(Shot{}).pose}) {
        check_pose(pose, body);
    }
}

/// A record names points, and how a mesh is welded may improve. So what is saved names a vertex of each.
template <typename Renumber>
Record renumbered(Record record, Renumber renumber) {
    const auto convert = [&](std::vector<std::uint32_t>& indices) {
        std::transform(indices.begin(), indices.end(), indices.begin(), renumber);
        std::sort(indices.begin(), indices.end());
    };
    for (KeyFault& entry : record.key) {
        convert(entry.finding.points);
    }
    for (Deliberate& mark : record.deliberate) {
        convert(mark.points);
    }
    return record;
}

void restore(Attempt& attempt, const Json& state, const std::function<Bytes(CheckpointId)>& checkpoint) {
    Workbench& bench = AttemptStorage::bench(attempt);
    const Body& body = attempt.body();
    const Record record = renumbered(state.at("record").get<Record>(), [&](VertexId vertex) {
        expect_below(std::array{vertex}, body.mesh.positions.size());
        return body.surface.point_of[vertex];
    });
    check_record(record, body);
    if (record.bound) {
        bench.start_from(with_checkpoint(bench.weights(), checkpoint(record.start), body.skeleton));
    }
    for (const Json& edit : state.at("history")) {
        const auto id = edit.at("checkpoint").get<CheckpointId>();
        bench.edit(with_checkpoint(bench.weights(), checkpoint(id), body.skeleton), id, edit.at("label"));
    }
    while (bench.edits_done() > state.at("edits_done").get<std::size_t>()) {
        bench.undo();
    }
    const auto pose = state.at("pose").get<Pose>();
    check_pose(pose, body);
    bench.set_pose(pose);
    AttemptStorage::record(attempt) = record;
}

} // namespace

Bytes save_character(const Attempt& attempt) {
    const Body& body = attempt.body();
    return Json::to_cbor({{"format", saved_format},
                          {"positions", packed(body.mesh.positions)},
                          {"normals", packed(body.mesh.normals)},
                          {"triangles", packed(body.mesh.triangles)},
                          {"joints", body.skeleton.joints},
                          {"weights", pack_rows(attempt.given_weights())}});
}

Bytes save_checkpoint(const Attempt& attempt, CheckpointId id) {
    const auto pack = [](const std::vector<VertexId>& vertices, const Weights& rows) {
        return Json::to_cbor(
            {{"format", saved_format}, {"vertices", packed(vertices)}, {"rows", pack_rows(rows)}});
    };
    for (const auto& edit : attempt.bench().history()) {
        if (edit->id == id) {
            return pack(edit->vertices, edit->after);
        }
    }
    std::vector<VertexId> all(attempt.bench().starting_weights().size());
    std::iota(all.begin(), all.end(), VertexId{0});
    return pack(all, attempt.bench().starting_weights());
}

std::string save_state(const Attempt& attempt) {
    Json history = Json::array();
    for (const auto& edit : attempt.bench().history()) {
        history.push_back({{"checkpoint", edit->id}, {"label", edit->label}});
    }
    const auto first_copy = [&](PointId point) { return attempt.body().surface.copies[point].front(); };
    const Json state{{"format", saved_format},
                     {"record", renumbered(attempt.record(), first_copy)},
                     {"pose", attempt.bench().pose()},
                     {"history", history},
                     {"edits_done", attempt.bench().edits_done()}};
    return state.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Attempt reopen_attempt(std::shared_ptr<const Lesson> lesson, Seed seed,
                       std::span<const std::uint8_t> character, std::string_view state,
                       const std::function<Bytes(CheckpointId)>& checkpoint, Task& task) {
    const std::string title = lesson->title;
    const auto failure = [&](std::string_view cause) {
        return InputError(
            fmt::format("The saved attempt at “{}” cannot be opened: {}. It has been left as it is, and you "
                        "can start a fresh one.",
                        title, cause.substr(0, cause.find_last_not_of('.') + 1)));
    };
    try {
        Attempt attempt(std::move(lesson), seed, unpack_character(character), task);
        restore(attempt, of_known_format(Json::parse(state)), checkpoint);
        return attempt;
    } catch (const Json::exception&) {
        throw failure("it is damaged");
    } catch (const InputError& error) {
        throw failure(error.what());
    }
}

} // namespace weightroom
