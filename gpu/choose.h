#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "engine/skin/backend.h"

namespace weightroom {

namespace gpu {
class Device;
}

enum class BackendChoice : std::uint8_t { automatic, cpu, cuda };
inline constexpr std::array all_backend_choices{BackendChoice::automatic, BackendChoice::cpu,
                                                BackendChoice::cuda};

/// "auto", "cpu" or "cuda".
std::string_view name_of(BackendChoice choice);

/// Always gives a working back end. Unless the choice is `cpu`, it tries CUDA on a small mesh and compares
/// with the CPU. Sweeps and smoothing that are too small to repay the transfers stay on the CPU. On a
/// mismatch or any CUDA error, then or later, it carries on with the CPU: `name` follows, and `notice` says
/// why. Under `automatic`, having no GPU at all gives no notice.
std::unique_ptr<Backend> choose_backend(BackendChoice choice);

/// The same, on a device other than the first GPU.
std::unique_ptr<Backend> choose_backend(BackendChoice choice,
                                        const std::function<std::unique_ptr<gpu::Device>()>& open_device);

} // namespace weightroom
