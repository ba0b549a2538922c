#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace weightroom::test {

/// A fresh folder that is removed with this object.
class TempDir {
public:
    TempDir();
    ~TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

/// A file in the folder of real models that WEIGHTROOM_CORPUS names. Nothing when the variable is unset.
std::optional<std::filesystem::path> corpus_file(std::string_view relative);

/// For `TEST_CASE("..." * doctest::skip(no_corpus()))`.
bool no_corpus();

std::string read_text(const std::filesystem::path& file);
void write_text(const std::filesystem::path& file, std::string_view text);

} // namespace weightroom::test
