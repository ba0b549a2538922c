#include "app/screens/author/studio.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/text.h"
#include "exercises/sights.h"

namespace weightroom {
namespace {

/// So that neither typing nor a slider writes a file in every frame.
constexpr double seconds_to_save = 0.5;

/// Differs whenever the file has changed.
std::string stamp_of(const std::filesystem::path& file) {
    std::error_code ignored;
    return fmt::format("{} {} {}\n", file.native(), std::filesystem::file_size(file, ignored),
                       std::filesystem::last_write_time(file, ignored).time_since_epoch().count());
}

} // namespace

Studio::Studio(const std::filesystem::path& folder, Graphics graphics)
    : pack(read_pack_draft(folder)), graphics_(graphics), watch_(pack.pack.folder) {}

Variant* Studio::variant() {
    return draft && variant_index < lesson().variants.size() ? &lesson().variants[variant_index] : nullptr;
}

void Studio::save() {
    if (easel_) {
        easel_->desk.finish();
        keep_painting();
    }
    sync_draft(pack);
    if (draft) {
        sync_draft(*draft);
    }
}

void Studio::save_before_leaving() {
    if (unsaved() || trouble_.empty()) {
        save();
    }
}

void Studio::open_lesson(const std::string& id) {
    save_before_leaving();
    draft.reset();
    lesson_id_ = id;
    variant_index = 0;
    in_step_ = false;
    look_again();
}

void Studio::look_again() {
    save_at_ = 0;
    busy_for(0);
}

void Studio::keep_files() {
    const double now = ImGui::GetTime();
    if (!save_at_ && trouble_.empty() && unsaved()) {
        save_at_ = now + seconds_to_save;
    }
    const std::size_t fingerprint = watch_.fingerprint();
    if (std::exchange(seen_, fingerprint) == fingerprint && (!save_at_ || now < *save_at_)) {
        if (save_at_) {
            busy_for(*save_at_ - now);
        }
        return;
    }
    save_at_.reset();
    try {
        sync_draft(pack);
        if (std::ranges::count(pack.lessons, lesson_id_, &ListedLesson::id) == 0) {
            draft.reset();
            lesson_id_ = pack.lessons.empty() ? "" : pack.lessons.front().id;
        }
        if (draft) {
            sync_draft(*draft);
        } else if (!lesson_id_.empty()) {
            draft = read_lesson_draft(pack.pack.folder, lesson_id_);
        }
        trouble_.clear();
    } catch (const InputError& error) {
        trouble_ = error.what();
    }
}

void Studio::keep_painting() {
    for (const Action& action : std::exchange(easel_->desk.painted, {})) {
        if (variant() != nullptr) {
            add_painted(*draft, variant_index, action_text(action, easel_->desk.body().skeleton));
        }
    }
}

void Studio::update() {
    if (easel_) {
        easel_->desk.update();
        keep_painting();
    }
    keep_files();
    in_step_ = false;
    if (draft) {
        variant_index = std::min(variant_index, std::max<std::size_t>(lesson().variants.size(), 1) - 1);
        for (ListedLesson& listed : pack.lessons) {
            listed.title = listed.id == lesson_id_ ? lesson().title : listed.title;
        }
    }
    if (variant() != nullptr && !lesson().needs_model()) {
        follow_draft();
    } else {
        easel_.reset();
    }
}

std::string Studio::judged_key() const {
    const Lesson& judged = draft->lesson;
    return stamp_of(judged.model) + stamp_of(judged.variants[variant_index].spoiling) +
           variant_text(judged, variant_index) + fmt::format("{} {}", lesson_id_, variant_index);
}

void Studio::follow_draft() {
    const auto seed = static_cast<Seed>(variant_index);
    const bool own_skeleton = lesson().study || variant()->misplaced != Vec3{};
    const std::string showing = fmt::format("{} {}", lesson_id_, seed);
    const std::string model_key = stamp_of(lesson().model) + (own_skeleton ? showing : "");
    character.follow(model_key, [&] {
        return [copy = lesson(), seed](Task& task) { return draft_character(copy, seed, task); };
    });
    if (!character.is_for(model_key) ||
        (easel_ && easel_->desk.bench().shared_body() != character.value()->body)) {
        easel_.reset();
        if (!character.is_for(model_key)) {
            return;
        }
    }
    // The body's address tells a model that has been read again from the one that it replaces.
    const std::string key =
        judged_key() + fmt::format("{}", static_cast<const void*>(character.value()->body.get()));
    const bool arrived = weights.follow(key, [&] {
        return [copy = lesson(), seed, model = *character.value()](Task& task) {
            return draft_weights(copy, seed, model, task);
        };
    });
    if (!weights.trouble().empty()) {
        easel_.reset();
        return;
    }
    if (weights.is_for(key) && (arrived || !easel_ || shown_ != showing)) {
        if (!easel_) {
            easel_ = std::make_unique<AuthorEasel>(*weights.value(), graphics_);
            shown_.clear();
        }
        easel_->desk.take_weights(*weights.value());
        if (std::exchange(shown_, showing) != showing) {
            show_movement(variant()->movements.front());
        }
    }
    in_step_ = easel_ && shown_ == showing;
    if (in_step_ && weights.is_for(key) && !ImGui::IsAnyMouseDown()) {
        preview.follow(key + names_of(lesson().choices), [&] {
            return [copy = lesson(), seed, model = *character.value()](Task& task) {
                return preview_draft(copy, seed, model, task);
            };
        });
    }
}

std::optional<Turn> Studio::turn_of(const Movement& movement) const {
    try {
        return Turn{find_joint(easel_->desk.body().skeleton, movement.joint), movement.axis,
                    movement.degrees};
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void Studio::show_movement(const Movement& movement) {
    AuthorDesk& desk = easel_->desk;
    if (const auto turn = turn_of(movement)) {
        desk.choose_joint(turn->joint);
        desk.fly_to(within_ranges(desk.body().skeleton, pose_of(*turn)),
                    movement.camera.value_or(whole_view(desk.body())));
    }
}

} // namespace weightroom
