#include "engine/io/container.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/io/text_file.h"

namespace weightroom {
namespace {

using namespace std::string_view_literals;

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they are");

constexpr std::string_view glb_signature = "glTF";
constexpr std::size_t header_size = 12;
constexpr std::size_t chunk_header_size = 8;
constexpr std::string_view json_chunk = "JSON";
constexpr std::string_view binary_chunk = "BIN\0"sv;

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
                                     word_at(bytes, 4), export_from_blender));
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

bool starts_as_glb(std::string_view bytes) {
    return glb_signature.starts_with(bytes.substr(0, glb_signature.size()));
}

Container open_container(std::string_view bytes) {
    return starts_as_glb(bytes) ? open_glb(bytes) : Container{.json = without_leading_blanks(bytes)};
}

std::string glb_bytes(const Container& container) {
    const auto chunk_size = [](std::string_view content) {
        return chunk_header_size + (content.size() + 3) / 4 * 4;
    };
    const std::size_t size = header_size + chunk_size(container.json) +
                             (container.binary.empty() ? 0 : chunk_size(container.binary));
    std::string bytes(glb_signature);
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
