#include "exercises/saved_limits.h"

#include <vector>

namespace weightroom {
namespace {

/// Saved work nests fewer than ten deep.
constexpr std::size_t deepest_saved = 32;
/// Large arrays are saved as bytes, so it is joints that make parts: about a hundred each.
constexpr std::size_t most_saved_parts = 2'000'000;
/// In bytes. A state lists each faulty vertex, and a million of those fit.
constexpr std::size_t longest_saved_json = std::size_t{32} << 20U;

/// RFC 8949, section 3.1.
enum class CborType : std::uint8_t { positive, negative, bytes, text, array, map, tag, simple };

} // namespace

bool is_modest_cbor(std::span<const std::uint8_t> bytes) {
    std::vector<std::uint64_t> owed{1}; // For each container that is open, its items that are yet to come.
    for (std::size_t parts = 0; !owed.empty(); ++parts) {
        if (bytes.empty() || parts > most_saved_parts || owed.size() > deepest_saved) {
            return false;
        }
        const auto type = static_cast<CborType>(bytes.front() >> 5U);
        const unsigned code = bytes.front() & 31U;
        const std::size_t width = code < 24 ? 0 : std::size_t{1} << (code - 24);
        if (code > 27 || type == CborType::tag || bytes.size() <= width) {
            return false;
        }
        std::uint64_t size = code < 24 ? code : 0;
        for (const std::uint8_t byte : bytes.subspan(1, width)) {
            size = size << 8U | byte;
        }
        bytes = bytes.subspan(1 + width);
        --owed.back();
        if (type >= CborType::bytes && type <= CborType::map) {
            if (size > bytes.size()) {
                return false;
            }
            if (type <= CborType::text) {
                bytes = bytes.subspan(size);
            } else {
                owed.push_back(type == CborType::map ? 2 * size : size);
            }
        }
        while (!owed.empty() && owed.back() == 0) {
            owed.pop_back();
        }
    }
    return bytes.empty();
}

bool is_modest_json(std::string_view text) {
    std::size_t depth = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size() && depth <= deepest_saved; ++at) {
        const char letter = text[at];
        if (letter == '"') {
            quoted = !quoted;
        } else if (quoted) {
            at += letter == '\\' ? 1 : 0;
        } else if (letter == '[' || letter == '{') {
            ++depth;
        } else if ((letter == ']' || letter == '}') && depth > 0) {
            --depth;
        }
    }
    return depth <= deepest_saved && text.size() <= longest_saved_json;
}

} // namespace weightroom
