#include <doctest/doctest.h>

#include <algorithm>

#include "tests/fuzz/readers.h"
#include "tests/support/files.h"

namespace weightroom::test {

TEST_CASE("each reader takes its samples, so that a fuzzer starts beyond the first check") {
    for (const Reader& reader : all_readers()) {
        CAPTURE(reader.name);
        const std::vector<std::string> samples = reader.samples();
        CHECK_FALSE(samples.empty());
        for (const std::string& sample : samples) {
            CAPTURE(sample.substr(0, 60));
            CHECK(reader.read(sample));
        }
    }
}

TEST_CASE("every input that once broke a reader is now taken or refused in words") {
    const std::span<const Reader> known = all_readers();
    int tried = 0;
    for (const auto& folder :
         std::filesystem::directory_iterator(WEIGHTROOM_SOURCE_DIR "/tests/fuzz/found")) {
        const std::string name = folder.path().filename().string();
        const auto reader = std::ranges::find(known, std::string_view(name), &Reader::name);
        REQUIRE_MESSAGE((reader != known.end()), "No reader is called ", name);
        for (const auto& found : std::filesystem::directory_iterator(folder.path())) {
            CAPTURE(found.path());
            CHECK_NOTHROW(reader->read(read_text(found)));
            ++tried;
        }
    }
    CHECK(tried > 0);
}

} // namespace weightroom::test
