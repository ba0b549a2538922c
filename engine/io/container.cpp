#include "engine/io/container.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/error.h"
#include "engine/io/confined.h"
#include "engine/io/file.h"
#include "engine/io/import/statements.h"
#include "engine/io/limits.h"
#include "engine/io/text_file.h"

namespace weightroom {
namespace {

using namespace std::string_view_literals;

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they are");

constexpr std::size_t header_size = 12;
constexpr std::size_t chunk_header_size = 8;
constexpr std::string_view json_chunk = "JSON";
constexpr std::string_view binary_chunk = "BIN\0"sv;

struct Signature {
    std::string_view start;
    std::string_view kind;
    std::string_view advice;
};

constexpr std::string_view export_it = "Open it in Blender and export it as glTF 2.0 (.glb).";
constexpr std::string_view choose_model = "Choose a .glb, .gltf, .vrm, .fbx or .obj file.";
constexpr std::string_view unpack_it = "Unpack it, and open the model inside.";
constexpr std::string_view fetch_it = "The download saved a page in place of the model: download it again.";
constexpr std::array signatures{
    Signature{"BLENDER", "a Blender file", export_it},
    Signature{"ply", "a PLY file", export_it},
    Signature{"solid ", "an STL file", export_it},
    Signature{"#usda", "a USD file", export_it},
    Signature{"PXR-USDC", "a USD file", export_it},
    Signature{"HIERARCHY", "a BVH motion file, which has no skin", choose_model},
    Signature{"\x89PNG", "a PNG picture", choose_model},
    Signature{"\xFF\xD8\xFF", "a JPEG picture", choose_model},
    Signature{"%PDF", "a PDF document", choose_model},
    Signature{"PK\x03\x04", "a zip archive", unpack_it},
    Signature{"\x1F\x8B", "a gzip archive", unpack_it},
    Signature{"version https://git-lfs", "a Git LFS pointer",
              "Run \"git lfs pull\" to fetch the model itself."},
    Signature{"<!DOCTYPE html", "a web page", fetch_it},
    Signature{"<!doctype html", "a web page", fetch_it},
    Signature{"<html", "a web page", fetch_it},
    Signature{"<?xml", "an XML file, perhaps COLLADA", export_it},
};

std::string_view without_leading_blanks(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

/// OBJ has no signature, but its first vertex follows at most some comments and names.
bool has_obj_vertex(std::string_view opening) {
    for (Statements statement(opening); statement.next();) {
        if (statement.keyword() == "v" && !statement.words().empty()) {
            return true;
        }
    }
    return false;
}

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

void append_word(std::string& bytes, std::size_t value) {
    const auto word = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
    bytes.append(word.data(), word.size());
}

Container open_glb(std::string_view bytes) {
    constexpr std::string_view again = "Copy or download it again.";
    if (bytes.size() < header_size) {
        throw Unreadable(fmt::format("the file is cut off inside its header. {}", again));
    }
    if (word_at(bytes, 4) != 2) {
        throw Unreadable(fmt::format("this is GLB version {}, and only version 2 is read. {}",
                                     word_at(bytes, 4), export_it));
    }
    const std::size_t size = word_at(bytes, 8);
    if (size > bytes.size()) {
        throw Unreadable(
            fmt::format("the file is cut off: it has {} of its {} bytes. {}", bytes.size(), size, again));
    }
    Container container;
    for (std::size_t at = header_size; at + chunk_header_size <= size;) {
        const std::size_t length = word_at(bytes, at);
        const std::string_view kind = bytes.substr(at + 4, 4);
        at += chunk_header_size;
        if (length > size - at) {
            throw damaged("one of its chunks runs past the end of the file");
        }
        if (kind == json_chunk && container.json.empty()) {
            container.json = bytes.substr(at, length);
        } else if (kind == binary_chunk && container.binary.empty()) {
            container.binary = bytes.substr(at, length);
        }
        at += length;
    }
    if (container.json.empty()) {
        throw damaged("it has no JSON chunk");
    }
    return container;
}

void append_chunk(std::string& bytes, std::string_view kind, std::string_view content, char filler) {
    const std::size_t padding = (4 - content.size() % 4) % 4;
    append_word(bytes, content.size() + padding);
    bytes.append(kind).append(content).append(padding, filler);
}

} // namespace

Unreadable damaged(std::string_view cause) {
    return Unreadable(
        fmt::format("the file is damaged: {}. Export it again from the program that made it.", cause));
}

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

Format format_of(std::string_view bytes) {
    if (bytes.empty()) {
        throw Unreadable("the file is empty. Export or download it again.");
    }
    constexpr std::size_t opening_size = 65536;
    const std::string_view opening = without_leading_blanks(bytes).substr(0, opening_size);
    if ("glTF"sv.starts_with(bytes.substr(0, 4)) || opening.starts_with('{')) {
        return Format::gltf;
    }
    for (const Signature& signature : signatures) {
        if (opening.starts_with(signature.start)) {
            throw Unreadable(fmt::format("this is not glTF, FBX or OBJ: it looks like {}. {}", signature.kind,
                                         signature.advice));
        }
    }
    if (bytes.starts_with("Kaydara") || opening.starts_with("; FBX") ||
        opening.find("FBXHeaderExtension:") != std::string_view::npos) {
        return Format::fbx;
    }
    if (has_obj_vertex(opening.substr(0, opening.find('\0')))) {
        return Format::obj;
    }
    throw Unreadable(fmt::format("this is not glTF, FBX or OBJ. {}", choose_model));
}

Container open_container(std::string_view bytes) {
    return "glTF"sv.starts_with(bytes.substr(0, 4)) ? open_glb(bytes)
                                                    : Container{.json = without_leading_blanks(bytes)};
}

std::string glb_bytes(const Container& container) {
    const auto chunk_size = [](std::string_view content) {
        return chunk_header_size + (content.size() + 3) / 4 * 4;
    };
    const std::size_t size = header_size + chunk_size(container.json) +
                             (container.binary.empty() ? 0 : chunk_size(container.binary));
    std::string bytes = "glTF";
    bytes.reserve(size);
    append_word(bytes, 2);
    append_word(bytes, size);
    append_chunk(bytes, json_chunk, container.json, ' ');
    if (!container.binary.empty()) {
        append_chunk(bytes, binary_chunk, container.binary, '\0');
    }
    return bytes;
}

} // namespace weightroom
