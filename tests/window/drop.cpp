#include "tests/window/drop.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <memory>
#include <stdexcept>

#include "tests/window/child.h"

// Last, for its macros.
#include <X11/Xlib.h>

namespace weightroom::test {
namespace {

std::string uri_of(const std::filesystem::path& file) {
    std::string uri = "file://";
    for (const unsigned char byte : file.string()) {
        uri += std::isalnum(byte) != 0 || byte == '/' ? std::string(1, static_cast<char>(byte))
                                                      : fmt::format("%{:02X}", byte);
    }
    return uri + "\r\n";
}

Window shown_window(Display* display) {
    Window root = 0;
    Window parent = 0;
    Window* children = nullptr;
    unsigned count = 0;
    XQueryTree(display, XDefaultRootWindow(display), &root, &parent, &children, &count);
    const std::unique_ptr<Window, decltype(&XFree)> owned(children, XFree);
    for (unsigned index = 0; index < count; ++index) {
        XWindowAttributes attributes{};
        if (XGetWindowAttributes(display, children[index], &attributes) != 0 &&
            attributes.map_state == IsViewable) {
            return children[index];
        }
    }
    throw std::runtime_error("There is no window to drop a file on.");
}

} // namespace

void drop_file(const std::string& display_name, const std::filesystem::path& file) {
    const std::unique_ptr<Display, decltype(&XCloseDisplay)> connection(XOpenDisplay(display_name.c_str()),
                                                                        XCloseDisplay);
    Display* display = connection.get();
    if (display == nullptr) {
        throw std::runtime_error("The display " + display_name + " does not open.");
    }
    const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
    const Window target = shown_window(display);
    const Window source = XCreateSimpleWindow(display, XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    const auto tell = [&](const char* type, const std::array<long, 2>& data) {
        XEvent event{
            .xclient = {.type = ClientMessage, .window = target, .message_type = atom(type), .format = 32}};
        event.xclient.data.l[0] = static_cast<long>(source);
        std::copy(data.begin(), data.end(), &event.xclient.data.l[1]);
        XSendEvent(display, target, False, NoEventMask, &event);
    };
    constexpr long protocol_version = 5;
    tell("XdndEnter", {protocol_version << 24, static_cast<long>(atom("text/uri-list"))});
    tell("XdndDrop", {0, CurrentTime});

    XEvent event{};
    wait_until("the window to ask what was dropped",
               [&] { return XCheckTypedEvent(display, SelectionRequest, &event) != 0; });
    const XSelectionRequestEvent request = event.xselectionrequest;
    const std::string uri = uri_of(file);
    XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(uri.data()), static_cast<int>(uri.size()));
    event.xselection = {.type = SelectionNotify,
                        .requestor = request.requestor,
                        .selection = request.selection,
                        .target = request.target,
                        .property = request.property,
                        .time = request.time};
    XSendEvent(display, request.requestor, False, NoEventMask, &event);
    wait_until("the window to take the drop",
               [&] { return XCheckTypedEvent(display, ClientMessage, &event) != 0; });
}

} // namespace weightroom::test
