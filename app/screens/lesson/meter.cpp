#include "app/screens/lesson/meter.h"

namespace weightroom {
namespace {

constexpr float meter_row_units = 20;
constexpr float tick_units = 22;

} // namespace

void draw_check_row(std::optional<bool> met, std::string_view name, std::string_view value) {
    Rect row = claim(0, px(meter_row_units));
    if (met) {
        draw_text(row.cut_left(px(tick_units)), *met ? icon::done : icon::to_do,
                  {Font::body, *met ? colour::good : colour::disabled});
    }
    draw_text(row.cut_right(text_width(value, Font::strong) + px(4)), value,
              {Font::strong, met.value_or(false) ? colour::good : colour::text}, Align::right);
    draw_text(row, name, {Font::body, colour::prose});
}

std::optional<float> Meter::read(const Target& target) {
    return read(target, {desk_.weights(), desk_.driven(desk_.pose()), desk_.skinning()});
}

std::optional<float> Meter::read(const Target& target, Subject subject) {
    const Depends depends = dependence_of(target.of);
    Taken& taken = taken_[&target];
    if (depends == Depends::on_diagnosis) {
        return read_slowly(target, taken);
    }
    if (depends == Depends::on_weights) {
        subject.pose = {};
    }
    if (std::exchange(taken.subject, subject) != subject || depends == Depends::little) {
        taken.value = reading(target, {desk_.attempt(), *subject.weights, subject.pose, subject.skinning});
    }
    return taken.value;
}

std::optional<float> Meter::read_slowly(const Target& target, Taken& taken) {
    if (taken.job && taken.job->ready()) {
        taken.value = taken.job->take();
        taken.job.reset();
    }
    if (!taken.job && taken.subject.weights != desk_.bench().shared_weights()) {
        taken.subject.weights = desk_.bench().shared_weights();
        taken.job.emplace([target, attempt = desk_.attempt()](Task& /*task*/) {
            return reading(target, specimen_of(attempt));
        });
    }
    if (taken.job) {
        busy_for(0.1);
    }
    return taken.job ? std::nullopt : taken.value;
}

void Meter::draw(const Target& target) {
    const std::optional<float> value = read(target);
    draw_check_row(target.bounded() ? std::optional(value && target.met_by(*value)) : std::nullopt,
                   title_of(target, desk_.attempt()), value ? reading_text(target.of, *value) : "…");
    if (target.bounded()) {
        space(-metric::gap);
        Rect note = claim(0, px(16));
        note.cut_left(px(tick_units));
        draw_text(note, "Goal: " + bounds_text(target), {Font::small, colour::muted});
    }
}

} // namespace weightroom
