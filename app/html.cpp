#include "app/html.h"

#include <algorithm>

namespace weightroom {

std::string html_text(std::string_view text) {
    constexpr std::string_view special = "&<>\"'";
    std::string safe;
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos) {
            safe.append("&#").append(std::to_string(int{letter})).append(";");
        } else {
            safe += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
    return safe;
}

std::string data_address(std::string_view type, std::span<const std::uint8_t> bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string address = "data:" + std::string(type) + ";base64,";
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t bits = 0;
        for (std::size_t byte = 0; byte < 3; ++byte) {
            bits = bits << 8U | (byte < count ? bytes[at + byte] : 0U);
        }
        for (std::size_t digit = 0; digit < 4; ++digit) {
            address += digit <= count ? digits[bits >> (18 - 6 * digit) & 63U] : '=';
        }
    }
    return address;
}

std::string png_address(const Picture& picture) {
    return data_address("image/png", png_of(picture));
}

} // namespace weightroom
