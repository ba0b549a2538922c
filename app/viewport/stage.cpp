#include "app/viewport/stage.h"

#include <glad/gl.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "app/viewport/stance.h"

namespace weightroom {
namespace {

/// A fine picture that takes longer than this would make a drag stutter.
constexpr std::chrono::milliseconds fine_budget{25};

/// An edit to more than one vertex in so many is shown sooner by starting afresh.
constexpr std::size_t retouched_share = 16;

bool shows_own_colours(const Shading& shading) {
    return shading.view == View::shaded && shading.own_colours;
}

} // namespace

void Stage::dress(std::shared_ptr<const Outfit> outfit) {
    if (outfit != outfit_) {
        outfit_ = std::move(outfit);
        weights_.reset();
        figure_ = {};
    }
}

void Stage::equip(std::shared_ptr<const Rigging> rigging, std::shared_ptr<const Take> take) {
    newly_equipped_ = newly_equipped_ || rigging != rigging_ || take != take_;
    rigging_ = std::move(rigging);
    take_ = std::move(take);
}

void Stage::set(const Body& body, const std::shared_ptr<const Weights>& weights, const Pose& pose,
                const Shading& shading, std::optional<Playhead> playhead) {
    if (playhead && !take_ && (!outfit_ || playhead->clip >= outfit_->model->clips.size())) {
        playhead.reset();
    }
    if (std::exchange(mesh_mark_, body.surface.box_cache) != body.surface.box_cache) {
        weights_.reset();
        figure_ = {};
    }
    const std::shared_ptr<const Weights> before = std::exchange(weights_, weights);
    const Shading shaded_before = std::exchange(shading_, shading);
    const bool equipped = std::exchange(newly_equipped_, false);
    if (equipped || !playhead || !playhead_ || playhead->clip != playhead_->clip) {
        clip_rigging_.reset();
    }
    const bool new_moment = std::exchange(playhead_, playhead) != playhead || equipped;
    const bool slid = pose_.sliders != pose.sliders; // A prop's shapes are no part of the posture.
    const bool new_pose = std::exchange(pose_, pose) != pose || new_moment;
    if (before == weights && !new_pose && shaded_before == shading) {
        return;
    }
    drawn_.reset();

    const bool moved = take_posture(body); // New weights may also mean that a joint has been moved.
    const bool comparable = before && before->size() == weights->size() &&
                            figure_.skeleton.size() == body.skeleton.size() &&
                            shading.skinning == shaded_before.skinning;
    const std::vector<VertexId> changed =
        comparable ? weights->rows_unlike(*before) : std::vector<VertexId>();
    const bool afresh = !comparable || changed.size() * retouched_share > weights->size() || lacks_morphs();
    if (afresh) {
        prepare_skinner(body);
    } else if (!changed.empty()) {
        skinner_->reweigh(*weights, changed);
    }

    const bool reposed = afresh || new_moment || moved || slid ||
                         (outfit_ && shows_own_colours(shading) != shows_own_colours(shaded_before));
    const bool new_body =
        std::exchange(joint_twins_, body.symmetry.joint_twin) != body.symmetry.joint_twin ||
        !std::ranges::equal(figure_.skeleton.joints, body.skeleton.joints, {}, &Joint::name, &Joint::name);
    const bool by_angles = !playhead_ && pose_.shifts.empty() && (!rigging_ || rigging_->constraints.empty());
    place_joints(figure_, body.skeleton, by_angles ? std::nullopt : std::optional(pose_));
    reposed ? pose_skin(body) : retouch_skin(body, changed);

    if (afresh || new_body || shading != shaded_before || (reposed && shading.view == View::strain)) {
        colouring_ = colouring_of(body, *weights, figure_.matrices, shading);
        held_.note_tints();
    } else {
        retouch_colours(body, changed);
    }
}

bool Stage::take_posture(const Body& body) {
    const Model* model = outfit_ ? outfit_->model.get() : nullptr;
    if (rigging_ && plays_file() && !clip_rigging_) {
        clip_rigging_ = std::make_shared<const Rigging>(
            rigging_for_clip(*model, body.skeleton, *rigging_, playhead_->clip));
    }
    Posture posture = posture_at(body.skeleton, (clip_rigging_ ? clip_rigging_ : rigging_).get(),
                                 {model, take_.get(), playhead_}, pose_);
    figure_.travel = take_ && playhead_ ? travel_at(*take_, body.skeleton, playhead_->seconds) : Vec3{};
    for (Affine& matrix : posture.matrices) {
        matrix.origin -= figure_.travel;
    }
    figure_.heirs.reset();
    if (model != nullptr && rigging_ && !rigging_->file_joints) {
        figure_.heirs = heirs_of_file_joints(*rigging_, model->joint_nodes.size());
    }
    const bool moved = posture.matrices != figure_.matrices || posture.amounts != amounts_;
    figure_.matrices = std::move(posture.matrices);
    amounts_ = std::move(posture.amounts);
    return moved;
}

bool Stage::lacks_morphs() const {
    return (plays_file() && !has_morphs_ && !outfit_->model->morph_targets.empty()) ||
           (std::ranges::any_of(amounts_, [](float amount) { return amount != 0; }) &&
            held_shapes_ != rigging_->shapes);
}

void Stage::prepare_skinner(const Body& body) {
    const Affine refit = rigging_ ? rigging_->refit : Affine{};
    has_morphs_ = plays_file();
    std::vector<Morph> morphs =
        has_morphs_ ? morphs_of(*outfit_->model, refit * outfit_->model->upright) : std::vector<Morph>();
    held_shapes_.clear();
    if (std::ranges::any_of(amounts_, [](float amount) { return amount != 0; })) {
        held_shapes_ = rigging_->shapes;
    }
    for (const auto& shape : held_shapes_) {
        morphs.push_back(morph_of(*shape));
    }
    skinner_ = graphics_.backend.prepare_morphing(body.mesh, *weights_, shading_.skinning.use, morphs);
    if (!figure_.rest) {
        figure_.rest = std::make_shared<const RestShape>(
            RestShape{body.mesh.positions, posed_normals(body.surface, body.mesh.positions)});
        figure_.triangles = body.mesh.triangles;
        figure_.stand = outfit_ && refit == Affine{} ? outfit_->stand : bounds_of(body.mesh.positions);
        held_.note_mesh();
    }
}

void Stage::pose_skin(const Body& body) {
    std::vector<float> amounts(has_morphs_ ? outfit_->model->morph_targets.size() : 0);
    if (has_morphs_ && plays_file()) {
        amounts = morph_amounts(outfit_->model->morph_targets, outfit_->model->clips[playhead_->clip],
                                playhead_->seconds);
    }
    if (rigging_ && held_shapes_ == rigging_->shapes) {
        amounts.insert(amounts.end(), amounts_.begin(), amounts_.end());
    }
    skinner_->morph(amounts);
    skinner_->skin(figure_.matrices, method(), posed_);
    figure_.positions.swap(posed_.positions);
    figure_.boxes_fit = false;
    shade_figure(figure_, body.surface);
    if (outfit_) {
        dress_figure(figure_, outfit_, posed_props(), shows_own_colours(shading_));
    }
    held_.note_shape();
}

void Stage::retouch_skin(const Body& body, std::span<const VertexId> changed) {
    std::vector<Vec3> were(changed.size());
    std::ranges::transform(changed, were.begin(), [&](VertexId vertex) { return figure_.positions[vertex]; });
    skinner_->skin_only(changed, figure_.matrices, method(), figure_.positions);
    figure_.note_move(were);
    const std::vector<VertexId> shaded = shade_around(figure_, body.surface, changed);
    if (figure_.painted) {
        harden_edges(figure_, shaded);
    }
    if (outfit_) {
        hang_props(figure_, posed_props());
    }
    held_.note_shape(shaded);
}

void Stage::retouch_colours(const Body& body, std::span<const VertexId> changed) {
    if (const auto tinted = recolour(colouring_, body, *weights_, figure_.matrices, shading_, changed)) {
        held_.note_tints(*tinted);
    } else {
        held_.note_tints();
    }
}

std::vector<PosedProp> Stage::posed_props() const {
    ModelPose moment =
        plays_file() ? ModelPose{.clip = playhead_->clip, .seconds = playhead_->seconds} : ModelPose{};
    moment.motions.sliders = pose_.sliders;
    if (!figure_.heirs) {
        return upright_props(*outfit_, moment, figure_.matrices);
    }
    std::vector<Affine> matrices;
    for (const std::optional<JointId> heir : *figure_.heirs) {
        matrices.push_back(heir ? figure_.matrices[*heir] * rigging_->refit : rigging_->refit);
    }
    return upright_props(*outfit_, moment, matrices, rigging_->refit);
}

void Stage::draw(const Framing& framing, bool moving) {
    if (drawn_ == framing && (moving || quality_ == Quality::fine)) {
        return;
    }
    quality_ = moving && slow_ ? Quality::draft : Quality::fine;
    const auto start = std::chrono::steady_clock::now();
    graphics_.renderer.draw({figure_, colouring_, framing.camera, framing.overlays, framing.marked, &held_},
                            canvas_, framing.size, quality_);
    if (quality_ == Quality::fine) {
        glFinish();
        slow_ = std::chrono::steady_clock::now() - start > fine_budget;
    }
    drawn_ = framing;
}

} // namespace weightroom
