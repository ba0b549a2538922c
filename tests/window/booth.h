#pragma once

#include "app/viewport/headless.h"
#include "app/viewport/stage.h"
#include "tests/engine/io/document.h"

namespace weightroom::test {

struct Rgb {
    int red = 0;
    int green = 0;
    int blue = 0;
    bool operator==(const Rgb&) const = default;
};

Picture read_picture(const std::filesystem::path& file);

/// Shares of the picture's width and height, from its top left corner.
Rgb colour_at(const Picture& picture, double across, double down = 0.5);

/// 'r', 'g' or 'b' where that light is over twice the others, 'y' for yellow, 'c' for clay, and else '-'.
char hue_of(Rgb colour);

/// A model on a dressed stage, seen square on from +Z so that the strip of `strip_document` fills the middle.
class Booth {
public:
    explicit Booth(Model model);
    explicit Booth(const Document& document) : Booth(document.read()) {}

    void set(const Pose& pose = {}, const Shading& shading = {}, std::optional<Playhead> playhead = {});
    /// The colour where that point is, in the picture of what was last set.
    Rgb at(float x, float y);
    char hue(float x, float y) { return hue_of(at(x, y)); }

    Camera camera{.target = {0, 1, 0}, .yaw_degrees = 0, .pitch_degrees = 0, .distance = 9};
    std::shared_ptr<const Outfit> outfit;
    Body body;
    std::shared_ptr<const Weights> weights;

private:
    HeadlessContext context_;
    Renderer renderer_;
    std::unique_ptr<Backend> backend_ = make_cpu_backend();
    std::optional<Picture> picture_;

public:
    const Graphics graphics{renderer_, *backend_};
    Stage stage{graphics};
};

} // namespace weightroom::test
