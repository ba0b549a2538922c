#pragma once

#include <string>

#include "engine/error.h"

namespace weightroom::test {

/// The text of the InputError that the work throws, or empty if it throws none.
template <typename Work>
std::string complaint(const Work& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace weightroom::test
