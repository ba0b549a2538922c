#include "app/window/input.h"

#include <doctest/doctest.h>

#include "app/viewport/navigation.h"

using namespace weightroom;

TEST_CASE("a click that falls between two frames is seen where it happened, down and then up") {
    InputQueue queue;
    for (const Event& next :
         std::vector<Event>{event::Move{1, 1}, event::Move{5, 6}, event::Press{MouseButton::left, true},
                            event::Press{MouseButton::left, false}, event::Move{90, 90}}) {
        queue.push(next);
    }
    CHECK(queue.next_frame().path.size() == 2);
    const FrameInput down = queue.next_frame();
    CHECK(down.buttons[0]);
    CHECK(down.pointer.x == 5);
    const FrameInput up = queue.next_frame();
    CHECK_FALSE(up.buttons[0]);
    CHECK(up.pointer.x == 5);
    CHECK(queue.next_frame().pointer.x == 90);
    CHECK(queue.empty());
}

TEST_CASE("a quick chord keeps its modifier, and text keeps its order with keys") {
    InputQueue queue;
    for (const Event& next :
         std::vector<Event>{event::Text{"a"}, Modifiers{.shift = true}, event::Text{"B"},
                            Modifiers{.ctrl = true}, Key::z, Modifiers{}, event::Text{"c"}}) {
        queue.push(next);
    }
    CHECK(queue.next_frame().text == "aB");
    const FrameInput chord = queue.next_frame();
    CHECK(chord.key == Key::z);
    CHECK(chord.held.ctrl);
    const FrameInput last = queue.next_frame();
    CHECK(last.text == "c");
    CHECK_FALSE(last.held.ctrl);
}

TEST_CASE("dabs fall at the same places whether a path comes whole or in scraps") {
    const std::vector<Pixel> whole = EvenSteps({0, 0}, 7).advance({60, 80});
    EvenSteps steps({0, 0}, 7);
    std::vector<Pixel> scraps;
    for (const float share : {0.01F, 0.01F, 0.02F, 0.3F, 0.31F, 0.9F, 1.0F}) {
        for (const Pixel pixel : steps.advance({60 * share, 80 * share})) {
            scraps.push_back(pixel);
        }
    }
    REQUIRE(whole.size() == 14); // The path is 100 long.
    REQUIRE(scraps.size() == 14);
    for (std::size_t dab = 0; dab < whole.size(); ++dab) {
        CHECK(whole[dab].x == doctest::Approx(0.6 * 7 * (dab + 1)));
        CHECK(scraps[dab].x == doctest::Approx(0.6 * 7 * (dab + 1)));
    }
}

TEST_CASE("zooming keeps what is under the pointer still, and panning follows the pointer") {
    const Camera camera{{1, 2, 3}, 40, 20, 5};
    const ViewPoint pointer{0.6F, -0.3F};
    const Ray ray = ray_through(camera, pointer, 1.5F);
    const Vec3 anchor = ray.origin + ray.direction * (5 / -dot(ray.direction, camera_frame(camera).z));
    const Camera nearer = zoomed(camera, 3, ray, 2);
    CHECK(nearer.distance < 4);
    CHECK(project(nearer, anchor, 1.5F)->x == doctest::Approx(0.6).epsilon(1e-3));
    CHECK(project(nearer, anchor, 1.5F)->y == doctest::Approx(-0.3).epsilon(1e-3));

    const ViewPoint slid = project(panned(camera, 0.25F, 0.1F), camera.target, 1).value();
    CHECK(slid.x == doctest::Approx(0.5));
    CHECK(slid.y == doctest::Approx(-0.2));
}
