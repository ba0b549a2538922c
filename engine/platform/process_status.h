#pragma once

// Only engine/platform includes this.

#include <fstream>
#include <string>
#include <string_view>

namespace weightroom {

/// One size from the status of a process, such as "VmData:". `process` is its number, or "self". 0 where the
/// system does not say.
inline std::size_t status_bytes(const std::string& process, std::string_view label) {
    std::ifstream status("/proc/" + process + "/status");
    std::size_t kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == label && status >> kilobytes) {
            break;
        }
    }
    return kilobytes * 1024;
}

} // namespace weightroom
