#include <doctest/doctest.h>

#include "engine/io/model.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/tube.h"
#include "tests/window/booth.h"

namespace weightroom::test {
namespace {

/// The tube, seen square on, so that it lies along the middle row with +X to the right.
class TubePictures {
public:
    TubePictures() {
        Rig tube = make_tube();
        tube.weights = tube_weights(tube);
        for (std::size_t vertex = 0; vertex < tube.weights.size(); ++vertex) {
            if (tube.mesh.positions[vertex].x < -0.7F) {
                tube.weights[vertex].clear();
            }
        }
        write_model(model_of(std::move(tube)), folder_ / "tube.glb");
    }

    Outcome run(std::vector<std::string> flags) const {
        flags.insert(flags.begin(),
                     {"render", folder_ / "tube.glb", "-o", output(), "--yaw", "0", "--pitch", "0"});
        return run_weightroom(flags);
    }

    Picture render(const std::vector<std::string>& flags) const {
        REQUIRE(run(flags).status == 0);
        return read_picture(output());
    }

    std::filesystem::path output() const { return folder_ / "tube.png"; }

private:
    TempDir folder_;
};

bool is_clay(Rgb colour) {
    return hue_of(colour) == 'c';
}

} // namespace

TEST_CASE("render draws the posed skin at the size asked for, with no display") {
    const TubePictures tube;
    const Picture rest = tube.render({"--size", "400x300"});
    CHECK(rest.size == PixelSize{400, 300});
    CHECK(is_clay(colour_at(rest, 0.1)));
    CHECK(is_clay(colour_at(rest, 0.9)));
    CHECK_FALSE(is_clay(colour_at(rest, 0.9, 0.25)));

    // Bent upward into an L, the tube's long part lies along the bottom and its short part up the right.
    const Picture bent = tube.render({"--size", "400x300", "--rotate", "upper.L:z:90"});
    CHECK(is_clay(colour_at(bent, 0.86, 0.25)));
    CHECK(is_clay(colour_at(bent, 0.4, 0.84)));
    CHECK_FALSE(is_clay(colour_at(bent, 0.4, 0.25)));
}

TEST_CASE("the weight view tells full weight, zero and no weight at all apart") {
    const TubePictures tube;
    const Picture safe = tube.render({"--weights", "lower.L"});
    const Rgb full = colour_at(safe, 0.9);
    CHECK(std::min(full.red, full.green) > 2 * full.blue);
    const Rgb zero = colour_at(safe, 0.4);
    CHECK(std::abs(zero.red - zero.blue) < 15);
    const Rgb none = colour_at(safe, 0.1);
    CHECK(std::min(none.red, none.blue) > 3 * none.green / 2);

    const Rgb blender = colour_at(tube.render({"--weights", "lower.L", "--ramp", "blender"}), 0.9);
    CHECK(blender.red > 3 * std::max(blender.green, blender.blue));
}

TEST_CASE("render draws a view by name, and a ghost only where the skin has left") {
    const TubePictures tube;
    const Picture regions = tube.render({"--view", "dominant", "--weights", "lower.L", "--size", "400x400"});
    const Rgb chosen = colour_at(regions, 0.9);
    CHECK(std::min({chosen.red, chosen.green, chosen.blue}) > 170);
    CHECK(hue_of(colour_at(regions, 0.68)) != hue_of(colour_at(regions, 0.5)));

    const Picture bent = tube.render({"--ghost", "--size", "400x300", "--rotate", "upper.L:z:90"});
    const auto row = [&](double across) { // The brightest blue on the way down.
        Rgb best;
        for (int step = 60; step < 95; ++step) {
            const Rgb here = colour_at(bent, across, step / 100.0);
            best = here.blue > best.blue ? here : best;
        }
        return best;
    };
    CHECK(row(0.85).blue > row(0.99).blue + 40);
    CHECK(row(0.85).blue > row(0.85).red);
    CHECK(is_clay(row(0.25)));
}

TEST_CASE("render refuses an unknown joint or an impossible size, and leaves no file") {
    const TubePictures tube;
    for (const std::vector<std::string>& flags : {std::vector<std::string>{"--weights", "lowr.L"},
                                                  {"--focus", "99"},
                                                  {"--view", "heat"},
                                                  {"--view", "weights"},
                                                  {"--size", "0x10"},
                                                  {"--zoom", "0"}}) {
        CHECK(tube.run(flags).status == 2);
        CHECK_FALSE(std::filesystem::exists(tube.output()));
    }
}

} // namespace weightroom::test
