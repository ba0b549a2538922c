#include "tests/support/files.h"

#include <cstdlib>
#include <fstream>
#include <iterator>

namespace weightroom::test {

std::optional<std::filesystem::path> corpus_file(std::string_view relative) {
    const char* root = std::getenv("WEIGHTROOM_CORPUS");
    if (root == nullptr || *root == '\0') {
        return std::nullopt;
    }
    return std::filesystem::path(root) / relative;
}

bool no_corpus() {
    return !corpus_file("").has_value();
}

unsigned rounds(unsigned usual) {
    const char* times = std::getenv("WEIGHTROOM_THOROUGHNESS");
    return times != nullptr ? usual * static_cast<unsigned>(std::stoul(times)) : usual;
}

std::string read_text(const std::filesystem::path& file) {
    std::ifstream in(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), std::istreambuf_iterator<char>()};
}

void write_text(const std::filesystem::path& file, std::string_view text) {
    std::ofstream(file, std::ios::binary) << text;
}

} // namespace weightroom::test
