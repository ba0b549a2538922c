// A character and a checkpoint are CBOR maps, whose large arrays are little-endian bytes. The state is JSON.

#include "exercises/saved.h"

#include <fmt/core.h>

#include <algorithm>

#include "exercises/rigging/rigging.h"
#include "exercises/saved_parts.h"

namespace weightroom {

namespace {

using namespace saving;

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
        check_pose(gate.sight.pose, body.skeleton);
    }
    for (const Deliberate& mark : record.deliberate) {
        expect_below(mark.points, body.surface.size());
    }
    for (const Travel& travel : record.travel) {
        expect_below(std::array{travel.joint}, body.skeleton.size());
    }
    for (const Pose& pose :
         {record.focus_pose, record.before.value_or(Shot{}).pose, record.after.value_or(Shot{}).pose}) {
        check_pose(pose, body.skeleton);
    }
}

/// A record names points, and how a mesh is welded may improve. So what is saved names a vertex of each.
template <typename Renumber>
Record renumbered(Record record, Renumber renumber) {
    const auto convert = [&](std::vector<std::uint32_t>& indices) {
        std::transform(indices.begin(), indices.end(), indices.begin(), renumber);
        std::ranges::sort(indices);
    };
    for (KeyFault& entry : record.key) {
        convert(entry.finding.points);
    }
    for (Deliberate& mark : record.deliberate) {
        convert(mark.points);
    }
    return record;
}

void restore(Attempt& attempt, const Json& state, const CheckpointSource& checkpoint, Task& task) {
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
    restore_bench(bench, state, checkpoint, task);
    // Older work has the count of its checkpoints in its record.
    bench.set_next_checkpoint(state.at("record").value("next_checkpoint", bench.next_checkpoint()));
    AttemptStorage::record(attempt) = record;
}

} // namespace

RiggedCharacter saving::unpack_character(std::span<const std::uint8_t> bytes) {
    const Json json = of_known_format(Json::from_cbor(bytes.begin(), bytes.end()));
    Rig rig{{unpacked<Vec3>(json.at("positions")), unpacked<Vec3>(json.at("normals")),
             unpacked<Triangle>(json.at("triangles"))},
            {json.at("joints").get<std::vector<Joint>>()}};
    expect(!rig.mesh.positions.empty() && rig.mesh.normals.size() == rig.mesh.positions.size(),
           "its mesh is cut short");
    expect_places(rig.mesh.positions);
    for (const Triangle& triangle : rig.mesh.triangles) {
        expect_below(triangle, rig.mesh.positions.size());
    }
    check_skeleton(rig.skeleton);
    rig.weights = unpack_rows(json.at("weights"), rig.mesh.positions.size(), rig.skeleton);
    auto rigging = json.contains("rigging")
                       ? unpack_rigging(json.at("rigging"), rig.skeleton, {}, rig.mesh.positions.size())
                       : nullptr;
    return {std::move(rig), std::move(rigging)};
}

Bytes save_character(const Attempt& attempt) {
    const Workbench first = attempt.bench().at_start();
    const Body& body = first.body();
    Json json{{"format", saved_format},
              {"positions", packed(body.mesh.positions)},
              {"normals", packed(body.mesh.normals)},
              {"triangles", packed(body.mesh.triangles)},
              {"joints", body.skeleton.joints},
              {"weights", pack_rows(attempt.given_weights())}};
    if (attempt.lesson().rigs()) {
        json["rigging"] = pack_rigging(first.rig_state(), {});
    }
    return Json::to_cbor(json);
}

std::string save_state(const Attempt& attempt) {
    const auto first_copy = [&](PointId point) { return attempt.body().surface.copies[point].front(); };
    return state_text(attempt.bench(), {{"record", renumbered(attempt.record(), first_copy)}});
}

Attempt reopen_attempt(std::shared_ptr<const Lesson> lesson, Seed seed,
                       std::span<const std::uint8_t> character, std::string_view state,
                       const CheckpointSource& checkpoint, Task& task) {
    const std::string what = fmt::format("attempt at “{}”", lesson->title);
    return reopening(what, "you can start a fresh one", [&] {
        Attempt attempt(std::move(lesson), seed, unpack_character(character), task);
        restore(attempt, of_known_format(Json::parse(state)), checkpoint, task);
        return attempt;
    });
}

} // namespace weightroom
