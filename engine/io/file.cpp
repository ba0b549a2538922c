#include "engine/io/file.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "engine/error.h"
#include "engine/lower_case.h"
#include "engine/platform/disk.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

[[noreturn]] void refuse_write(const fs::path& file, std::string_view cause) {
    throw InputError(fmt::format("{}: cannot be written: {}. Name a file in a folder that you can write to.",
                                 file.string(), cause));
}

} // namespace

std::string read_file(const fs::path& file) {
    const auto refusal = [&](std::string_view text) {
        return InputError(fmt::format("{}: {}", file.string(), text));
    };
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found) {
        throw refusal("there is no such file. Check its name and its folder.");
    }
    if (fs::is_directory(status)) {
        throw refusal("this is a folder, not a file. Name a file inside it.");
    }
    if (!error && !fs::is_regular_file(status)) {
        throw refusal("this is a device or a pipe, not a file. Save its content as a file first.");
    }
    std::ifstream in(file, std::ios::binary);
    const std::uintmax_t size = fs::file_size(file, error);
    std::string bytes(in && !error ? size : 0, '\0');
    if (error || !in.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
        throw refusal(fmt::format("cannot be read: {}. Check its permissions.",
                                  (error ? error : last_error()).message()));
    }
    return bytes;
}

void replace_file(const fs::path& file, std::string_view bytes) {
    // Renaming onto a link would replace the link, and leave the file behind it stale.
    std::error_code missing;
    const fs::path existing = fs::canonical(file, missing);
    const fs::path target = missing ? file : existing;
    const fs::file_status before = fs::status(target, missing);
    if (fs::exists(before) && !fs::is_regular_file(before)) {
        refuse_write(file, fs::is_directory(before) ? "it is a folder" : "it is a device or a pipe");
    }
    try {
        DraftFile(target, bytes).finish();
    } catch (const std::system_error& error) {
        refuse_write(file, error.code() == std::errc::no_such_file_or_directory ? "its folder does not exist"
                                                                                : error.code().message());
    }
}

std::string lower_case_extension(const fs::path& file) {
    return lower_case(file.extension().string());
}

} // namespace weightroom
