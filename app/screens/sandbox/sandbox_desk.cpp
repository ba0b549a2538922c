#include "app/screens/sandbox/sandbox_desk.h"

#include <fmt/core.h>

#include <algorithm>

#include "exercises/sights.h"

namespace weightroom {

SandboxDesk::SandboxDesk(std::unique_ptr<SandboxSession> session, std::shared_ptr<const Outfit> outfit)
    : Desk(
          *session, [this](const Action& action) { return session_->deciding(action, trials.binder()); },
          opening_state(whole_view(session->bench().body()), session->bench().body().skeleton)),
      options(read_sandbox_state(session->remembered_screen())),
      session_(std::move(session)),
      outfit_(std::move(outfit)) {
    if (work().remembered_screen().empty()) {
        unframed = true;
        greet();
        options.page = body().skeleton.joints.empty() ? rig_page_number : options.page;
    }
    // Another program is run only by a click, and never by opening a window.
    const auto external = [&](const Contender& side) {
        return side.source == Contender::Source::bind && side.method == BindMethod::external;
    };
    state.comparing = state.comparing && std::ranges::none_of(options.sides, external);
}

void SandboxDesk::greet() {
    if (!warnings().empty()) {
        show_warnings();
    } else if (sandbox().why_not_bind().empty()) {
        state.reply =
            sandbox().came_with_weights()
                ? "These are the file's own weights. Pose the model to test them, or bind it afresh."
                : "It has no weights yet, so the skin does not follow the bones. Bind it first.";
    }
}

std::vector<std::string> SandboxDesk::warnings() const {
    std::vector<std::string> all = sandbox().model().warnings;
    all.insert(all.end(), outfit_->warnings.begin(), outfit_->warnings.end());
    return all;
}

void SandboxDesk::show_warnings() {
    state.tone = Tone::miss;
    state.reply.clear();
    for (const std::string& warning : warnings()) {
        state.reply.append(state.reply.empty() ? "" : "\n").append(warning);
    }
}

action::Bind SandboxDesk::bind_with(BindMethod method) const {
    action::Bind bind{.method = method, .limit = options.limit};
    if (method == BindMethod::voxel) {
        bind.resolution = options.voxel.resolution;
        bind.falloff = options.voxel.falloff;
    }
    if (method == BindMethod::external && !options.solver.empty()) {
        bind.solver = options.solver;
    }
    return bind;
}

std::optional<action::Bind> SandboxDesk::bind_for(const Contender& contender) const {
    if (contender.source == Contender::Source::present) {
        return std::nullopt;
    }
    return contender.source == Contender::Source::file ? action::Bind{} : bind_with(contender.method);
}

void SandboxDesk::update() {
    Desk::update();
    if (std::exchange(last_page_, options.page) != options.page && mover.on()) {
        mover.stop();
    }
    mover.update();
    rig_panels.show(options.page == rig_page_number ? std::optional(options.rig_tool) : std::nullopt);
    std::vector<action::Bind> wanted;
    for (const Contender& side : options.sides) {
        // Not while a slider of the settings is being dragged through values that nobody wants.
        if (const auto bind = bind_for(side); bind && state.comparing && !dragging_setting) {
            wanted.push_back(*bind);
        }
    }
    trials.pursue(wanted, sandbox());
    if (!state.comparing) {
        trials.forget_all();
    }
    dragging_setting = false;
}

void SandboxDesk::play_at(const Camera& camera, const Pose& pose) {
    constexpr double seconds = 2.8;
    const Flight::Place from{this->pose(), state.camera};
    const Flight::Place rest{{}, camera};
    const Flight::Place posed{pose, camera};
    send(action::SetPose{pose});
    take_off({from, posed, ImGui::GetTime(), seconds, std::nullopt, {rest, posed, rest}});
}

void SandboxDesk::take_up(const Handled& handled) {
    if (std::holds_alternative<action::Bind>(handled.action) && handled.outcome.accepted()) {
        state.comparing = false;
    }
}

std::string_view SandboxDesk::why_not_view(View view) const {
    return view == View::shaded ? "" : sandbox().why_not_bind();
}

float SandboxDesk::usual_brush_radius() const {
    return usual_brush_share * body().surface.extent;
}

std::string_view SandboxDesk::pointer_advice() const {
    return mover.on() ? "Drag a joint to move it · Esc cancels · Right-drag orbits" : "";
}

std::string SandboxDesk::next_undo() const {
    return sandbox().undo_only_clears_pose() ? "the test pose"
           : bench().pose().at_rest()        ? Desk::next_undo()
                                             : Desk::next_undo() + ", and clear the test pose";
}

std::string SandboxDesk::doing(const Action& action) const {
    if (const auto* wrapped = std::get_if<action::Rigging>(&action)) {
        return doing_to_rig(*wrapped->action);
    }
    const auto* move = std::get_if<action::MoveJoint>(&action);
    const auto* bind = move != nullptr ? &move->bind : std::get_if<action::Bind>(&action);
    return bind != nullptr && bind->method ? fmt::format("Binding: {}…", title_of(*bind->method))
                                           : "Working…";
}

} // namespace weightroom
