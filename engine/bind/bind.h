#pragma once

#include <array>
#include <string_view>

#include "engine/skeleton.h"
#include "engine/surface.h"
#include "engine/task.h"

namespace weightroom {

struct Body;

enum class BindMethod : std::uint8_t { automatic, heat, envelope };
inline constexpr std::array all_bind_methods{BindMethod::automatic, BindMethod::heat, BindMethod::envelope};

/// "auto", "heat" or "envelope".
std::string_view name_of(BindMethod method);

/// New weights, one row for each vertex, from the shape and the deforming joints alone. Rows sum to 1 and are
/// not limited; only `envelope` leaves any empty. Throws InputError when no joint deforms.
Weights bind_skin(const Surface& surface, const Skeleton& skeleton, BindMethod method, Task& task);

/// The same, sooner, where the body is already known.
Weights bind_skin(const Body& body, BindMethod method, Task& task);

} // namespace weightroom
