#include "app/screens/sandbox/planting_form.h"

#include <cctype>

#include "app/widgets/controls.h"

namespace weightroom {
namespace {

template <typename Values, typename Name>
std::vector<std::string> options_of(const Values& values, Name name) {
    std::vector<std::string> options;
    options.reserve(values.size());
    for (const auto value : values) {
        std::string& option = options.emplace_back(name(value));
        option.front() = static_cast<char>(std::toupper(option.front()));
    }
    return options;
}

} // namespace

void PlantingForm::draw(Desk& desk, Rect rect) {
    const Panel panel("planter", rect, {px(metric::padding), px(4)}, false);
    std::vector<std::string> kinds =
        options_of(all_fault_kinds, [](FaultKind kind) { return title_of(kind); });
    kinds.insert(kinds.begin(), "Any kind");
    kind_ =
        dropdown(
            {.name = "plant.kind", .options = kinds, .chosen = kind_, .tip = "The kind of fault to plant"})
            .value_or(kind_);
    const std::vector<std::string> strengths =
        options_of(all_strengths, [](Strength strength) { return name_of(strength); });
    strength_ = segments({.name = "plant.strength",
                          .options = strengths,
                          .chosen = strength_,
                          .tip = "How plain the fault is to see"})
                    .value_or(strength_);
    draw_text(claim(px(36), px(metric::control)), "Seed", {Font::small, colour::muted});
    ImGui::SameLine();
    counter(
        {.name = "plant.seed", .most = 999, .tip = "Chooses the place. The same seed gives the same fault."},
        seed_);
    ImGui::SameLine();
    if (button({.name = "plant",
                .label = "Plant",
                .icon = icon::plant,
                .width = room(),
                .tip = "One undo step",
                .why_not = while_working(desk)})) {
        planted_over_ = desk.bench().shared_weights();
        desk.send(action::Plant{kind_ == 0 ? std::nullopt : std::optional(all_fault_kinds[kind_ - 1]),
                                all_strengths[strength_], seed_, desk.influence_limit()});
    }
}

bool PlantingForm::has_just_planted(const Desk& desk) {
    return planted_over_ && desk.queue().empty() &&
           std::exchange(planted_over_, nullptr) != desk.bench().shared_weights();
}

} // namespace weightroom
