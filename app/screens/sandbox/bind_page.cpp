#include <fmt/core.h>

#include <algorithm>

#include "app/screens/sandbox/page.h"
#include "app/solver_settings.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr float method_units = 26;
constexpr float indent_units = 22;

void method_title(Rect row, BindMethod method, bool chosen, bool hovered) {
    draw_text(row.cut_left(px(indent_units)), chosen ? icon::chosen : icon::to_do,
              {Font::body, chosen ? colour::accent : colour::disabled});
    draw_text(row, title_of(method),
              {chosen ? Font::strong : Font::body, chosen || hovered ? colour::text : colour::prose});
}

void voxel_settings(SandboxDesk& desk) {
    VoxelSettings& voxel = desk.options.voxel;
    const float width = std::floor((room() - px(12)) / 2);
    auto resolution = static_cast<float>(voxel.resolution);
    const Touch fineness =
        slider({.name = "bind.resolution",
                .label = "Resolution",
                .value_text = std::to_string(voxel.resolution),
                .least = VoxelSettings::least_resolution,
                .most = VoxelSettings::most_resolution,
                .step = VoxelSettings::least_resolution,
                .width = width,
                .tip = "Voxels along the model's longest side. More keep fingers apart, and take longer."},
               resolution);
    voxel.resolution = static_cast<int>(resolution);
    ImGui::SameLine(0, px(12));
    const Touch stiffness = slider({.name = "bind.falloff",
                                    .label = "Falloff",
                                    .value_text = fmt::format("{:.2f}", voxel.falloff),
                                    .step = 0.05F,
                                    .width = width,
                                    .tip = "From wide, soft blends to narrow, stiff ones"},
                                   voxel.falloff);
    desk.dragging_setting = fineness.held || stiffness.held;
}

void limit_setting(SandboxState& options) {
    draw_text(claim(room() - px(counter_units) - px(metric::gap), px(metric::control)),
              "Most influences on a vertex", {Font::small, colour::muted});
    ImGui::SameLine();
    counter({.name = "bind.limit", .most = most_influences, .tip = "Most game engines take four"},
            options.limit);
}

/// What a bind will leave alone. Empty when it replaces everything.
std::string scope_note(const Workbench& bench) {
    const std::string selected = bench.selected().empty() ? "" : vertices_counted(bench.selected().size());
    const std::string locked =
        bench.locks().empty() ? ""
                              : counted(bench.locks().size(), "locked joint stays", "locked joints stay");
    return selected + (selected.empty() || locked.empty() ? "" : " · ") + locked;
}

class BindPage final : public Page {
public:
    std::string title() const override { return "Bind"; }

    void draw(SandboxDesk& desk, Rect rect) override {
        const ImVec2 padding{px(metric::padding), px(4)};
        const std::string_view why_not = desk.sandbox().why_not_bind();
        const std::string note = scope_note(desk.bench());
        const Rect foot = rect.cut_bottom(px(note.empty() ? 86 : 108));
        {
            const Panel panel("methods", rect, padding);
            if (why_not.empty()) {
                draw_methods(desk);
            } else {
                const Card card(faded(colour::warning, 0.11F), 10);
                icon_paragraph(icon::alert, colour::warning, why_not, {Font::body, colour::text});
            }
        }
        const Panel panel("bind", foot, padding, false);
        if (why_not.empty()) {
            limit_setting(desk.options);
        } else {
            claim(0, px(metric::control));
        }
        draw_button(desk);
        if (!note.empty()) {
            draw_text(claim(0, px(16)), note, {Font::small, colour::accent_hovered}, Align::centre);
        }
    }

private:
    static void draw_button(SandboxDesk& desk) {
        const std::string_view why_not =
            !desk.why_not_edit().empty() || desk.queue().empty() ? desk.why_not_edit() : while_working(desk);
        if (button({.name = "bind",
                    .label = desk.bench().selected().empty() ? "Bind the whole mesh" : "Bind the selection",
                    .icon = icon::link,
                    .look = yet_to_bind(desk) ? Look::primary : Look::plain,
                    .width = room(),
                    .height_units = metric::large_control,
                    .tip = "New weights from the shape and the skeleton, as one undo step (Ctrl+Enter)",
                    .why_not = why_not}) ||
            (why_not.empty() && ui().input.held.ctrl && take_key(Key::enter))) {
            desk.send(desk.bind_with(desk.options.method));
        }
    }

    void draw_methods(SandboxDesk& desk) {
        for (const BindMethod method : all_bind_methods) {
            const bool chosen = method == desk.options.method;
            const Touch touch = touch_area("method." + std::string(name_of(method)), {0, px(method_units)},
                                           summary_of(method));
            method_title(touch.rect, method, chosen, touch.hovered);
            space(-metric::gap);
            if (chosen) {
                draw_details(desk, method);
            }
            if (touch.clicked) {
                desk.options.method = method;
                solvers_.reset();
                scroll_to_details_ = true;
            }
        }
    }

    void draw_details(SandboxDesk& desk, BindMethod method) {
        ImGui::Indent(px(indent_units));
        paragraph(summary_of(method), {Font::small, colour::muted});
        if (method == BindMethod::voxel) {
            voxel_settings(desk);
        } else if (method == BindMethod::external) {
            solver_setting(desk.options);
        }
        const float bottom = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
        if (std::exchange(scroll_to_details_, false) && ImGui::GetItemRectMax().y > bottom) {
            ImGui::SetScrollHereY(1);
        }
        ImGui::Unindent(px(indent_units));
    }

    void read_solvers() {
        solvers_.emplace();
        solver_trouble_.clear();
        try {
            for (const ExternalSolver& solver : known_solvers()) {
                solvers_->push_back(solver.name);
            }
            solver_tip_ = "Add your own in " + solver_settings_file().string();
        } catch (const InputError& error) {
            solver_trouble_ = error.what();
        }
    }

    void solver_setting(SandboxState& options) {
        if (!solvers_) {
            read_solvers();
        }
        if (!solver_trouble_.empty()) {
            paragraph(solver_trouble_, {Font::small, colour::warning});
            return;
        }
        const auto known = std::ranges::find(*solvers_, options.solver);
        if (known == solvers_->end()) {
            options.solver.clear();
        }
        const auto chosen =
            static_cast<std::size_t>(known == solvers_->end() ? 0 : known - solvers_->begin());
        if (const auto picked = dropdown(
                {.name = "bind.solver", .options = *solvers_, .chosen = chosen, .tip = solver_tip_})) {
            options.solver = (*solvers_)[*picked];
        }
    }

    std::optional<std::vector<std::string>> solvers_; ///< Read again each time that a method is chosen.
    std::string solver_tip_;
    std::string solver_trouble_;
    bool scroll_to_details_ = false;
};

} // namespace

std::unique_ptr<Page> bind_page() {
    return std::make_unique<BindPage>();
}

} // namespace weightroom
