#pragma once

#include <stdexcept>

namespace weightroom {

/// Something that the user supplied cannot be used. The text is shown as it is, so it names the file or
/// value, the cause, and what to do.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace weightroom
