#include <doctest/doctest.h>
#include <stb_image.h>

#include <nlohmann/json.hpp>

#include "app/viewport/gif.h"
#include "app/viewport/painter.h"
#include "tests/support/program.h"
#include "tests/window/booth.h"
#include "tests/window/tube_gallery.h"

namespace weightroom::test {
namespace {

struct Animation {
    std::vector<Picture> frames;
    std::vector<int> milliseconds;
};

/// By stb, which shares no code with the writer.
Animation decoded(const std::string& gif) {
    PixelSize size;
    int* delays = nullptr;
    int count = 0;
    stbi_uc* pixels =
        stbi_load_gif_from_memory(reinterpret_cast<const stbi_uc*>(gif.data()), static_cast<int>(gif.size()),
                                  &delays, &size.width, &size.height, &count, nullptr, 3);
    REQUIRE(pixels != nullptr);
    Animation animation{.milliseconds = {delays, delays + count}};
    const std::ptrdiff_t bytes = std::ptrdiff_t{3} * size.width * size.height;
    for (int frame = 0; frame < count; ++frame) {
        animation.frames.push_back({size, {pixels + frame * bytes, pixels + (frame + 1) * bytes}});
    }
    stbi_image_free(pixels);
    stbi_image_free(delays);
    return animation;
}

/// The mean difference of a channel, from 0 to 255.
double mean_error(const Picture& a, const Picture& b) {
    REQUIRE(a.size == b.size);
    double sum = 0;
    for (std::size_t byte = 0; byte < a.rgb.size(); ++byte) {
        sum += std::abs(a.rgb[byte] - b.rgb[byte]);
    }
    return sum / static_cast<double>(a.rgb.size());
}

/// How many pixels of the box are near that colour.
int pixels_like(const Picture& picture, PixelBox box, Rgb colour) {
    int count = 0;
    for (int y = box.top; y < box.top + box.size.height; ++y) {
        for (int x = box.left; x < box.left + box.size.width; ++x) {
            const Rgb seen =
                colour_at(picture, (x + 0.5) / picture.size.width, (y + 0.5) / picture.size.height);
            count += std::abs(seen.red - colour.red) + std::abs(seen.green - colour.green) +
                                 std::abs(seen.blue - colour.blue) <
                             90
                         ? 1
                         : 0;
        }
    }
    return count;
}

} // namespace

TEST_CASE("a GIF decodes to its pictures, in the order and at the pace asked for, and loops") {
    const Picture blue = plain_picture({40, 30}, hex_colour(0x2040C0));
    Picture spotted = blue;
    paste(spotted, plain_picture({9, 7}, hex_colour(0xF0A010)), 5, 20);
    Task task;
    const std::string gif =
        gif_of(std::array{blue, spotted}, std::array<GifFrame, 3>{{{1, 150}, {0, 5}, {1, 7}}}, {task});
    const Animation animation = decoded(gif);
    CHECK(animation.milliseconds == std::vector{1500, 50, 70});
    CHECK(animation.frames.at(0).rgb == spotted.rgb);
    CHECK(animation.frames.at(1).rgb == blue.rgb);
    CHECK(animation.frames.at(2).rgb == spotted.rgb);
    CHECK(gif.find(std::string("NETSCAPE2.0\3\1\0\0", 15)) != std::string::npos);
    CHECK(gif.back() == ';');
}

TEST_CASE("a gradient of far more than 256 colours comes through a GIF without bands") {
    constexpr int side = 128;
    Picture gradient = plain_picture({side, side}, {});
    paint_box(gradient, {0, 0, gradient.size}, [](int x, int y) {
        return Colour{static_cast<float>(x) / 255, static_cast<float>(y) / 255, 0.5F};
    });
    Task task;
    const Picture seen =
        decoded(gif_of(std::array{gradient}, std::array{GifFrame{0, 5}}, {task})).frames.at(0);
    // The eye averages a few pixels. 255 flat patches would be 8 levels wide, and leave blocks of 4 out by 2.
    double error = 0;
    for (int top = 0; top < side; top += 4) {
        for (int left = 0; left < side; left += 4) {
            int sum = 0;
            for (int pixel = 0; pixel < 16; ++pixel) {
                const std::size_t red =
                    3 * static_cast<std::size_t>((top + pixel / 4) * side + left + pixel % 4);
                sum += seen.rgb[red] - gradient.rgb[red];
            }
            error += std::abs(sum / 16.0);
        }
    }
    CHECK(error / (side * side / 16.0) < 1);
}

TEST_CASE("gallery list names the nine exhibits and their lessons") {
    const Outcome outcome = run_weightroom({"gallery", "list", "--json"});
    REQUIRE(outcome.status == 0);
    const nlohmann::json exhibits = nlohmann::json::parse(outcome.out).at("exhibits");
    CHECK(exhibits.size() == 9);
    CHECK(exhibits.at(0).at("id") == "volume_loss");
    CHECK(exhibits.at(0).at("lesson") == "candy-wrapper");
    CHECK(exhibits.at(2).at("gate") == "weighted");
}

TEST_CASE(
    "an exported exhibit has its labels and legend, and its GIF swings from that picture to rest and back") {
    const TubeGallery pack;
    const TempDir folder;
    for (const char* name : {"spike.png", "spike.GIF"}) {
        REQUIRE(run_weightroom({"gallery", "export", "spike", "-o", folder / name, "--pack", pack.path(),
                                "--width", "640", "--reveal"})
                    .status == 0);
    }
    const Picture still = read_picture(folder / "spike.png");
    REQUIRE(still.size == PixelSize{640, 360});
    CHECK(pixels_like(still, {0, 0, {320, 35}}, {237, 240, 245}) > 200); // The title.
    CHECK(pixels_like(still, {0, 52, {320, 22}}, {255, 180, 84}) > 30);  // "Broken".
    CHECK(pixels_like(still, {320, 52, {320, 22}}, {95, 211, 154}) > 30);
    const Rgb unweighted{215, 78, 180}; // As it is on lit skin.
    CHECK(pixels_like(still, {0, 75, {320, 200}}, unweighted) > 30);
    CHECK(pixels_like(still, {0, 310, {60, 35}}, {255, 92, 214}) > 10); // In the legend.
    CHECK(pixels_like(still, {320, 75, {320, 285}}, unweighted) == 0);

    const Animation animation = decoded(read_text(folder / "spike.GIF"));
    const std::vector<Picture>& frames = animation.frames;
    REQUIRE(frames.size() == 48);
    CHECK(mean_error(frames[0], still) < 1);
    CHECK(mean_error(frames[24], still) > 5);
    CHECK(frames[10].rgb == frames[38].rgb);
}

TEST_CASE("an export or a show that cannot be made says why, and leaves no file") {
    const TubeGallery pack;
    const TempDir folder;
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"gallery", "export", "bleeed", "-o", folder / "a.png"}, "Did you mean \"bleed\"?"},
        {{"gallery", "export", "bleed", "-o", folder / "a.mp4"}, "End the name in .png or .gif"},
        {{"gallery", "export", "lost", "-o", folder / "a.png", "--pack", pack.path()},
         "gallery.toml, line 35"},
        {{"gallery", "export", "hinge", "-o", folder / "no/a.png", "--pack", pack.path(), "--width", "480"},
         "no/a.png"},
        {{"--present", "--exhibit", "nothing"}, "There is no exhibit"},
        {{"--present", "--lesson", "shoulder"}, "opens no model or lesson"},
        {{"--exhibit", "bleed"}, "Add --present"}};
    for (const auto& [arguments, expected] : cases) {
        const Outcome outcome = run_weightroom(arguments);
        CAPTURE(outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.err.find(expected) != std::string::npos);
    }
    CHECK(std::filesystem::is_empty(folder.path()));
}

} // namespace weightroom::test
