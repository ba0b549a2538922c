#pragma once

// What each Action does to a workbench. A lesson's Attempt and the Sandbox both come here, so an Action that
// has a `perform` works in both: the attempt adds only its judging.

#include <functional>

#include "exercises/action.h"
#include "exercises/outcome.h"

namespace weightroom {

// editing.cpp. Each edit keeps to the selection and to the locks, and is one undo step.
Outcome perform(Workbench& bench, const action::Limit& limit);
Outcome perform(Workbench& bench, const action::Normalize& normalize);
Outcome perform(Workbench& bench, const action::Mirror& mirror);
Outcome perform(Workbench& bench, const action::Smooth& smooth);
Outcome perform(Workbench& bench, const action::Fill& fill);
Outcome perform(Workbench& bench, const action::WeldSeams& weld);
Outcome perform(Workbench& bench, const action::Clean& clean);
Outcome perform(Workbench& bench, const action::Undo& undo);
Outcome perform(Workbench& bench, const action::Redo& redo);

// painting.cpp
Outcome perform(Workbench& bench, const action::Stroke& stroke);
Outcome perform(Workbench& bench, const action::Flood& flood);
Outcome perform(Workbench& bench, const action::Gradient& gradient);
Outcome perform(Workbench& bench, const action::SetWeight& set);
Outcome perform(Workbench& bench, const action::MoveWeight& move);

// shaping.cpp
Outcome perform(Workbench& bench, const action::Hammer& hammer);
Outcome perform(Workbench& bench, const action::Chisel& chisel);
Outcome perform(Workbench& bench, const action::Paste& paste);
Outcome perform(Workbench& bench, const action::TransferWeights& transfer);

// choosing.cpp. These change no weight.
Outcome perform(Workbench& bench, const action::SetPose& pose);
Outcome perform(Workbench& bench, const action::Play& play);
Outcome perform(Workbench& bench, const action::Select& select);
Outcome perform(Workbench& bench, const action::Grow& grow);
Outcome perform(Workbench& bench, const action::Lock& lock);
Outcome perform(Workbench& bench, const action::AutoNormalize& choice);

/// The reply to an Action that does not fit the skeleton.
inline constexpr std::string_view joint_is_gone = "That names a joint which is no longer there.";

template <typename Kind>
concept BenchAction = requires(Workbench& bench, const Kind& kind) {
    perform(bench, kind);
};

/// The bench's weights with `wanted` taken in, as far as the selection and the locks allow.
Weights confined(const Workbench& bench, Weights wanted);
Weights confined_to(const Workbench& bench, Weights wanted, const Selection& where, const EditRules& rules);

/// The selected points. Unlike `Workbench::selection`, it is empty when nothing is selected.
Region selected_region(const Workbench& bench);

/// The selection and its mirror image, so that it does not matter which side was selected.
Selection on_both_sides(const Workbench& bench);

/// The mean weights of the selection, which Sample shows and Copy takes. Empty when it has none.
Influences sample_selection(const Workbench& bench);

/// Makes these the weights as one undo step, and says how many vertices that changed; or `idle` if none.
Outcome commit_edit(Workbench& bench, Weights weights, const std::string& label, std::string_view idle);

/// A brush's radius where no one limb is at hand, as a share of the model's size: about a forearm's.
inline constexpr float usual_brush_share = 0.03F;

/// The user's solver of that name, or their default for no name. Throws InputError when there is none.
using SolverLookup = std::function<ExternalSolver(std::string_view name)>;

/// The weights as they would be after a bind that names its method. Only `external` uses `solvers`.
Weights bound_weights(const Workbench& bench, const action::Bind& bind, const SolverLookup& solvers,
                      Task& task);

/// Works out a bind that names its method: `bound_weights`, or the same weights if they are known already.
using Binder = std::function<Weights(const Workbench&, const action::Bind&, Task&)>;

/// moving.cpp. It has no `perform`, since a lesson whose answer key counts on its skeleton must refuse it.
Outcome move_joint(Workbench& bench, const action::MoveJoint& move, const Binder& binder, Task& task);

} // namespace weightroom
