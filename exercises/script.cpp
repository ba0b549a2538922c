#include "exercises/script.h"

#include "engine/error.h"
#include "exercises/rigging/rig_action.h"

namespace weightroom {
namespace {

bool may_change_body(const Action& action) {
    const auto* wrapped = std::get_if<action::Rigging>(&action);
    if (wrapped == nullptr) {
        return is_one_of<action::Undo, action::Redo>(action);
    }
    const Tool tool = tool_of(*wrapped->action);
    return tool == Tool::preflight || tool == Tool::auto_rig || tool == Tool::armature ||
           tool == Tool::controls || rig_kind<rigging::BuildSkeleton>(action) != nullptr;
}

/// Follows an attempt through its Actions, and plays them no sooner than it must.
class Follower {
public:
    explicit Follower(Attempt fresh) : attempt_(std::move(fresh)) {}

    void add(const Action& action) {
        waiting_.push_back(action);
        behind_ = behind_ || (attempt_.lesson().rigs() && may_change_body(action));
    }

    const Body& body() {
        if (std::exchange(behind_, false)) {
            for (const Action& action : std::exchange(waiting_, {})) {
                try {
                    Task unwatched;
                    attempt_.apply(action, unwatched);
                } catch (const InputError&) {
                    // It changes nothing, and whoever plays the script says why.
                }
            }
        }
        return attempt_.body();
    }

private:
    Attempt attempt_;
    std::vector<Action> waiting_;
    bool behind_ = false;
};

} // namespace

std::vector<Action> parse_script(const Attempt& fresh, std::string_view lines, std::string_view source) {
    Follower follower(fresh);
    std::vector<Action> actions;
    for_each_action_line(lines, source, [&](std::string_view line) {
        const Body& body = follower.body();
        follower.add(actions.emplace_back(parse_action(line, body.mesh, body.skeleton)));
    });
    return actions;
}

std::vector<std::string> script_texts(const Attempt& fresh, std::span<const Action> actions) {
    Follower follower(fresh);
    std::vector<std::string> texts;
    for (const Action& action : actions) {
        texts.push_back(action_text(action, follower.body().skeleton));
        follower.add(action);
    }
    return texts;
}

} // namespace weightroom
