#include "app/viewport/headless.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>

#include <array>
#include <vector>

#include "engine/error.h"

namespace weightroom {
namespace {

/// Mesa's display that needs no window system, then each device's own, which is how other drivers offer one.
std::vector<EGLDisplay> displays_to_try() {
    std::vector displays{eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)};
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (query != nullptr && query(devices.size(), devices.data(), &count) == EGL_TRUE) {
        for (std::size_t device = 0; device < static_cast<std::size_t>(count); ++device) {
            displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[device], nullptr));
        }
    }
    return displays;
}

} // namespace

HeadlessContext::HeadlessContext() {
    for (EGLDisplay display : displays_to_try()) {
        if (start_on(display)) {
            return;
        }
    }
    throw InputError(
        "Cannot draw pictures: EGL offers no OpenGL 3.3 on this machine. Install the packages "
        "libegl-mesa0 and libgl1-mesa-dri, which need no graphics card.");
}

bool HeadlessContext::start_on(void* display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        return false;
    }
    const std::array<EGLint, 7> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                       3,
                                       EGL_CONTEXT_MINOR_VERSION,
                                       3,
                                       EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                       EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                       EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted.data());
    if (context == EGL_NO_CONTEXT ||
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE ||
        gladLoadGL(eglGetProcAddress) == 0) {
        eglTerminate(display);
        return false;
    }
    display_ = display;
    context_ = context;
    return true;
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

std::string HeadlessContext::description() const {
    const auto text = [](GLenum name) {
        return std::string(reinterpret_cast<const char*>(glGetString(name)));
    };
    return text(GL_VERSION) + ", " + text(GL_RENDERER);
}

} // namespace weightroom
