#pragma once

// Each reader of users' files, as a function of bytes. It returns whether it took the bytes or refused them
// in words. Anything else that happens is a fault.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weightroom::test {

struct Reader {
    std::string_view name;
    bool (*read)(std::string_view bytes);
    /// Sound inputs, for a fuzzer to start from.
    std::vector<std::string> (*samples)();
};

std::span<const Reader> all_readers();

} // namespace weightroom::test
