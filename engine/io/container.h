#pragma once

// The outermost layer of a model file: what kind of file it is, and GLB's chunks.

#include <stdexcept>
#include <string>
#include <string_view>

namespace weightroom {

/// Why a file cannot be used and what to do, without its name, which `read_model` adds.
class Unreadable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// For a file that breaks glTF's rules. `cause` is a clause: "node 3 is its own ancestor".
Unreadable damaged(std::string_view cause);

/// Views into a file's bytes.
struct Container {
    std::string_view json;
    std::string_view binary; ///< Empty unless the file is a GLB.
};

/// Throws Unreadable for anything but JSON or a whole GLB, and says what the bytes look like instead.
Container open_container(std::string_view bytes);

std::string glb_bytes(const Container& container);

} // namespace weightroom
