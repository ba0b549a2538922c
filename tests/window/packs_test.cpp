// Installing, updating and removing a pack in the real window.

#include <doctest/doctest.h>

#include "exercises/dealing.h"
#include "exercises/pack_zip.h"
#include "tests/exercises/tube_pack.h"
#include "tests/window/driver.h"

namespace weightroom::test {

TEST_CASE("a dropped pack is installed, and an attempt at it outlasts updating it and removing it") {
    Driver window;
    const TubePack pack;
    std::filesystem::rename(pack.path() / "bend", pack.path() / "finger"); // As a built-in lesson is called.
    pack.change("pack.toml", "[\"bend\"]", "[\"finger\"]\n[marking]\npersonal_variants = true");
    const std::filesystem::path zip = pack.scratch / "tubes.zip";
    zip_pack(pack.path(), zip, true);
    const auto drop = [&](const std::filesystem::path& source, std::string_view news) {
        window.drop(source, news);
        window.click("message.close");
    };
    window.start({"--learner", "Ada"});
    drop(zip, "The pack is installed");
    window.picture("pack-installed");
    window.click("home.continue");
    const Pack read = read_pack(pack.path());
    CHECK(window.lesson().at("seed") == first_seed(read, *read.lessons[0], "", "Ada"));
    window.click("primary");
    REQUIRE(window.step() == "pose");

    pack.change("pack.toml", "\"1\"", "\"2\"");
    drop(pack.path(), "in place of version 1");
    window.click("home.packs");
    window.picture("packs");
    window.click("packs.remove.tubes");
    window.click("packs.confirm");
    window.click("message.close");
    window.click("tab.portfolio");
    window.picture("pack-removed");
    CHECK(window.shows("finger"));

    window.click("tab.course");
    CHECK_FALSE(window.shows("Bend a tube"));
    window.click("home.packs");
    window.click("packs.install");
    window.type(zip);
    window.key("Return");
    window.click("message.close");
    window.click("home.continue");
    CHECK(window.step() == "pose");
    CHECK(window.shows("Bend a tube"));
    CHECK(window.quit() == 0);
}

} // namespace weightroom::test
