#include "app/window/full_screen.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <span>

namespace weightroom {
namespace {

/// So a window that was dragged to the projector fills the projector. Null when there is no monitor.
GLFWmonitor* monitor_at(int x, int y) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, static_cast<std::size_t>(count))) {
        int left = 0;
        int top = 0;
        glfwGetMonitorPos(monitor, &left, &top);
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode != nullptr && x >= left && x < left + mode->width && y >= top && y < top + mode->height) {
            return monitor;
        }
    }
    return glfwGetPrimaryMonitor();
}

} // namespace

FullScreen::FullScreen() {
    GLFWwindow* window = glfwGetCurrentContext();
    glfwGetWindowPos(window, &left_, &top_);
    glfwGetWindowSize(window, &width_, &height_);
    GLFWmonitor* monitor = monitor_at(left_ + width_ / 2, top_ + height_ / 2);
    if (const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr) {
        // The picture stays on the projector while the teacher reads notes on another screen.
        glfwSetWindowAttrib(window, GLFW_AUTO_ICONIFY, GLFW_FALSE);
        glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
    glfwSetInputMode(window, GLFW_CURSOR, GLFW_CURSOR_HIDDEN);
}

FullScreen::~FullScreen() {
    GLFWwindow* window = glfwGetCurrentContext();
    glfwSetInputMode(window, GLFW_CURSOR, GLFW_CURSOR_NORMAL);
    glfwSetWindowMonitor(window, nullptr, left_, top_, width_, height_, GLFW_DONT_CARE);
}

bool is_full_screen() {
    return glfwGetWindowMonitor(glfwGetCurrentContext()) != nullptr;
}

} // namespace weightroom
