#include "exercises/rigging/rig_action.h"

namespace weightroom {
namespace {

template <typename... Kinds>
std::vector<RigAction> one_of_each(const std::variant<Kinds...>& /*any*/) {
    return {RigAction{Kinds{}}...};
}

} // namespace

Action action_of(RigAction action) {
    return action::Rigging{std::make_shared<const RigAction>(std::move(action))};
}

std::string_view name_of(const RigAction& action) {
    return std::visit([]<typename Kind>(const Kind&) { return Kind::name; }, action.kind);
}

Tool tool_of(const RigAction& action) {
    return std::visit([]<typename Kind>(const Kind&) { return Kind::tool; }, action.kind);
}

const std::vector<RigAction>& blank_rig_actions() {
    static const std::vector<RigAction> blanks = one_of_each(RigAction().kind);
    return blanks;
}

} // namespace weightroom
