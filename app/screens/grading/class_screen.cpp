#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "app/course.h"
#include "app/screens/grading/answers_page.h"
#include "app/screens/grading/attempt_viewer.h"
#include "app/screens/grading/class_exporter.h"
#include "app/screens/grading/class_pages.h"
#include "app/screens/grading/flags_page.h"
#include "app/screens/grading/mark_grid.h"
#include "app/screens/tab_screen.h"
#include "app/widgets/page_parts.h"
#include "engine/io/file.h"
#include "engine/text.h"
#include "exercises/pack_zip.h"

namespace weightroom {
namespace {

enum class ClassPage : std::uint8_t { marks, flags, answers, faults, roster, files };

const std::vector<std::string>& roster_extensions() {
    static const std::vector<std::string> extensions{".csv", ".tsv", ".txt"};
    return extensions;
}

/// A pack that is dropped here is still to be installed, and a model to be opened.
bool may_hold_hand_ins(const std::filesystem::path& file) {
    if (looks_like_pack(file)) {
        const FoundHandIns found = find_hand_ins(std::array{file});
        return !found.places.empty() ? file.filename() != "pack.toml"
                                     : std::ranges::none_of(found.passed_over, [](const std::string& name) {
                                           return name.ends_with("pack.toml");
                                       });
    }
    std::error_code unreadable;
    return std::filesystem::is_directory(file, unreadable) ||
           lower_case_extension(file) == progress::hand_in_extension;
}

class ClassScreen final : public TabScreen {
public:
    explicit ClassScreen(const Surroundings& around)
        : around_(around), desk_(around.course), grid_(desk_), answers_(desk_), exporter_(desk_) {}

    void enter() override {
        try {
            exhibits_ = read_exhibits(around_.course.packs());
        } catch (const InputError&) {
            exhibits_.clear(); // The Gallery says what is wrong, and grading does not need it.
        }
        desk_.refresh();
    }

    bool take_file(const std::filesystem::path& file) override {
        // A spreadsheet is taken for a roster, so that the message says how to save it as one.
        const std::string extension = lower_case_extension(file);
        if (std::ranges::count(roster_extensions(), extension) > 0 || extension == ".xlsx" ||
            extension == ".ods") {
            choose_roster(file);
        } else if (may_hold_hand_ins(file)) {
            desk_.add(file);
        } else {
            return false;
        }
        return true;
    }

    std::optional<Request> draw(Rect rect) override {
        closed_viewer_.reset();
        desk_.update();
        digest();
        std::optional<Request> request;
        if (viewer_) {
            if (!viewer_->draw(rect, around_.preferences)) {
                closed_viewer_ = std::move(viewer_);
                busy_for(0);
            }
        } else if (desk_.marked() == nullptr) {
            draw_invitation(rect);
        } else {
            draw_header(rect.cut_top(px(52)));
            request = draw_page(rect);
        }
        if (!desk_.draw_dialog()) {
            chooser_ ? draw_chooser() : exporter_.draw();
        }
        return request;
    }

    std::string probe_text() const override {
        const bool graded = desk_.marked() != nullptr;
        return fmt::format(R"({{"students": {}, "damaged": {}, "rows": {}, "grading": {}}})",
                           graded ? desk_.graded().students.size() : 0,
                           graded ? desk_.graded().damaged.size() : 0, grid_.rows().size(), desk_.grading());
    }

private:
    /// Works out afresh whatever a grading or a roster has outdated.
    void digest() {
        if (std::exchange(grading_, desk_.gradings()) != desk_.gradings()) {
            viewer_.reset();
            flags_.reset();
            const bool empty = desk_.marked() != nullptr && desk_.graded().students.empty();
            page_ = empty ? ClassPage::files : was_empty_ ? ClassPage::marks : page_;
            was_empty_ = empty || desk_.marked() == nullptr;
            if (desk_.marked() != nullptr) {
                faults_ = faults_of(desk_.graded());
                flags_.emplace(desk_.graded());
            }
        }
        if (std::exchange(revision_, desk_.revision()) != desk_.revision()) {
            findings_ = desk_.marked() != nullptr && desk_.roster() != nullptr
                            ? roster_findings(*desk_.marked(), *desk_.roster())
                            : RosterFindings{};
        }
    }

    void choose_roster(const std::filesystem::path& file) {
        desk_.choose_roster(file);
        page_ = desk_.marked() != nullptr ? ClassPage::roster : page_;
        busy_for(0);
    }

    void ask_for(bool roster) {
        choosing_roster_ = roster;
        chooser_.emplace(roster ? FilePurpose{"Choose a roster", roster_extensions(), ""}
                                : FilePurpose{"Add hand-ins: one, a zip or a whole folder",
                                              {std::string(progress::hand_in_extension), ".zip"},
                                              "",
                                              true},
                         folder_);
    }

    void draw_chooser() {
        const Answer answer = chooser_->draw();
        if (answer == Answer::none) {
            return;
        }
        const std::filesystem::path file = chooser_->file();
        folder_ = chooser_->folder();
        chooser_.reset();
        if (answer == Answer::yes) {
            choosing_roster_ ? choose_roster(file) : desk_.add(file);
        }
    }

    void draw_invitation(Rect rect) {
        const Panel panel("class.empty", rect, {centring_margin(rect, 600), std::floor(rect.height() / 6)});
        paragraph(icon::everyone, {Font::title, colour::accent});
        paragraph("Grade a class", {Font::title});
        paragraph(
            "Drop your students' hand-ins on this window: the .weightroom files, a folder of them, or the "
            "zip that Canvas or Moodle gives you.",
            {Font::reading, colour::prose});
        space(10);
        icon_paragraph(icon::export_file, colour::muted,
                       "A student makes theirs from the menu under their name, at the top right.");
        icon_paragraph(icon::scales, colour::muted,
                       "Each is judged again, on this machine, against your copy of the lessons.");
        icon_paragraph(icon::pen, colour::muted,
                       "You mark reflections, comment, and export a gradebook and feedback.");
        space(14);
        if (button(add_button(Look::primary)) || take_key(Key::o)) {
            ask_for(false);
        }
        if (!desk_.sources().empty()) {
            ImGui::SameLine();
            if (button({.name = "class.again",
                        .label = "Grade the last class",
                        .icon = icon::again,
                        .height_units = metric::large_control,
                        .tip = "The hand-ins that you had open"})) {
                desk_.grade(desk_.sources());
            }
            ImGui::SameLine();
            if (button({.name = "class.close",
                        .label = "Forget it",
                        .look = Look::quiet,
                        .height_units = metric::large_control,
                        .tip = "No file, mark or comment is deleted"})) {
                desk_.close();
            }
        }
        if (desk_.roster() != nullptr) {
            space(8);
            icon_paragraph(icon::check, colour::good, "Roster: " + desk_.roster()->file,
                           {Font::small, colour::muted});
        }
    }

    static Button add_button(Look look) {
        return {.name = "class.add",
                .label = "Add hand-ins…",
                .icon = icon::plus,
                .look = look,
                .height_units = look == Look::primary ? metric::large_control : metric::control,
                .tip = "A .weightroom file, a zip or a folder. You can also drop them here. (Ctrl+O)"};
    }

    void draw_tab(ClassPage page, const char* title, const char* tip, std::size_t troubles) {
        const std::string label = troubles > 0 ? fmt::format("{} ({})", title, troubles) : title;
        ImGui::SameLine(0, px(2));
        if (button({.name = fmt::format("class.page.{}", title),
                    .label = label,
                    .look = Look::quiet,
                    .on = page_ == page,
                    .tip = tip})) {
            page_ = page;
        }
    }

    void draw_header(Rect rect) {
        rule_above({{rect.min.x, rect.max.y - 1}, rect.max});
        const Panel panel("class.header", rect, {px(24), px(11)}, false);
        const GradedClass& graded = desk_.graded();
        const std::string title = counted(graded.students.size(), "student", "students");
        draw_text(claim(text_width(title, Font::heading) + px(18), px(metric::control)), title,
                  {Font::heading});
        draw_tab(ClassPage::marks, "Marks", "Students against lessons", 0);
        draw_tab(ClassPage::flags, "Flags", "Which students are flagged, and what that means",
                 flags_->doubted());
        draw_tab(ClassPage::answers, "Answers", "Read and mark all the answers to one card", 0);
        draw_tab(ClassPage::faults, "Faults", "What the class misses or confuses", 0);
        draw_tab(ClassPage::roster, "Roster", "Who is missing, unmatched or ambiguous",
                 desk_.roster() == nullptr
                     ? (desk_.roster_trouble().empty() ? 0 : 1)
                     : findings_.missing.size() + findings_.unmatched.size() + findings_.ambiguous.size());
        draw_tab(ClassPage::files, "Files", "Where the hand-ins are, and which could not be read",
                 graded.damaged.size());
        Button add = add_button(Look::plain);
        const Button save{.name = "class.export",
                          .label = "Export…",
                          .icon = icon::export_file,
                          .look = Look::primary,
                          .tip = "The gradebook, the report or the feedback (Ctrl+E)",
                          .why_not = graded.students.empty() ? "No hand-in has been read yet." : ""};
        ImGui::SameLine();
        add.label = room() < width_of(add) + width_of(save) + px(metric::gap) ? "" : add.label;
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                             std::max(0.0F, room() - width_of(add) - width_of(save) - px(metric::gap)));
        if (button(add) || take_key(Key::o)) {
            ask_for(false);
        }
        ImGui::SameLine();
        if (button(save) || (save.why_not.empty() && take_key(Key::e))) {
            desk_.read_roster_again();
            exporter_.start();
        }
    }

    /// A strip over the marks, which leads to the page that says more.
    void draw_notice(Rect& rest, const char* name, ClassSign sign, const std::string& words, ClassPage page) {
        const Rect rect = rest.cut_top(px(26));
        const Panel panel(name, rect, {0, 0}, false);
        const Touch touch = touch_area(name, rect.size(), "Click to see more");
        ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max,
                                                  faded(sign.ink, touch.hovered ? 0.18F : 0.1F));
        Rect row = rect.inset(px(24), 0);
        draw_text(row.cut_left(px(22)), sign.icon, {Font::small, sign.ink});
        draw_text(row, words, {Font::small});
        if (touch.clicked) {
            page_ = page;
            busy_for(0);
        }
    }

    void draw_marks(Rect rect) {
        if (const std::vector<UnreadHandIn>& damaged = desk_.graded().damaged; !damaged.empty()) {
            std::string words = counted(damaged.size(), "file", "files") + " could not be read: ";
            for (const UnreadHandIn& file : damaged) {
                words += (&file == &damaged.front() ? "" : ", ") +
                         std::filesystem::path(file.file).filename().string();
            }
            draw_notice(rect, "class.damaged", {icon::alert, colour::warning}, words, ClassPage::files);
        }
        if (!flags_->notes().empty()) {
            const auto& [text, names] = flags_->notes().front();
            const std::string who =
                names.size() == 1 ? names.front() : counted(names.size(), "student", "students");
            draw_notice(rect, "class.noted", {icon::info, colour::muted}, who + ": " + text,
                        ClassPage::flags);
        }
        if (const auto place = grid_.draw(rect)) {
            open({*place});
        }
    }

    void open(const ClassOpening& opening) {
        const std::vector<GradedStudent>& students = desk_.graded().students;
        if (students[opening.place.student].lessons[opening.place.lesson].attempts.empty()) {
            desk_.write_remark(opening.place);
            return;
        }
        std::vector<std::size_t> everyone(students.size());
        std::iota(everyone.begin(), everyone.end(), 0);
        viewer_ = std::make_unique<AttemptViewer>(desk_, around_.graphics, opening,
                                                  page_ == ClassPage::marks ? grid_.rows() : everyone);
    }

    std::optional<Request> draw_page(Rect rect) {
        if (page_ == ClassPage::marks) {
            draw_marks(rect);
            return std::nullopt;
        }
        if (page_ == ClassPage::answers) {
            if (const auto place = answers_.draw(rect)) {
                open({*place});
            }
            return std::nullopt;
        }
        const Panel panel(fmt::format("class.page.{}", static_cast<int>(page_)).c_str(), rect,
                          {px(24), px(16)});
        scroll_by_keys();
        if (page_ == ClassPage::files) {
            draw_class_files(desk_);
        } else if (page_ == ClassPage::flags) {
            if (const auto opening = flags_->draw(desk_.graded())) {
                open(*opening);
            }
        } else if (page_ == ClassPage::roster) {
            if (draw_class_roster(desk_, findings_)) {
                ask_for(true);
            }
        } else if (const Exhibit* exhibit = draw_class_faults(faults_, exhibits_)) {
            return request::ShowExhibit{exhibit->id};
        }
        return std::nullopt;
    }

    Surroundings around_;
    ClassDesk desk_;
    MarkGrid grid_;
    AnswersPage answers_;
    ClassExporter exporter_;
    ClassPage page_ = ClassPage::marks;
    int grading_ = 0;
    int revision_ = 0;
    bool was_empty_ = true; ///< The last grading found no student.
    ClassFaults faults_;
    RosterFindings findings_;
    std::optional<FlagsPage> flags_;
    std::vector<Exhibit> exhibits_;
    std::filesystem::path folder_ = home_folder();
    std::optional<FileChooser> chooser_;
    bool choosing_roster_ = false;
    std::unique_ptr<AttemptViewer> viewer_;
    std::unique_ptr<AttemptViewer> closed_viewer_; ///< Its pictures are still in the frame that closed it.
};

} // namespace

std::unique_ptr<TabScreen> make_class_screen(const Surroundings& around) {
    return std::make_unique<ClassScreen>(around);
}

} // namespace weightroom
