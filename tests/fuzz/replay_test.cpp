#include <doctest/doctest.h>

#include "tests/fuzz/readers.h"
#include "tests/support/files.h"

namespace weightroom::test {

TEST_CASE("each reader takes its samples, so that a fuzzer starts beyond the first check") {
    for (const Reader& reader : all_readers()) {
        for (const std::string& sample : reader.samples()) {
            CAPTURE(reader.name);
            CAPTURE(sample.substr(0, 60));
            CHECK(reader.read(sample));
        }
    }
}

TEST_CASE("every input that once broke a reader is now taken or refused in words") {
    for (const Reader& reader : all_readers()) {
        std::error_code none_yet;
        for (const auto& found : std::filesystem::directory_iterator(
                 std::filesystem::path(WEIGHTROOM_SOURCE_DIR "/tests/fuzz/found") / reader.name, none_yet)) {
            CAPTURE(found.path());
            CHECK_NOTHROW(reader.read(read_text(found)));
        }
    }
}

} // namespace weightroom::test
