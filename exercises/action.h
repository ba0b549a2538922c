#pragma once

// An Action is one thing that a learner does. The window, a script and a lesson's solution all speak in them.
// Places on the skin are given in the bind pose, so an Action means the same in any pose. One that has a
// `tool` works in a lesson only if the lesson lists that tool.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/bind/bind.h"
#include "engine/camera.h"
#include "engine/diagnose/finding.h"
#include "engine/edit/assign.h"
#include "engine/edit/brush.h"
#include "engine/edit/even.h"
#include "engine/edit/mirror.h"
#include "engine/plant/plant.h"
#include "exercises/vocabulary.h"

namespace weightroom {

struct Rig;
struct RigAction; // exercises/rigging/rig_action.h

namespace action {

/// One vertex, by its number in the file.
struct Vertex {
    VertexId id = 0;
};

/// With no method: the lesson's own bind, or the weights that the learner's file came with. A lesson
/// takes none of the settings that follow the method.
struct Bind {
    std::optional<BindMethod> method;
    std::optional<int> resolution; ///< See VoxelSettings.
    std::optional<float> falloff;
    std::optional<int> limit;
    std::optional<std::string> solver; ///< Its name in the user's settings, and never a command.
    bool operator==(const Bind&) const = default;
};

/// Replaces the whole pose. Angles are brought inside their ranges.
struct SetPose {
    Pose pose;
};

/// Takes one of the lesson's joints from rest through its range, and leaves it at the far end.
struct Sweep {
    std::optional<JointId> joint; ///< By default that of the movement at hand.
    std::optional<Axis> axis;     ///< Where the lesson moves that joint in more than one way.
};

/// A "before" is drawn with the starting weights, in the present pose. An "after" is drawn with the present
/// weights, in the pose and camera of the "before", which the attempt then takes up. Neither is taken at
/// rest.
struct Screenshot {
    /// By default "after", once there is a "before" and the weights have changed.
    std::optional<ShotRole> role;
    std::optional<Camera> camera; ///< By default the lesson's.
    std::optional<View> view;     ///< By default the shaded one.
};

struct Spot {
    Vec3 at;
    FaultKind kind = FaultKind::pinch;
    std::optional<View> view; ///< The one that it was seen in. By default the shaded one.
};

struct Hint {};

/// Plants a fault in a learner's own model, or in the Sandbox. A lesson goes by the kind alone.
struct Plant {
    std::optional<FaultKind> kind; ///< By default the seed chooses.
    std::optional<Strength> strength;
    std::optional<int> seed;
    std::optional<int> limit; ///< What `too_many_influences` goes beyond.
};

struct Limit {
    static constexpr Tool tool = Tool::limit;
    static constexpr int most_count = 1024;
    int count = 4;
};

struct Normalize {
    static constexpr Tool tool = Tool::normalize;
};

struct Mirror {
    static constexpr Tool tool = Tool::mirror;
    MirrorFrom from = MirrorFrom::positive_x;
};

struct Smooth {
    static constexpr Tool tool = Tool::smooth;
    static constexpr int most_iterations = 1000;
    int iterations = 10;
    std::optional<JointId> around; ///< Only the skin near this joint. By default the whole mesh.
};

struct Fill {
    static constexpr Tool tool = Tool::fill;
};

struct WeldSeams {
    static constexpr Tool tool = Tool::weld;
};

struct Stroke {
    static constexpr Tool tool = Tool::paint;
    Paint paint;
    float radius = 0;
    std::vector<Vec3> dabs;
    BrushShape shape;
    bool mirror = false; ///< Also paints the joint's twin on the other side.
};

struct Flood {
    static constexpr Tool tool = Tool::paint;
    Paint paint;
};

struct Gradient {
    static constexpr Tool tool = Tool::select;
    WeightGradient ramp;
};

/// One cell of a vertex's table. It looks past the selection.
struct SetWeight {
    static constexpr Tool tool = Tool::table;
    Vertex vertex;
    JointId joint = 0;
    float weight = 0;
};

struct MoveWeight {
    static constexpr Tool tool = Tool::select;
    JointId from = 0;
    JointId to = 0;
};

struct Clean {
    static constexpr Tool tool = Tool::clean;
    float threshold = 0.01F;
};

struct Hammer {
    static constexpr Tool tool = Tool::select;
};

struct Chisel {
    static constexpr Tool tool = Tool::select;
    ChiselSettings settings;
};

/// Copying is `sample_selection`, which changes nothing and so is no Action.
struct Paste {
    static constexpr Tool tool = Tool::select;
    Influences weights;
};

/// Its JSON records only where the weights came from, since no Action may open a file.
struct TransferWeights {
    static constexpr Tool tool = Tool::select;
    std::string from;
    std::shared_ptr<const Rig> source; ///< Upright.
};

struct AutoNormalize {
    bool on = true;
};

struct Undo {
    std::optional<bool> keep_pose; ///< In the Sandbox, where an undo otherwise clears the test pose.
};

struct Redo {};

/// The influence limit that the gates hold a learner's own model to.
struct SetLimit {
    int count = 4;
};

/// On a learner's own model: what now fails this gate, apart from the chosen fault, is meant to be so.
struct MarkDeliberate {
    GateKind gate = GateKind::smooth;
    std::string reason;
};

struct Reflect {
    std::string text;
};

/// Selects all that its fields name together, so with none it clears the selection.
struct Select {
    static constexpr Tool tool = Tool::select;
    SelectMode mode = SelectMode::replace;
    std::optional<std::vector<VertexId>> vertices; ///< In order, with none twice.
    std::optional<std::vector<VertexId>> parts;    ///< Likewise: the connected pieces that hold these.
    std::optional<JointId> bone;                   ///< The skin that it pulls.
    bool all = false;
};

struct Grow {
    static constexpr Tool tool = Tool::select;
    int rings = 1; ///< Below 0, the selection shrinks.
};

/// No bind and no edit changes the weights of a locked joint.
struct Lock {
    std::optional<JointId> joint; ///< By default every joint.
    bool on = true;
};

/// In the Sandbox: the user's word on whether a joint deforms or is a helper. It counts from the next bind.
struct SetDeforms {
    JointId joint = 0;
    bool on = true;
};

/// Moves the joint's head and binds again, as one undo step. With no method the bind is `auto`.
struct MoveJoint {
    JointId joint = 0;
    Vec3 place;
    bool mirror = false; ///< Its twin goes to the mirror image, and a joint on the centre line stays there.
    Bind bind;
};

/// In the Sandbox: the playhead has moved, or the clip has changed. Where it is now is the screen's affair.
struct MovePlayhead {};

/// Answers the question of the step at hand.
struct Choose {
    std::string option;
};

/// Turns to another of the lesson's setups.
struct Switch {
    std::string to;
};

/// A request in words. What the prompt box makes of it is run in order, as one undo step.
struct Prompt {
    static constexpr Tool tool = Tool::prompt;
    std::string text;
};

/// Puts the rig at rest, to watch one of its takes or a stress clip.
struct Play {
    std::string clip;
};

/// Any of the Actions that change more of a rig than its weights. Each has a name of its own.
struct Rigging {
    std::shared_ptr<const RigAction> action; ///< Never null.
};

} // namespace action

using Action =
    std::variant<action::Bind, action::SetPose, action::Sweep, action::Screenshot, action::Spot, action::Hint,
                 action::Plant, action::Limit, action::Normalize, action::Mirror, action::Smooth,
                 action::Fill, action::Stroke, action::Flood, action::Undo, action::Redo, action::SetLimit,
                 action::MarkDeliberate, action::Reflect, action::Select, action::Lock, action::SetDeforms,
                 action::Gradient, action::SetWeight, action::MoveWeight, action::Clean, action::Hammer,
                 action::Chisel, action::Paste, action::TransferWeights, action::AutoNormalize, action::Grow,
                 action::WeldSeams, action::MoveJoint, action::MovePlayhead, action::Choose, action::Switch,
                 action::Prompt, action::Play, action::Rigging>;

template <typename... Kinds>
bool is_one_of(const Action& action) {
    return (std::holds_alternative<Kinds>(action) || ...);
}

/// The tool that a lesson must list to take that kind of Action, if it needs one.
template <typename Kind>
constexpr std::optional<Tool> tool_needed_by() {
    if constexpr (requires { Kind::tool; }) {
        return Kind::tool;
    } else {
        return std::nullopt;
    }
}

/// Its "do": "bind", "pose", "paint".
std::string_view name_of(const Action& action);

/// Every "do" that there is.
const std::vector<std::string_view>& all_action_names();

/// Whether every joint that it names is there. One that waited its turn may have lost some.
bool fits(Action action, const Skeleton& skeleton);

/// One line of JSON, for the skeleton that it is applied to.
std::string action_text(Action action, const Skeleton& skeleton);

/// Throws InputError, which names the field, for anything that is not a well-formed Action on this character.
Action parse_action(std::string_view json, const Mesh& mesh, const Skeleton& skeleton);

/// One Action a line; blank lines, and those that begin with #, are skipped. An error names `source` and the
/// line.
std::vector<Action> parse_actions(std::string_view lines, std::string_view source, const Mesh& mesh,
                                  const Skeleton& skeleton);

/// The same for a skeleton that changes as it goes: `take` is given each line that holds an Action.
void for_each_action_line(std::string_view lines, std::string_view source,
                          const std::function<void(std::string_view)>& take);

/// The JSON that Actions use for a pose and for a camera.
std::string pose_text(const Pose& pose, const Skeleton& skeleton);
std::string camera_text(const Camera& camera);

} // namespace weightroom
