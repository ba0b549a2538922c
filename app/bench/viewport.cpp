#include <glad/gl.h>

#include <algorithm>

#include "app/bench/measures.h"
#include "app/bench/refine.h"
#include "app/shelf.h"
#include "app/viewport/stage.h"
#include "engine/platform/disk.h"
#include "engine/stopwatch.h"
#include "exercises/stroking.h"

namespace weightroom::bench {
namespace {

constexpr std::size_t dense_vertices = 300'000;
constexpr std::size_t dab_vertices = 200;

/// A character open in the Sandbox, with a store of its own and a stage.
class Workplace {
public:
    Workplace(const Rig& rig, Renderer& renderer)
        : shelf_(folder_ / "store.db", "bench"), stage_({renderer, cpu_backend()}) {
        write_model(model_of(rig), folder_ / "model.glb");
    }

    void open(Task& task) {
        session_ = shelf_.open(shelf_.from_source(folder_ / "model.glb")(task));
        stage_.dress(outfit_of(session_->sandbox().shared_model()));
    }
    const Workbench& bench() const { return session_->bench(); }
    Stage& stage() { return stage_; }

    void show(const std::shared_ptr<const Weights>& weights, const Pose& pose, const Shading& shading) {
        stage_.set(bench().body(), weights, pose, shading);
        stage_.upload();
        glFinish();
    }
    void apply(const Action& action, Task& task) { session_->deciding(action, bind_for_user)(task).commit(); }

private:
    ScratchFolder folder_;
    Shelf shelf_;
    std::unique_ptr<SandboxSession> session_;
    Stage stage_;
};

/// A dab that changes about `dab_vertices`, however fine the mesh is there.
action::Stroke dab_at(const Workbench& bench, Vec3 place, JointId joint) {
    action::Stroke stroke{.paint = {joint, PaintMode::add, 0.05F}, .dabs = {place}};
    float too_small = 0;
    float enough = bench.body().surface.extent;
    for (int halving = 0; halving < 14; ++halving) {
        // From a small start, since a wide probe of a fine mesh is slow.
        stroke.radius = halving == 0
                            ? enough / 64
                            : std::min(too_small > 0 ? 2 * too_small : enough, (too_small + enough) / 2);
        const bool covers =
            StrokeTrail().preview(bench, stroke).rows_unlike(bench.weights()).size() >= dab_vertices;
        (covers ? enough : too_small) = stroke.radius;
    }
    stroke.radius = enough;
    return stroke;
}

/// The first that the vertex has little of, so that a dab changes most of what it covers.
JointId joint_to_paint(const Workbench& bench, VertexId vertex) {
    const Skeleton& skeleton = bench.body().skeleton;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (skeleton[joint].deforms && weight_of(bench.weights()[vertex], joint) < 0.5F) {
            return joint;
        }
    }
    return 0;
}

/// All that a click of the brush costs but drawing the triangles: finding the skin under the pointer, showing
/// the dab while the button is down, the Action with its undo record, storing it, and showing the result.
double time_dab(Workplace& place, const Specimen& specimen, VertexId vertex, Task& task) {
    const Body& body = place.bench().body();
    const Figure& figure = place.stage().figure();
    const JointId joint = joint_to_paint(place.bench(), vertex);
    const Shading shading{View::weights, joint};
    place.show(place.bench().shared_weights(), specimen.pose, shading);
    const action::Stroke stroke = dab_at(place.bench(), body.mesh.positions[vertex], joint);
    const Ray pointer{figure.positions[vertex] + figure.normals[vertex] * body.surface.extent,
                      -figure.normals[vertex]};
    return seconds_for([&] {
        figure.first_hit(pointer);
        place.show(std::make_shared<const Weights>(StrokeTrail().preview(place.bench(), stroke)),
                   specimen.pose, shading);
        place.apply(stroke, task);
        place.show(place.bench().shared_weights(), specimen.pose, shading);
    });
}

} // namespace

std::vector<DabTime> time_dabs(const Specimen& specimen, Task& task) {
    constexpr std::size_t dabs = 101;
    Renderer renderer;
    std::array<Workplace, 2> places{
        {{specimen.rig, renderer}, {refined_to(specimen.rig, dense_vertices), renderer}}};
    for (Workplace& place : places) {
        place.open(task);
    }
    std::array<std::vector<double>, 2> seconds;
    for (std::size_t dab = 0; dab < dabs; ++dab) {
        // The old vertices keep their numbers in the fine mesh, so both are painted in the same places.
        const auto vertex = static_cast<VertexId>(dab * specimen.rig.weights.size() / dabs);
        for (std::size_t at = 0; at < places.size(); ++at) {
            seconds[at].push_back(time_dab(places[at], specimen, vertex, task));
        }
    }
    std::vector<DabTime> times;
    for (std::size_t at = 0; at < places.size(); ++at) {
        std::vector<double> touched(dabs);
        std::ranges::transform(places[at].bench().history(), touched.begin(),
                               [](const auto& edit) { return static_cast<double>(edit->vertices.size()); });
        times.push_back({places[at].bench().weights().size(), static_cast<std::size_t>(median_of(touched)),
                         median_of(seconds[at])});
    }
    return times;
}

std::vector<FrameTime> time_frames(const Specimen& specimen, Task& task) {
    constexpr int frames = 9;
    constexpr PixelSize size{1280, 720};
    Renderer renderer;
    std::vector<FrameTime> times;
    for (const std::size_t vertices : {specimen.rig.weights.size(), dense_vertices}) {
        Workplace place(refined_to(specimen.rig, vertices), renderer);
        Framing framing{.size = size, .overlays = {.bones = true}};
        const auto draw = [&] {
            place.stage().draw(framing, true);
            glFinish();
        };
        const double first = seconds_for([&] {
            place.open(task);
            place.show(place.bench().shared_weights(), {}, {});
            framing.camera = framing_figure({}, place.stage().figure(), float{size.width} / size.height);
            draw();
        });
        bool bent = false;
        const auto pose = [&] {
            bent = !bent;
            place.show(place.bench().shared_weights(), bent ? specimen.pose : Pose(), {});
        };
        const std::vector<double> seconds = median_seconds(frames, {pose, draw});
        times.push_back({place.bench().weights().size(), first, seconds[0], seconds[1]});
    }
    return times;
}

} // namespace weightroom::bench
