#include "app/window/display.h"

#include <fmt/core.h>
#include <glad/gl.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>

#include "app/widgets/utf8.h"
#include "engine/error.h"
#include "engine/io/file.h"

namespace weightroom {
namespace {

constexpr PixelSize smallest_window{960, 560};
constexpr PixelSize usual_window{1280, 720};
constexpr PixelSize roomy_window{1520, 900};

std::string glfw_cause() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no cause was given";
}

PixelSize opening_size() {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) {
        return usual_window;
    }
    PixelSize area;
    float scale = 1;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &area.width, &area.height);
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    const auto fitted = [&](int pixels, int usual, int roomy) {
        const int room = static_cast<int>(static_cast<float>(pixels) / scale);
        return std::min(room, std::clamp(room * 7 / 8, usual, roomy));
    };
    return {fitted(area.width, usual_window.width, roomy_window.width),
            fitted(area.height, usual_window.height, roomy_window.height)};
}

InputQueue& queue_of(GLFWwindow* window) {
    return *static_cast<InputQueue*>(glfwGetWindowUserPointer(window));
}

Modifiers modifiers_of(int bits) {
    return {(bits & GLFW_MOD_SHIFT) != 0, (bits & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0,
            (bits & GLFW_MOD_ALT) != 0};
}

int modifier_bit(int key) {
    switch (key) {
        case GLFW_KEY_LEFT_SHIFT:
        case GLFW_KEY_RIGHT_SHIFT:
            return GLFW_MOD_SHIFT;
        case GLFW_KEY_LEFT_CONTROL:
        case GLFW_KEY_RIGHT_CONTROL:
            return GLFW_MOD_CONTROL;
        case GLFW_KEY_LEFT_ALT:
            return GLFW_MOD_ALT;
        default:
            return 0;
    }
}

std::optional<Key> key_of(int key, int scancode, bool ctrl) {
    constexpr std::array<std::pair<int, Key>, 14> named{{{GLFW_KEY_LEFT, Key::left},
                                                         {GLFW_KEY_RIGHT, Key::right},
                                                         {GLFW_KEY_UP, Key::up},
                                                         {GLFW_KEY_DOWN, Key::down},
                                                         // What a presenter's clicker sends.
                                                         {GLFW_KEY_PAGE_UP, Key::up},
                                                         {GLFW_KEY_PAGE_DOWN, Key::down},
                                                         {GLFW_KEY_HOME, Key::home},
                                                         {GLFW_KEY_END, Key::end},
                                                         {GLFW_KEY_BACKSPACE, Key::backspace},
                                                         {GLFW_KEY_DELETE, Key::erase},
                                                         {GLFW_KEY_ENTER, Key::enter},
                                                         {GLFW_KEY_KP_ENTER, Key::enter},
                                                         {GLFW_KEY_TAB, Key::tab},
                                                         {GLFW_KEY_ESCAPE, Key::escape}}};
    for (const auto& entry : named) {
        if (entry.first == key) {
            return entry.second;
        }
    }
    // Ctrl+Z is the key that is printed Z, wherever the layout puts it. A layout with no Latin letters uses
    // the American places.
    const char* printed = ctrl ? glfwGetKeyName(key, scancode) : nullptr;
    if (printed == nullptr) {
        return std::nullopt;
    }
    const char letter =
        printed[0] >= 'a' && printed[0] <= 'z' ? printed[0] : static_cast<char>(key - 'A' + 'a');
    const std::size_t index = std::string_view("aceoqvxyz").find(letter);
    if (index == std::string_view::npos) {
        return std::nullopt;
    }
    return static_cast<Key>(static_cast<std::size_t>(Key::a) + index);
}

void on_key(GLFWwindow* window, int key, int scancode, int action, int bits) {
    // X11 reports the modifiers as they were before this key.
    const Modifiers held =
        modifiers_of(action == GLFW_RELEASE ? bits & ~modifier_bit(key) : bits | modifier_bit(key));
    queue_of(window).push(held);
    if (const auto known = key_of(key, scancode, held.ctrl);
        known && action != GLFW_RELEASE && !(known == Key::tab && held.alt)) {
        queue_of(window).push(*known);
    }
}

void on_move(GLFWwindow* window, double x, double y) {
    int points = 0;
    int pixels = 0;
    glfwGetWindowSize(window, &points, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    const double density = points > 0 ? static_cast<double>(pixels) / points : 1;
    queue_of(window).push(event::Move{static_cast<float>(x * density), static_cast<float>(y * density)});
}

void on_button(GLFWwindow* window, int button, int action, int bits) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        queue_of(window).push(modifiers_of(bits));
        queue_of(window).push(event::Press{static_cast<MouseButton>(button), action == GLFW_PRESS});
    }
}

void on_crossing(GLFWwindow* window, int entered) {
    bool dragging = false;
    for (int button = 0; button <= GLFW_MOUSE_BUTTON_MIDDLE; ++button) {
        dragging = dragging || glfwGetMouseButton(window, button) == GLFW_PRESS;
    }
    if (entered == GLFW_FALSE && !dragging) {
        queue_of(window).push(pointer_away);
    }
}

} // namespace

Display::Display() {
    if (glfwInit() == GLFW_FALSE) {
        throw InputError(
            fmt::format("Cannot open the window: there is no display ({}). Run Weightroom on a "
                        "desktop, or see `weightroom --help` for the commands that need none.",
                        glfw_cause()));
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Weightroom"); // The desktop finds the icon by this.
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "weightroom");
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    const PixelSize wanted = opening_size();
    window_ = glfwCreateWindow(wanted.width, wanted.height, "Weightroom", nullptr, nullptr);
    if (window_ != nullptr) {
        glfwMakeContextCurrent(window_);
    }
    if (window_ == nullptr || gladLoadGL(glfwGetProcAddress) == 0) {
        const std::string cause = glfw_cause();
        glfwTerminate();
        throw InputError(
            fmt::format("Cannot open the window: this display has no OpenGL 3.3 ({}). Update the "
                        "graphics driver, or install libgl1-mesa-dri and set "
                        "LIBGL_ALWAYS_SOFTWARE=1 to draw without one.",
                        cause));
    }
    glfwSwapInterval(1);
    glfwSetWindowSizeLimits(window_, smallest_window.width, smallest_window.height, GLFW_DONT_CARE,
                            GLFW_DONT_CARE);
    cursors_ = {nullptr, glfwCreateStandardCursor(GLFW_HAND_CURSOR),
                glfwCreateStandardCursor(GLFW_IBEAM_CURSOR), glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR),
                glfwCreateStandardCursor(GLFW_CROSSHAIR_CURSOR)};
    listen();
}

Display::~Display() {
    glfwTerminate();
}

void Display::listen() {
    glfwSetWindowUserPointer(window_, &input_);
    glfwSetKeyCallback(window_, on_key);
    glfwSetCursorPosCallback(window_, on_move);
    glfwSetMouseButtonCallback(window_, on_button);
    glfwSetCursorEnterCallback(window_, on_crossing);
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned code_point) {
        queue_of(window).push(event::Text{utf8_of(code_point)});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
        queue_of(window).push(event::Wheel{static_cast<float>(x), static_cast<float>(y)});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** files) {
        // Only one model can be open, but a class is many hand-ins.
        for (int index = 0; index < count; ++index) {
            const std::string extension = lower_case_extension(files[index]);
            if (index == 0 || extension == ".weightroom" || extension == ".zip") {
                queue_of(window).push(event::Drop{files[index]});
            }
        }
    });
}

void Display::wait(std::optional<double> seconds) {
    if (!input_.empty() || (seconds && *seconds <= 0)) {
        glfwPollEvents();
    } else if (seconds) {
        glfwWaitEventsTimeout(*seconds);
    } else {
        glfwWaitEvents();
    }
}

void Display::wake() {
    glfwPostEmptyEvent();
}

bool Display::take_close_request() {
    const bool requested = glfwWindowShouldClose(window_) == GLFW_TRUE;
    glfwSetWindowShouldClose(window_, GLFW_FALSE);
    return requested;
}

PixelSize Display::size() const {
    PixelSize size;
    glfwGetFramebufferSize(window_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

float Display::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return scale;
}

void Display::show_cursor(Cursor cursor) {
    if (cursor != cursor_) {
        glfwSetCursor(window_, cursors_[static_cast<std::size_t>(cursor)]);
        cursor_ = cursor;
    }
}

void Display::begin_frame(Colour page) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(page.red, page.green, page.blue, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Display::end_frame() {
    glfwSwapBuffers(window_);
}

std::string Display::clipboard() const {
    const char* text = glfwGetClipboardString(window_);
    return text != nullptr ? text : "";
}

void Display::set_clipboard(const std::string& text) {
    glfwSetClipboardString(window_, text.c_str());
}

} // namespace weightroom
