#include <algorithm>

#include "exercises/rigging/rig_fields.h"

namespace weightroom {
namespace {

/// Finds how many joints a skeleton needs for an Action's fields. A pose needs none: it does without.
struct JointCounter {
    int needed = 0;

    template <typename Value>
    void need(const char* /*name*/, const Value& value, Span /*allowed*/ = {}) {
        note(value);
    }
    template <typename Value>
    void may(const char* /*name*/, const Value& value, Span /*allowed*/ = {}) {
        note(value);
    }

    template <typename Jointless>
    void note(const Jointless& /*value*/) {}
    template <typename Value>
    void note(const std::optional<Value>& value) {
        if (value) {
            note(*value);
        }
    }
    void note(const JointId& joint) { needed = std::max(needed, joint + 1); }
    void note(const rigging::JointOrNone& any) { note(any.joint); }
    void note(const JointList& list) {
        std::ranges::for_each(list.joints, [&](JointId joint) { note(joint); });
    }
    void note(const Influences& row) {
        std::ranges::for_each(row, [&](const Influence& influence) { note(influence.joint); });
    }
};

} // namespace

std::string_view name_of(const Action& action) {
    const auto* wrapped = std::get_if<action::Rigging>(&action);
    return wrapped != nullptr ? name_of(*wrapped->action) : action_names[action.index()];
}

const std::vector<std::string_view>& all_action_names() {
    static const std::vector<std::string_view> names = [] {
        std::vector<std::string_view> all(action_names.begin(), action_names.end());
        for (const RigAction& blank : blank_rig_actions()) {
            all.push_back(name_of(blank));
        }
        return all;
    }();
    return names;
}

bool fits(Action action, const Skeleton& skeleton) {
    JointCounter counter;
    all_fields(counter, action);
    return counter.needed <= skeleton.size();
}

} // namespace weightroom
