// The window with no mouse, in the light theme, and in careless hands.

#include <doctest/doctest.h>

#include <random>

#include "app/widgets/theme.h"
#include "progress/store.h"
#include "tests/window/booth.h"
#include "tests/window/learner.h"

namespace weightroom::test {
namespace {

void tab_to(Driver& window, const std::string& control, const std::string& key = "Tab") {
    for (int presses = 0; window.probe().at("focused") != control; ++presses) {
        REQUIRE_MESSAGE(presses < 80, "The keyboard does not reach ", control);
        window.key(key);
    }
}

/// As WCAG 2 defines it.
double contrast(ImU32 ink, ImU32 page) {
    const auto luminance = [](ImU32 colour) {
        const auto light = [&](unsigned shift) {
            const double value = ((colour >> shift) & 255U) / 255.0;
            return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * light(IM_COL32_R_SHIFT) + 0.7152 * light(IM_COL32_G_SHIFT) +
               0.0722 * light(IM_COL32_B_SHIFT);
    };
    return (std::max(luminance(ink), luminance(page)) + 0.05) /
           (std::min(luminance(ink), luminance(page)) + 0.05);
}

void act_at_random(Driver& window, std::mt19937& dice) {
    static const std::vector<std::string> keys{"Escape",      "Return", "Tab",    "shift+Tab", "space",
                                               "Left",        "Right",  "Down",   "ctrl+z",    "ctrl+shift+z",
                                               "ctrl+Return", "ctrl+a", "Delete", "b",         "s",
                                               "d",           "f",      "r",      "2",         "5"};
    std::vector<std::string> controls;
    for (const auto& [name, control] : window.probe().at("controls").items()) {
        // Browsing could leave the test's own folder.
        if (control.at("enabled") && !name.starts_with("chooser.") && !name.starts_with("file.")) {
            controls.push_back(name);
        }
    }
    const auto share = [&] { return static_cast<float>(5 + dice() % 90) / 100; };
    const auto kind = dice() % 10;
    if (window.has("chooser.cancel")) {
        window.click("chooser.cancel");
    } else if (kind < 2 || controls.empty()) {
        window.key(keys[dice() % keys.size()]);
    } else if (kind == 2 && window.has("viewport")) {
        const Box picture = window.box("viewport").at_middle(0.5F);
        window.drag(
            {picture.at(share(), share()), picture.at(share(), share()), picture.at(share(), share())});
    } else {
        std::string control = controls[dice() % controls.size()];
        // The bars are on every screen, and would otherwise end most visits at once.
        if (window.box(control).top < 46) {
            control = controls[dice() % controls.size()];
        }
        window.click(window.box(control).at(share()));
    }
}

} // namespace

TEST_CASE("in both themes, every ink stands out from every surface that it is used on") {
    for (const Theme theme : all_themes) {
        CAPTURE(name_of(theme));
        const Palette& palette = palette_of(theme);
        for (const ImU32 surface : {palette.panel, palette.bar, palette.card, palette.control}) {
            for (const ImU32 ink : {palette.text, palette.prose, palette.muted, palette.accent_hovered,
                                    palette.good, palette.warning}) {
                CHECK(contrast(ink, surface) >= 4.5);
            }
        }
        CHECK(contrast(palette.on_accent, palette.accent) >= 4.5);
    }
}

TEST_CASE("cards, sliders, menus and dialogs all work from the keyboard") {
    Driver window;
    window.start();
    tab_to(window, "open.shoulder");
    window.picture("keyboard-1-card");
    window.key("Return");
    window.wait_for("the lesson", [&] { return !window.lesson().is_null(); });
    window.key("Tab");
    CHECK(window.probe().at("focused") == "page.steps");
    window.key("ctrl+Tab");
    CHECK(window.probe().at("focused") == "step.bind");
    tab_to(window, "page.cheatsheet", "shift+Tab");
    window.key("Return");
    REQUIRE(window.shows("A request for the agent"));
    window.key("End");
    CHECK_FALSE(window.shows("A request for the agent"));
    window.key("Return");
    tab_to(window, "primary");
    window.key("space");
    REQUIRE(window.step() == "pose");

    tab_to(window, "movement");
    window.key("Right");
    window.key("Right");
    CHECK(stored_attempt(window, "shoulder").bench().pose() == window.pose());
    CHECK_FALSE(window.pose().turned().empty());

    tab_to(window, "learner", "shift+Tab");
    window.key("Return");
    tab_to(window, "learner.track.programmer", "Down");
    window.picture("keyboard-2-menu");
    window.key("Return");
    CHECK(progress::Store(window.store()).settings("Learner").at("track") == "programmer");
    CHECK(window.probe().at("focused") == "learner");

    for (const char* next : {"keys", "settings"}) {
        window.key("Tab");
        CHECK(window.probe().at("focused") == next);
    }
    window.key("Return");
    tab_to(window, "theme.Light");
    window.key("Return");
    window.key("Escape");
    window.picture("light-lesson");
    CHECK(colour_at(read_picture(WEIGHTROOM_BUILD_DIR "/window-pictures/light-lesson.png"), 0.5, 0.99).red >
          200);
    window.key("Escape");
    CHECK(window.probe().at("focused") == "");
    CHECK(progress::Store(window.store()).settings("Learner").at("theme") == "light");
}

TEST_CASE("at the largest text, the step with most to say still shows its main button") {
    Driver window;
    progress::Store(window.store()).set_settings("Learner", {{"text_percent", "135"}});
    window.start({"--lesson", "shoulder"});
    window.click("primary");
    window.click("movement", 0.995F);
    window.click("screenshot");
    Learner learner(window);
    const action::Spot fault = learner.fault();
    learner.point_at(fault.at);
    window.click("choice." + std::string(name_of(fault.kind)));
    REQUIRE(window.step() == "fix");
    window.key("Home");
    window.picture("largest-text-fix");
    CHECK(window.has("primary"));
}

TEST_CASE("a random walk of clicks, drags and keys leaves the window running and the store sound") {
    const std::vector<std::vector<std::string>> starts{{"builtin:tube"},
                                                       {"--lesson", "finger"},
                                                       {"builtin:sparse"},
                                                       {"--lesson", "ik-and-constraints"},
                                                       {},
                                                       {"--lesson", "what-is-a-weight"}};
    for (unsigned seed = 0; seed < rounds(2); ++seed) {
        CAPTURE(seed);
        Driver window;
        window.start(starts[seed % starts.size()]);
        window.stop_waiting_for_rest(); // A clip may be left playing.
        std::mt19937 dice(seed);
        for (int step = 0; step < 150; ++step) {
            CAPTURE(step);
            act_at_random(window, dice);
            REQUIRE_FALSE(window.shows("Not saved"));
        }
        window.program().kill();
        CHECK_NOTHROW(progress::Store(window.store()).check_health());
    }
}

} // namespace weightroom::test
