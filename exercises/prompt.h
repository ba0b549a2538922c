#pragma once

// The prompt box: a small parser that stands in for an agent. It turns a request in words into Actions, runs
// them, and reports counts. It never poses the rig, so it always reports success.

#include <functional>

#include "exercises/action.h"
#include "exercises/outcome.h"

namespace weightroom {

/// A request that changes nothing.
struct Count {
    std::optional<FaultKind> of; ///< One of the kinds that `audit` lists. By default all of them.
};

struct Errand {
    std::variant<action::Bind, action::Smooth, action::Mirror, action::Limit, action::Normalize, action::Fill,
                 action::Clean, action::WeldSeams, Count>
        work;
    std::string title; ///< "Smooth around upperarm.L".
};

struct ParsedPrompt {
    std::vector<Errand> errands;      ///< In the order typed.
    std::vector<std::string> unknown; ///< The words that it made nothing of, as typed, each once.
    std::vector<std::string> remarks; ///< What it understood and will not do, and why.
};

/// What a request may leave unsaid, and what it may ask for.
struct PromptSetting {
    std::optional<JointId> at_hand; ///< What "the joint" or "the knuckle" means.
    int limit = 4;
    std::vector<Tool> withheld;
};

class Attempt;
PromptSetting prompt_setting(const Attempt& attempt);

ParsedPrompt parse_prompt(std::string_view text, const Body& body, const PromptSetting& setting);

/// The weights that a request to bind gives.
using PromptBinder = std::function<Weights(const Workbench&)>;

/// Runs the errands in order, as one undo step. Refuses a request that has none.
Outcome run_prompt(Workbench& bench, const action::Prompt& prompt, const PromptSetting& setting,
                   const PromptBinder& binder);

} // namespace weightroom
