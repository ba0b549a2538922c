#pragma once

#include <string>

namespace weightroom {

/// An OpenGL 3.3 context that needs no display. It is current on the calling thread for as long as it lives.
class HeadlessContext {
public:
    /// Throws InputError, naming what to install, when the machine has none to give.
    HeadlessContext();
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

    /// The driver's version and renderer: "4.5 (Core Profile) Mesa 22.3.6, llvmpipe".
    std::string description() const;

private:
    bool start_on(void* display);

    void* display_ = nullptr;
    void* context_ = nullptr;
};

} // namespace weightroom
