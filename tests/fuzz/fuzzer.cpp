// libFuzzer's way in. WEIGHTROOM_READER names the reader, and the last argument is the folder of its inputs.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "tests/fuzz/readers.h"

namespace {

const weightroom::test::Reader& chosen_reader() {
    const char* name = std::getenv("WEIGHTROOM_READER");
    for (const weightroom::test::Reader& reader : weightroom::test::all_readers()) {
        if (name != nullptr && reader.name == name) {
            return reader;
        }
    }
    std::fputs("WEIGHTROOM_READER names no reader. See scripts/fuzz.\n", stderr);
    std::exit(2);
}

} // namespace

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer declares it so.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    int number = 0;
    for (const std::string& sample : chosen_reader().samples()) {
        std::ofstream(std::string((*arguments)[*count - 1]) + "/sample-" + std::to_string(++number),
                      std::ios::binary)
            << sample;
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen_reader().read({reinterpret_cast<const char*>(data), size});
    return 0;
}
