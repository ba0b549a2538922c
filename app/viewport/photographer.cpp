#include "app/viewport/photographer.h"

#include "app/viewport/headless.h"
#include "app/viewport/stage.h"

namespace weightroom {
namespace {

constexpr PixelSize shot_size{960, 720};

Bytes photograph(Renderer& renderer, Backend& backend, const Attempt& attempt, const Shot& shot) {
    const Body& body = attempt.body();
    const auto skinner = backend.prepare(body.mesh, attempt.weights_in(shot), shot.skinning.use);
    const Figure figure =
        pose_figure(body.mesh, body.surface, body.skeleton, *skinner, shot.pose, shot.skinning.method);
    const Colouring colouring = colouring_of(body, attempt.weights_in(shot), figure.matrices,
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
