#include "tests/support/files.h"

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace weightroom::test {

TempDir::TempDir() {
    std::string pattern = (std::filesystem::temp_directory_path() / "weightroom-test-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("cannot make a temporary folder");
    }
    path_ = pattern;
}

TempDir::~TempDir() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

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

std::string read_text(const std::filesystem::path& file) {
    std::ifstream in(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), std::istreambuf_iterator<char>()};
}

void write_text(const std::filesystem::path& file, std::string_view text) {
    std::ofstream(file, std::ios::binary) << text;
}

} // namespace weightroom::test
