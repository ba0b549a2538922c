#pragma once

// What `weightroom bench` measures. Each time stands beside a baseline from the same run.

#include <filesystem>
#include <optional>
#include <string>

#include "engine/pose.h"
#include "engine/rig.h"
#include "engine/skin/skinning.h"
#include "engine/task.h"

namespace weightroom::bench {

enum class Part : std::uint8_t { skinning, threads, brush, frames, commands, growth, million, cuda };
inline constexpr std::array all_parts{Part::skinning, Part::threads, Part::brush,   Part::frames,
                                      Part::commands, Part::growth,  Part::million, Part::cuda};

inline std::string_view name_of(Part part) {
    constexpr std::array names{"skinning", "threads", "brush",   "frames",
                               "commands", "growth",  "million", "cuda"};
    return names[static_cast<std::size_t>(part)];
}

/// The character that is measured on.
struct Specimen {
    std::string name;
    std::optional<std::filesystem::path> file;
    Rig rig;   ///< Upright, welded and weighted.
    Pose pose; ///< Every joint bent some way.
};

// skinning.cpp

struct SkinningTime {
    std::string weights; ///< "character", "synthetic" or "scattered".
    std::size_t vertices = 0;
    SkinMethod method = SkinMethod::linear;
    std::size_t threads = 1;
    double seconds = 0;
    std::optional<double> baseline_seconds; ///< None on a processor that cannot run it.
    double memcpy_seconds = 0;
    double linear_seconds = 0; ///< Of our own linear kernel, on one thread.
};

/// On one thread: the character's weights, and four influences that follow one another as along a limb.
std::vector<SkinningTime> time_skinning(const Specimen& specimen);
/// Four joints at random for each vertex, so that no block shares any.
std::vector<SkinningTime> time_scattered_skinning();

// threads.cpp

struct ThreadTime {
    std::string work;
    std::size_t vertices = 0;
    std::size_t threads = 1;
    double seconds = 0;
    double alone_seconds = 0;
};

std::vector<ThreadTime> time_threads(const Specimen& specimen, Task& task);

// viewport.cpp. These need an OpenGL context.

struct DabTime {
    std::size_t vertices = 0;
    std::size_t touched = 0; ///< The median.
    double seconds = 0;
};

/// On the character as it is, then at 300,000 vertices.
std::vector<DabTime> time_dabs(const Specimen& specimen, Task& task);

struct FrameTime {
    std::size_t vertices = 0;
    double first_seconds = 0; ///< From reading the file to the first picture of it.
    double pose_seconds = 0;  ///< Skinning, shading and uploading a new pose.
    double draw_seconds = 0;  ///< Drawing it, as during a drag.
};

std::vector<FrameTime> time_frames(const Specimen& specimen, Task& task);

// programs.cpp. These run the program itself.

struct CommandTime {
    std::string command;
    std::size_t vertices = 0;
    double seconds = 0;
    std::optional<double> blender_seconds; ///< Its solve alone. None where there is no Blender.
};

/// Binds and the diagnosis, on the character and on it subdivided once.
std::vector<CommandTime> time_commands(const Specimen& specimen, Task& task);

struct Cost {
    std::size_t vertices = 0;
    double seconds = 0;
    std::size_t peak_bytes = 0;
};

struct Growth {
    std::string command;
    Cost small;
    Cost large;
};

/// Every command that takes a model, at that many vertices or the character's own, and at ten times as many.
std::vector<Growth> time_growth(const Specimen& specimen, std::size_t vertices, Task& task);

/// From starting the program until its window shows the character. None where there is no display.
std::optional<double> time_window(const Specimen& specimen, Task& task);

} // namespace weightroom::bench
