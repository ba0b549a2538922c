#pragma once

#include "app/screens/desk.h"
#include "app/screens/viewport_panel.h"
#include "engine/platform/disk.h"
#include "exercises/draft_preview.h"

namespace weightroom {

/// The character of the lesson that is being written. The pack's files are its real store.
class DraftWork final : public OpenWork {
public:
    DraftWork(progress::Store& scratch, Workbench bench);

    const Workbench& bench() const override { return bench_; }
    void replace(Workbench bench) { bench_ = std::move(bench); }

private:
    Workbench bench_;
};

/// The desk on which faults are planted and painted.
class AuthorDesk final : public Desk {
public:
    AuthorDesk(DraftWork& work, std::shared_ptr<const Weights> sound_weights);

    /// Takes these in place of its own, in the same pose.
    void take_weights(const DraftWeights& weights);
    void show_sight(const Sight& sight);

    std::string_view why_not_pose() const override { return ""; }
    std::string_view why_not_edit() const override { return why_not_paint; }
    std::string_view why_not_view(View /*view*/) const override { return ""; }
    std::span<const Tool> tools() const override;
    std::string_view tools_note() const override { return "one moment"; }
    float usual_brush_radius() const override;
    int influence_limit() const override { return limit; }
    std::string doing(const Action& /*action*/) const override { return "Painting…"; }
    std::optional<Turn> movement() const override { return turn; }
    std::string_view pointer_advice() const override { return advice; }
    std::span<const VertexId> marked() const override { return marked_; }
    void clear_marks() override { marked_.clear(); }

    std::shared_ptr<const Weights> sound;
    std::vector<Action> painted; ///< Accepted, and yet to be written into the pack.

    // Set by the screen.
    std::string_view why_not_paint;
    std::string_view advice;
    std::optional<Turn> turn;
    int limit = 4;

private:
    void take_up(const Handled& handled) override;

    DraftWork& draft_work_;
    std::vector<VertexId> marked_;
};

/// The sound weights beside the spoilt ones.
class SoundBesideSpoilt final : public CompareView {
public:
    SoundBesideSpoilt(AuthorDesk& desk, Graphics graphics)
        : desk_(desk), stages_{Stage(graphics), Stage(graphics)} {}

    std::string_view tip() const override { return "The character without your faults, and with them"; }
    std::string_view why_not() const override { return ""; }
    void start() override { desk_.state.comparing = true; }
    bool takes_views() const override { return true; }
    float aspect_in(Rect picture) const override { return picture.width() / 2 / picture.height(); }
    void draw(Rect picture, const Shading& shading, const Framing& framing, bool moving) override;

private:
    AuthorDesk& desk_;
    std::array<Stage, 2> stages_;
};

/// One character, and all that shows it.
struct AuthorEasel {
    AuthorEasel(const DraftWeights& weights, Graphics graphics);

    ScratchFolder scratch;
    progress::Store store;
    DraftWork work;
    AuthorDesk desk;
    SoundBesideSpoilt comparison;
    ViewportPanel viewport;
};

} // namespace weightroom
