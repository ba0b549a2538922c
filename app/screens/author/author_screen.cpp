#include <fmt/core.h>

#include "app/screens/author/page_frame.h"
#include "app/screens/author/rehearsal.h"
#include "app/screens/tab_screen.h"
#include "app/widgets/page_parts.h"
#include "engine/io/file.h"
#include "engine/text.h"
#include "exercises/dealing.h"
#include "exercises/pack_zip.h"
#include "progress/hand_in.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// A setting: the folder of the pack that was last open.
constexpr std::string_view authored_pack_key = "authored_pack";

std::string recording_in_words(const Recording& recording) {
    return fmt::format(
        "Recorded {}, and proposed the thresholds below.{}", counted(recording.lines.size(), "step", "steps"),
        !recording.example ? ""
        : recording.example->mirrored
            ? " The worked example is the same work on the other side of the body."
            : " It does not work on the other side of the body, so the worked example shows this very fault. "
              "To keep the place secret, give the example another fault and solve that.");
}

class AuthorScreen final : public TabScreen {
public:
    explicit AuthorScreen(const Surroundings& around) : around_(around) {
        form_.focus("author.new.title", title_);
    }

    bool take_file(const fs::path& file) override {
        if (lower_case_extension(file) == ".zip" ||
            lower_case_extension(file) == progress::hand_in_extension) {
            return false; // To be installed or imported, as anywhere else.
        }
        if (rehearsal_ || errands_.under_way()) {
            throw InputError("Finish what is under way here, and then drop the file again.");
        }
        errands_.next_frame([this, file] {
            if (looks_like_pack(file)) {
                open_pack_at(file);
            } else if (!open_) {
                start_pack(trimmed(title_).empty() ? file.stem().string() : title_);
                use_model(*open_, file);
            } else if (open_->studio.draft) {
                use_model(*open_, file);
            } else {
                throw InputError("No lesson is open to take that model. Add one with the + first.");
            }
        });
        return true;
    }

    std::optional<Request> draw(Rect rect) override {
        errands_.update();
        if (rehearsal_) {
            take_up(rehearsal_->draw(rect, around_.preferences));
        } else if (open_) {
            open_->studio.update();
            take_up(draw_open_pack(*open_, rect));
        } else {
            draw_invitation(rect);
        }
        errands_.draw();
        if (open_ && !rehearsal_ && open_->studio.trouble().empty() && open_->studio.unsaved()) {
            busy_for(0.1);
        }
        return open_ ? std::exchange(open_->request, std::nullopt) : std::nullopt;
    }

    void finish() override {
        if (open_) {
            open_->studio.save_before_leaving();
        }
    }

    std::string probe_text() const override {
        const AuthorDesk* desk = open_ ? open_->studio.ready_desk() : nullptr;
        const Desk* shown = rehearsal_ ? static_cast<const Desk*>(&rehearsal_->desk()) : desk;
        const auto step = rehearsal_ ? rehearsal_->desk().attempt().step() : std::nullopt;
        return fmt::format(R"({{"page": "{}", "step": "{}", "screen": {}}})",
                           open_ ? title_of(open_->page) : "",
                           step         ? name_of(*step)
                           : rehearsal_ ? "end"
                                        : "",
                           shown != nullptr ? shown->screen_text() : "null");
    }

private:
    void open_pack_at(const fs::path& source) {
        finish();
        open_ = std::make_unique<Authoring>(editable_folder(source), around_.graphics, errands_,
                                            around_.preferences);
        around_.course.set_setting(authored_pack_key, open_->studio.pack.pack.folder.string());
    }

    void start_pack(const std::string& title) {
        open_pack_at(start_pack_draft(parent_, std::string(trimmed(title))));
        title_.clear();
    }

    void take_up(FrameClick click) {
        if (click == FrameClick::close) {
            errands_.next_frame([this] {
                finish();
                open_.reset();
            });
        } else if (std::exchange(open_->wants_to_solve, false)) {
            rehearse(Rehearsal::Purpose::solving);
        } else if (click == FrameClick::try_it) {
            rehearse(Rehearsal::Purpose::trying);
        }
    }

    void take_up(Rehearsal::Wish wish) {
        if (wish == Rehearsal::Wish::leave) {
            errands_.next_frame([this] { rehearsal_.reset(); });
        } else if (wish == Rehearsal::Wish::again) {
            rehearse(rehearsal_->purpose());
        } else if (wish == Rehearsal::Wish::keep) {
            record();
        }
    }

    void rehearse(Rehearsal::Purpose purpose) {
        Studio& studio = open_->studio;
        studio.save();
        errands_.run(
            "Opening the lesson",
            [this, purpose, folder = studio.pack.pack.folder, id = studio.lesson_id(),
             at_hand = static_cast<Seed>(studio.variant_index)](Task& task) -> Errands::Sequel {
                const Pack pack = read_pack_for(folder, id);
                const auto& lesson = pack.lessons.front();
                const Seed seed =
                    purpose == Rehearsal::Purpose::trying ? dealt_seed(*lesson, at_hand) : at_hand;
                return [this, purpose, pack, opening = fresh_opening(lesson, seed, std::nullopt, task)] {
                    rehearsal_ = std::make_unique<Rehearsal>(purpose, pack, opening, around_.graphics);
                };
            });
    }

    void record() {
        const Attempt& fresh = rehearsal_->fresh();
        errands_.run("Recording your solution",
                     [this, fresh, done = rehearsal_->actions()](Task& task) -> Errands::Sequel {
                         return [this, variant = fresh.seed(),
                                 recording = record_solution(
                                     fresh, done, wants_example(fresh.lesson(), fresh.seed()), task)] {
                             keep_recording(*open_->studio.draft, variant, recording);
                             open_->recorded = recording_in_words(recording);
                             open_->solution_holds.retry();
                             rehearsal_.reset();
                         };
                     });
    }

    void draw_new_pack() {
        const Card card(colour::card, 16);
        form_.labelled("Your pack's title",
                       {.name = "author.new.title", .placeholder = "Character skinning, week 3"}, title_);
        const bool blank = trimmed(title_).empty();
        const Button change{.name = "author.new.folder",
                            .label = "Change…",
                            .look = Look::link,
                            .height_units = 24,
                            .tip = "Keep it in another folder"};
        draw_text(claim(room() - width_of(change) - px(metric::gap), px(24)),
                  "Its folder goes in " + parent_.string(), {Font::small, colour::muted});
        ImGui::SameLine();
        if (button(change)) {
            errands_.choose({"Where to keep the pack", {}, "", true}, parent_,
                            [this](const fs::path& folder) { parent_ = folder; });
        }
        if (button({.name = "author.new",
                    .label = "Start the pack",
                    .icon = icon::plus,
                    .look = Look::primary,
                    .height_units = metric::large_control,
                    .tip = "It comes with one lesson, whose text and rules are filled in",
                    .why_not = blank ? "Give it a title first." : ""}) ||
            (!blank && take_key(Key::enter))) {
            errands_.next_frame([this] { start_pack(title_); });
        }
    }

    void draw_invitation(Rect rect) {
        const Panel panel("author.start", rect, {centring_margin(rect, 600), std::floor(rect.height() / 7)});
        paragraph(icon::lesson, {Font::title, colour::accent});
        paragraph("Write a lesson", {Font::title});
        paragraph(
            "Bring a character, plant a fault in it, and solve it once. You get one file for your students, "
            "with a worked example in it.",
            {Font::reading, colour::prose});
        space(10);
        draw_new_pack();
        space(10);
        const fs::path last = around_.course.setting(authored_pack_key).value_or("");
        if (std::error_code ignored; fs::is_directory(last, ignored)) {
            if (button({.name = "author.last",
                        .label = "Go on with " + last.filename().string(),
                        .icon = icon::next,
                        .tip = last.native()})) {
                errands_.next_frame([this, last] { open_pack_at(last); });
            }
            ImGui::SameLine();
        }
        if (button(
                {.name = "author.open",
                 .label = "Open a pack…",
                 .icon = icon::open,
                 .tip = "Its folder, which you can also drop here; or a zip, which is unpacked beside it"})) {
            errands_.choose({"Open a pack", {".toml", ".zip"}, "", true}, parent_,
                            [this](const fs::path& source) { open_pack_at(source); });
        }
    }

    Surroundings around_;
    FormFields form_;
    std::string title_;
    fs::path parent_ = home_folder();
    Errands errands_;
    std::unique_ptr<Authoring> open_;
    std::unique_ptr<Rehearsal> rehearsal_;
};

} // namespace

std::unique_ptr<TabScreen> make_author_screen(const Surroundings& around) {
    return std::make_unique<AuthorScreen>(around);
}

} // namespace weightroom
