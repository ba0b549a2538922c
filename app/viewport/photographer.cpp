#include "app/viewport/photographer.h"

#include "app/viewport/headless.h"
#include "app/viewport/stage.h"
#include "exercises/rigging/posture.h"

namespace weightroom {
namespace {

constexpr PixelSize shot_size{960, 720};

Bytes photograph(Renderer& renderer, Backend& backend, const Attempt& attempt, const Shot& shot) {
    const Workbench bench = shot.role == ShotRole::before ? attempt.bench().at_start() : attempt.bench();
    const Body& body = bench.body();
    Posture posture = posture_of(bench, shot.pose);
    PosedMesh posed;
    backend.prepare(shaped_mesh(bench, posture), bench.weights(), shot.skinning.use)
        ->skin(posture.matrices, shot.skinning.method, posed);
    Figure figure = figure_of(body.mesh, body.surface, body.skeleton, std::move(posed.positions),
                              std::move(posture.matrices));
    figure.stand = bounds_of(body.mesh.positions);
    const Colouring colouring = colouring_of(body, bench.weights(), figure.matrices,
                                             {.view = shot.view,
                                              .joint = attempt.movement().value_or(Turn{}).joint,
                                              .limit = attempt.record().limit});
    return png_of(
        renderer.picture({.figure = figure, .colouring = colouring, .camera = shot.camera}, shot_size));
}

struct Studio {
    HeadlessContext context;
    Renderer renderer;
    std::unique_ptr<Backend> backend = make_cpu_backend();
};

} // namespace

Photographer photographer_with(Renderer& renderer, Backend& backend) {
    return [&renderer, &backend](const Attempt& attempt, const Shot& shot) {
        return photograph(renderer, backend, attempt, shot);
    };
}

Photographer headless_photographer() {
    return [studio = std::shared_ptr<Studio>()](const Attempt& attempt, const Shot& shot) mutable {
        if (!studio) {
            studio = std::make_shared<Studio>();
        }
        return photograph(studio->renderer, *studio->backend, attempt, shot);
    };
}

} // namespace weightroom
