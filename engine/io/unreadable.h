#pragma once

#include <stdexcept>
#include <string_view>

namespace weightroom {

/// Why a file cannot be used and what to do, without its name, which `read_model` adds.
class Unreadable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// For a file that breaks its format's rules. `cause` is a clause: "node 3 is its own ancestor".
Unreadable damaged(std::string_view cause);

/// The advice for a model in a form that is not read.
inline constexpr std::string_view export_from_blender =
    "Open it in Blender and export it as glTF 2.0 (.glb).";

} // namespace weightroom
