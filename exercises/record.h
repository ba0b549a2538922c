#pragma once

// What the judge has written down about an attempt.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/bind/bind.h"
#include "engine/camera.h"
#include "engine/diagnose/finding.h"
#include "engine/skin/skinning.h"
#include "exercises/vocabulary.h"
#include "exercises/workbench.h"

namespace weightroom {

/// What "Show me" shows: go to this pose and camera, and mark these vertices.
struct Sight {
    Pose pose;
    Camera camera;
    std::vector<VertexId> vertices;
    std::optional<JointId> joint; ///< Whose weights are worth a look.
};

struct Gate {
    GateKind kind = GateKind::smooth;
    bool holds = true;
    std::string detail;            ///< When it fails: what is wrong, with numbers, and what to do.
    std::string reopened_by;       ///< When it held earlier: the edit that made it fail.
    Sight sight;                   ///< When it fails: the vertices, and the best view of the worst of them.
    std::size_t faulty_points = 0; ///< In all the open faults behind this gate.
};

/// How bad the lesson's faults look in one pose.
struct Measure {
    std::size_t faulty_vertices = 0;
    float peak_strain = 0;     ///< Over the skin that the faults started on. See `strain_at`.
    std::optional<Turn> worst; ///< Of all the lesson's movements, the one that shows the most faulty skin.
    std::size_t faulty_at_worst = 0;
};

struct Shot {
    ShotRole role = ShotRole::before;
    Pose pose;
    Camera camera;
    Measure measure;
    bool redrawn = false; ///< A "before" that the judge took again, because the learner's showed no fault.
    View view = View::shaded;
    Skinning skinning;
};

enum class Discovery : std::uint8_t { hidden, spotted, shown };

/// One entry of the answer key.
struct KeyFault {
    Finding finding;
    Discovery discovery = Discovery::hidden;
};

struct Deliberate {
    GateKind gate = GateKind::smooth;
    std::string reason;
    std::vector<PointId> points;
};

/// How far one joint has been turned each way along one axis.
struct Travel {
    JointId joint = 0;
    Axis axis = Axis::bend;
    float least = 0;
    float most = 0;
};

/// What has happened at one step, where the state of the rig cannot tell.
struct StepRecord {
    bool done = false;
    bool helped = false;            ///< Its answer was shown.
    std::vector<std::string> wrong; ///< The options that were tried.
    int hints = 0;
    std::string reply; ///< What the learner was told on finishing it.
};

struct Record {
    bool bound = false;
    std::optional<BindMethod> method; ///< Nothing when the learner's file kept its weights.
    bool planted = false;             ///< On a learner's own model.
    CheckpointId start = 0;           ///< The checkpoint that holds the starting weights.

    std::vector<KeyFault> key;        ///< The diagnosis of the starting weights, worst first.
    std::optional<std::size_t> focus; ///< The entry of the key that was first spotted or shown.
    Pose focus_pose;                  ///< The pose that it was found in.
    std::vector<Travel> travel;
    std::size_t movement = 0; ///< Which of the lesson's is at hand.

    std::map<std::string, StepRecord> steps; ///< By title.
    std::string setup;                       ///< The one that is on; empty for the first. See `setup_on`.
    std::vector<std::string> tested;         ///< "SETUP/MOVEMENT", for each that has been seen near its end.

    int tries = 0;
    int misses = 0;
    int hints = 0;
    int misses_in_round = 0; ///< A round ends when a fault is spotted or shown.
    int hints_in_round = 0;

    int limit = 4;
    std::vector<Deliberate> deliberate;
    std::vector<Gate> gates; ///< All six, in order, once there are weights.

    std::optional<Shot> before;
    std::optional<Shot> after;
    std::optional<std::string> reflection;
};

} // namespace weightroom
