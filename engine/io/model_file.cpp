#include "engine/io/model_file.h"

#include <cstdint>

#include "engine/error.h"
#include "engine/io/confined.h"
#include "engine/io/file.h"
#include "engine/io/limits.h"
#include "engine/io/text_file.h"

namespace weightroom {

bool lies_within(const std::filesystem::path& folder, const std::filesystem::path& file) {
    const auto followed = [](const std::filesystem::path& path) {
        std::error_code unknown;
        return std::filesystem::weakly_canonical(
            std::filesystem::absolute(path.empty() ? "." : path, unknown), unknown);
    };
    const std::filesystem::path way = followed(file).lexically_relative(followed(folder));
    return !way.empty() && *way.begin() != "..";
}

bool ModelFolder::allows(const std::filesystem::path& file) const {
    return !confined || lies_within(path, file);
}

std::string read_within_limit(const std::filesystem::path& file) {
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(file, unknown);
    check_limit(unknown ? 0 : size, byte_limit);
    return read_file(file);
}

std::optional<std::string> from_utf16(std::string_view bytes) {
    const bool wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
                      (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0));
    try {
        return wide ? std::optional(decode_text(bytes, "")) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace weightroom
