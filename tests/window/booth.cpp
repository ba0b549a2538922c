#include "tests/window/booth.h"

#include <doctest/doctest.h>
#include <stb_image.h>

namespace weightroom::test {

Picture read_picture(const std::filesystem::path& file) {
    Picture picture;
    stbi_uc* pixels = stbi_load(file.c_str(), &picture.size.width, &picture.size.height, nullptr, 3);
    REQUIRE(pixels != nullptr);
    picture.rgb.assign(pixels, pixels + std::ptrdiff_t{3} * picture.size.width * picture.size.height);
    stbi_image_free(pixels);
    return picture;
}

Rgb colour_at(const Picture& picture, double across, double down) {
    const auto x = static_cast<std::size_t>(across * picture.size.width);
    const auto y = static_cast<std::size_t>(down * picture.size.height);
    const std::uint8_t* pixel = &picture.rgb.at(3 * (y * picture.size.width + x));
    return {pixel[0], pixel[1], pixel[2]};
}

char hue_of(Rgb colour) {
    if (colour.red > 2 * std::max(colour.green, colour.blue)) {
        return 'r';
    }
    if (colour.green > 2 * std::max(colour.red, colour.blue)) {
        return 'g';
    }
    if (colour.blue > 2 * std::max(colour.red, colour.green)) {
        return 'b';
    }
    if (std::min(colour.red, colour.green) > 2 * colour.blue) {
        return 'y';
    }
    // Clay is warm, and the backdrop is cool.
    return colour.red > colour.blue + 15 ? 'c' : '-';
}

Booth::Booth(Model model) : outfit(outfit_of(std::make_shared<const Model>(std::move(model)))) {
    const Rig rig = upright_rig(*outfit->model);
    // A stage reads no more of a body than this.
    body = {.mesh = rig.mesh, .skeleton = rig.skeleton, .surface = weld(rig.mesh)};
    weights = std::make_shared<const Weights>(rig.weights);
    stage.dress(outfit);
    set();
}

void Booth::set(const Pose& pose, const Shading& shading, std::optional<Playhead> playhead) {
    stage.set(body, weights, pose, shading, playhead);
    picture_.reset();
}

Rgb Booth::at(float x, float y) {
    if (!picture_) {
        picture_ = renderer_.picture({stage.figure(), stage.colouring(), camera}, {128, 128});
    }
    const auto place = project(camera, {x, y, 0}, 1).value();
    return colour_at(*picture_, (1 + place.x) / 2, (1 - place.y) / 2);
}

} // namespace weightroom::test
