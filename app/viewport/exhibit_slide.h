#pragma once

#include "app/viewport/exhibit_scene.h"

namespace weightroom {

enum class SlideFormat : std::uint8_t {
    png, ///< One pose.
    gif, ///< The whole swing, for ever.
};

/// By the name's ending. Throws InputError when that is neither.
SlideFormat slide_format_of(const std::filesystem::path& file);

PixelSize usual_size(SlideFormat format);

/// In pixels. On a narrower one the labels cannot be read.
inline constexpr int narrowest_slide = 480;

struct SlideOrder {
    SlideFormat format = SlideFormat::png;
    PixelSize size;
    ExhibitView viewing;
};

/// The bytes of a file that shows both halves with their labels. It draws in an OpenGL context of its own, so
/// it needs a thread that has none. Throws InputError or Cancelled.
std::string slide_of(const StagedExhibit& staged, const SlideOrder& order, Task& task);

} // namespace weightroom
