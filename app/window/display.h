#pragma once

#include <optional>
#include <string>

#include "app/viewport/colours.h"
#include "app/viewport/picture.h"
#include "app/window/input.h"

struct GLFWwindow;
struct GLFWcursor;

namespace weightroom {

enum class Cursor : std::uint8_t { arrow, hand, text, sideways, cross };

/// The desktop window, its OpenGL context and its events. There is one at a time.
class Display {
public:
    /// Throws InputError when there is no display, or it has no OpenGL 3.3.
    Display();
    ~Display();
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;

    /// Gathers events, sleeping until one comes, `wake` is called or `seconds` pass. Nothing means no limit.
    void wait(std::optional<double> seconds);
    /// Ends a `wait`, from any thread.
    static void wake();
    InputQueue& input() { return input_; }
    /// Whether the window's close button has been pressed since the last call.
    bool take_close_request();

    PixelSize size() const;
    /// The desktop's scale: 2 on a display of twice the usual density.
    float scale() const;
    void show_cursor(Cursor cursor);
    /// Makes the window the target of drawing, and clears it.
    void begin_frame(Colour page);
    void end_frame();

    std::string clipboard() const;
    void set_clipboard(const std::string& text);

private:
    void listen();

    GLFWwindow* window_ = nullptr;
    std::array<GLFWcursor*, 5> cursors_{};
    Cursor cursor_ = Cursor::arrow;
    InputQueue input_;
};

} // namespace weightroom
