#include "app/screens/author/author_desk.h"

#include "app/screens/picture_frame.h"
#include "app/screens/viewport_notes.h"
#include "exercises/editing.h"
#include "exercises/sights.h"
#include "exercises/spoiling.h"

namespace weightroom {
namespace {

Decider painting_decider(DraftWork& work) {
    return [&work](const Action& action) {
        return [&work, action, before = work.bench()](Task& /*task*/) {
            Workbench after = before;
            const Outcome outcome = perform_any(after, action);
            return Verdict{outcome, [&work, action, after, accepted = outcome.accepted()] {
                               // The weights may have been replaced meanwhile, and a pose must not bring them
                               // back.
                               Workbench next =
                                   is_one_of<action::SetPose>(action) || !accepted ? work.bench() : after;
                               next.set_pose(after.pose());
                               work.replace(std::move(next));
                           }};
        };
    };
}

} // namespace

DraftWork::DraftWork(progress::Store& scratch, Workbench bench)
    : OpenWork(scratch, scratch.begin_sandbox("Author", "draft", "draft", {}, "{}"), ""),
      bench_(std::move(bench)) {}

AuthorDesk::AuthorDesk(DraftWork& work, std::shared_ptr<const Weights> sound_weights)
    : Desk(work, painting_decider(work),
           opening_state(whole_view(work.bench().body()), work.bench().body().skeleton)),
      sound(std::move(sound_weights)),
      draft_work_(work) {}

void AuthorDesk::take_weights(const DraftWeights& weights) {
    Workbench next = weights.bench;
    next.set_pose(bench().pose());
    draft_work_.replace(std::move(next));
    sound = weights.sound;
    marked_.clear();
}

void AuthorDesk::show_sight(const Sight& sight) {
    marked_ = sight.vertices;
    state.painted_joint = sight.joint.value_or(state.painted_joint);
    fly_to(sight.pose, sight.camera);
}

std::span<const Tool> AuthorDesk::tools() const {
    static constexpr std::array spoilers{Tool::paint, Tool::smooth};
    return spoilers;
}

float AuthorDesk::usual_brush_radius() const {
    return usual_brush_share * body().surface.extent;
}

void AuthorDesk::take_up(const Handled& handled) {
    if (handled.outcome.accepted() && !is_one_of<action::SetPose>(handled.action)) {
        painted.push_back(handled.action);
    }
}

void SoundBesideSpoilt::draw(Rect picture, const Shading& shading, const Framing& framing, bool moving) {
    const OnPicture dark;
    const std::array panes{picture.cut_left(std::floor(picture.width() / 2)), picture};
    for (std::size_t side = 0; side < panes.size(); ++side) {
        Framing half = framing;
        half.size = pixels_of(panes[side]);
        half.marked.clear();
        desk_.show(stages_[side], side == 0 ? desk_.sound : desk_.weights(), shading);
        stages_[side].draw(half, moving);
        draw_canvas(stages_[side].texture(), panes[side]);
        draw_tag(panes[side].inset(px(10), px(10)).min, {0, 0}, side == 0 ? "Sound" : "With your faults");
    }
    rule_left_of(panes[1]);
    if (!stages_[0].colouring().bare()) {
        draw_legend(panes[0], stages_[0].colouring().legend);
    }
}

AuthorEasel::AuthorEasel(const DraftWeights& weights, Graphics graphics)
    : store(using_store([&] { return progress::Store(scratch / "draft.db"); })),
      work(store, weights.bench),
      desk(work, weights.sound),
      comparison(desk, graphics),
      viewport(graphics) {}

} // namespace weightroom
