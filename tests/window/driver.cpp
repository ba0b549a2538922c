#include "tests/window/driver.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "progress/store.h"
#include "tests/window/drop.h"
#include "tests/window/keyboard.h"

namespace weightroom::test {
namespace {

namespace fs = std::filesystem;

std::string number_of(Mouse button) {
    return std::to_string(static_cast<int>(button));
}

/// The server writes its display's number on a line of its own, once it is listening.
std::optional<std::string> display_in(const std::string& log) {
    for (std::size_t start = 0, end = 0; (end = log.find('\n', start)) != std::string::npos;
         start = end + 1) {
        if (end > start && log.find_first_not_of("0123456789", start) == end) {
            return ":" + log.substr(start, end - start);
        }
    }
    return std::nullopt;
}

Camera camera_in(const nlohmann::json& screen) {
    const std::array<float, 6> numbers = screen.at("camera");
    return {{numbers[0], numbers[1], numbers[2]}, numbers[3], numbers[4], numbers[5]};
}

} // namespace

Place Box::at(float across, float down) const {
    return {static_cast<int>(std::lround(left + across * width)),
            static_cast<int>(std::lround(top + down * height))};
}

Driver::Driver(fs::path store) : store_(std::move(store)) {
    const fs::path log = folder_ / "server.log";
    write_text(log, "");
    // -r stops keys repeating, which they would if xdotool were held up between a press and its release.
    server_.emplace(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24",
                                             "-nolisten", "tcp", "-noreset", "-r"},
                    std::map<std::string, std::string>{}, log);
    wait_until("Xvfb to start", [&] {
        if (server_->status()) {
            throw std::runtime_error("Xvfb did not start. Is the package xvfb installed? " + read_text(log));
        }
        display_ = display_in(read_text(log)).value_or("");
        return !display_.empty();
    });
}

void Driver::start(const std::vector<std::string>& arguments) {
    const bool first = arguments.empty() && progress::Store(store()).learners().empty();
    launch(first ? std::vector<std::string>{"--learner", "Learner"} : arguments);
}

void Driver::launch(const std::vector<std::string>& arguments) {
    std::vector<std::string> command{fs::path(WEIGHTROOM_BUILD_DIR) / "weightroom", "--db", store(),
                                     "--probe", folder_ / "probe.json"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    fs::remove(folder_ / "probe.json");
    strokes_ = 0;
    pointer_.reset();
    run({"xdotool", "mousemove", "2", "2"});
    program_.emplace(command,
                     std::map<std::string, std::string>{{"DISPLAY", display_},
                                                        {"LC_ALL", "C.UTF-8"},
                                                        {"HOME", folder_.path()},
                                                        {"XDG_DATA_HOME", folder_ / ".local/share"},
                                                        {"XDG_CONFIG_HOME", folder_ / ".config"}},
                     folder_ / "program.log");
    settle();
}

int Driver::quit() {
    run({"xdotool", "key", "ctrl+q"});
    return program_->wait();
}

void Driver::crash() {
    wait_until("the window to sleep", [&] { return read_probe() && probe_.at("asleep"); });
    program_->kill();
}

void Driver::run(const std::vector<std::string>& command) {
    if (Child(command, {{"DISPLAY", display_}}).wait() != 0) {
        throw std::runtime_error(command.front() + " failed. Is it installed?");
    }
}

bool Driver::read_probe() {
    if (const auto status = program_->status()) {
        throw std::runtime_error("The window ended with status " + std::to_string(*status) + ": " +
                                 read_text(folder_ / "program.log"));
    }
    if (!fs::exists(folder_ / "probe.json")) {
        return false;
    }
    probe_ = nlohmann::json::parse(read_text(folder_ / "probe.json"));
    return true;
}

void Driver::settle() {
    wait_until("the window to catch up", [&] {
        return read_probe() && (probe_.at("idle") || !waits_for_rest_) && probe_.at("strokes") >= strokes_ &&
               (!pointer_ || pointer_ == Place{probe_.at("pointer").at(0), probe_.at("pointer").at(1)});
    });
    for (const auto& [name, control] : probe_.at("controls").items()) {
        if (control.at("enabled") && !control.at("explained") && unexplained_.insert(name).second) {
            FAIL_CHECK("The control ", name, " has no tooltip.");
        }
    }
}

Camera Driver::camera() const {
    return camera_in(screen());
}

Place Driver::place_of(Vec3 point) const {
    const nlohmann::json& tab = probe_.at("tab");
    const nlohmann::json& work = tab.contains("screen") ? tab : sandbox().is_null() ? lesson() : sandbox();
    const Camera seen_by = camera_in(work.at("screen"));
    const Box picture = box("viewport");
    const ViewPoint at = project(seen_by, point, picture.width / picture.height).value();
    return picture.at((1 + at.x) / 2, (1 - at.y) / 2);
}

Pose Driver::pose() const {
    Pose pose;
    for (const auto& turned : lesson().at("pose")) {
        for (const Axis axis : all_axes) {
            pose.set(turned.at(0), axis, turned.at(1).at(static_cast<std::size_t>(axis)));
        }
    }
    return pose;
}

bool Driver::enabled(const std::string& control) const {
    return has(control) && probe_.at("controls").at(control).at("enabled");
}

Box Driver::box(const std::string& control) const {
    if (!has(control)) {
        throw std::runtime_error("The control " + control +
                                 " is not in view. On screen: " + probe_.at("texts").dump());
    }
    const std::array<float, 4> rect = probe_.at("controls").at(control).at("rect");
    return {rect[0], rect[1], rect[2], rect[3]};
}

bool Driver::shows(std::string_view text) const {
    const std::vector<std::string> texts = probe_.at("texts");
    return std::ranges::any_of(
        texts, [&](const std::string& shown) { return shown.find(text) != std::string::npos; });
}

void Driver::wait_to_show(std::string_view text) {
    wait_for("the text " + std::string(text), [&] { return shows(text); });
}

void Driver::wait_for(const std::string& what, const std::function<bool()>& condition) {
    wait_until(what, [&] { return read_probe() && condition(); });
    settle();
}

void Driver::move(Place place) {
    run({"xdotool", "mousemove", std::to_string(place.x), std::to_string(place.y)});
    pointer_ = place;
    settle();
}

void Driver::click(Place place, Mouse button) {
    run({"xdotool", "mousemove", std::to_string(place.x), std::to_string(place.y), "click",
         number_of(button)});
    pointer_ = place;
    strokes_ += button >= Mouse::wheel_up ? 1 : 2;
    settle();
}

void Driver::click(const std::string& control, float across) {
    // An answer that comes up under a still pointer ignores a quick click, as the second of a double.
    const Place place = box(control).at(control.starts_with("option.") ? across / 2 : across);
    if (!enabled(control)) {
        throw std::runtime_error("The control " + control + " is disabled.");
    }
    click(place);
}

void Driver::choose(const std::string& menu, const std::string& option) {
    click(menu);
    if (!has("option." + option)) {
        type(option);
    }
    click("option." + option);
}

void Driver::click_and_interrupt(const std::string& control, const std::string& interruption) {
    const Place place = box(control).at(0.5F);
    run({"xdotool", "mousemove", std::to_string(place.x), std::to_string(place.y), "click", "1"});
    strokes_ += 2;
    wait_until("the control " + interruption, [&] { return read_probe() && enabled(interruption); });
    click(interruption);
}

void Driver::drag(const std::vector<Place>& path, Mouse button, const std::string& held) {
    std::vector<std::string> command{"xdotool"};
    if (!held.empty()) {
        command.insert(command.end(), {"keydown", held});
    }
    for (const Place& place : path) {
        command.insert(command.end(), {"mousemove", std::to_string(place.x), std::to_string(place.y)});
        if (&place == &path.front()) {
            command.insert(command.end(), {"mousedown", number_of(button)});
        }
    }
    command.insert(command.end(), {"mouseup", number_of(button)});
    if (!held.empty()) {
        command.insert(command.end(), {"keyup", held});
    }
    run(command);
    pointer_ = path.back();
    strokes_ += 2;
    settle();
}

void Driver::hold_button(bool down) {
    run({"xdotool", down ? "mousedown" : "mouseup", number_of(Mouse::left)});
    ++strokes_;
    settle();
}

void Driver::key(const std::string& chord) {
    run({"xdotool", "key", chord});
    ++strokes_;
    settle();
}

void Driver::type(const std::string& text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
        run({"xdotool", "type", "--delay", "2", "--", text});
        strokes_ += text.size();
    } else {
        std::vector<std::string> command = keys_for(display_, text);
        strokes_ += command.size();
        command.insert(command.begin(), {"xdotool", "key", "--delay", "2"});
        run(command);
    }
    settle();
}

void Driver::drop(const fs::path& file, std::string_view shown) {
    drop_file(display_, file);
    wait_to_show(shown);
}

void Driver::picture(const std::string& name) {
    const fs::path folder = WEIGHTROOM_BUILD_DIR "/window-pictures";
    fs::create_directories(folder);
    run({"import", "-window", "root", "-quality", "30", folder / (name + ".png")});
}

} // namespace weightroom::test
