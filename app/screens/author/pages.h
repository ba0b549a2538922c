#pragma once

// The pages of the Author screen, in the order that a lesson is written.

#include "app/screens/author/errands.h"
#include "app/screens/author/form.h"
#include "app/screens/author/studio.h"
#include "app/screens/preferences.h"
#include "app/screens/request.h"
#include "app/widgets/png_texture.h"
#include "exercises/pack_check.h"

namespace weightroom {

enum class AuthorPage : std::uint8_t { model, poses, faults, text, rules, solve, share };

/// The captions of a solution's file, while they are being edited.
struct CaptionDraft {
    std::filesystem::path file;
    std::size_t fingerprint = 0;
    std::vector<SolutionLine> lines;
};

/// What the pages of one open pack share.
struct Authoring {
    Authoring(const std::filesystem::path& folder, Graphics graphics, Errands& its_errands,
              Preferences& its_preferences)
        : studio(folder, graphics), errands(its_errands), preferences(its_preferences) {}

    /// Of the variant at hand, which there must be.
    const Movement& movement_at_hand() {
        const std::vector<Movement>& movements = studio.variant()->movements;
        return movements[std::min(movement, movements.size() - 1)];
    }

    Studio studio;
    Errands& errands;
    Preferences& preferences;
    FormFields form;
    AuthorPage page = AuthorPage::model;

    std::size_t movement = 0; ///< The one that is being edited, as is the fault.
    std::size_t fault = 0;
    bool painting = false;
    std::optional<FaultKind> planting; ///< What a click on the skin will plant.
    std::size_t text_part = 0;
    std::optional<PngCache> pictures;
    std::size_t pictures_fingerprint = 0;
    CaptionDraft captions;
    std::string recorded; ///< What came of the last recording.
    Derived<bool> solution_holds;
    std::optional<PackReport> report;
    std::size_t checked = 0; ///< The fingerprint of the files that it is about.
    std::string shared;      ///< What came of the last zip.

    // What a page asks of the screen.
    bool wants_to_solve = false;
    std::optional<Request> request;
};

// The first four lay out the left column, beside the character.
void draw_model_page(Authoring& authoring);
void draw_poses_page(Authoring& authoring);
void draw_faults_page(Authoring& authoring);
void draw_solve_page(Authoring& authoring);
void draw_text_page(Authoring& authoring, Rect rect);
void draw_rules_page(Authoring& authoring, Rect rect);
void draw_share_page(Authoring& authoring, Rect rect);

/// A file, or "builtin:NAME", for the lesson that is open.
void use_model(Authoring& authoring, const std::string& source);
/// Null until the character shows the variant at hand. Until then it says what the page is waiting for.
AuthorDesk* desk_or_note(Authoring& authoring);

// Beside the first four pages.

/// The viewport and the pose rows; or why there are none.
void draw_character(Authoring& authoring, Rect rect);
/// The variants, and what a student would have to find in the one at hand. On the Faults page, the brush too.
void draw_variant_column(Authoring& authoring, Rect rect);

} // namespace weightroom
