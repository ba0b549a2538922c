#pragma once

// The JSON library recurses, and makes many bytes of each that it reads. So saved work from someone else's
// machine is looked over by these first.

#include <cstdint>
#include <span>
#include <string_view>

namespace weightroom {

/// Whether it is one whole CBOR value, no deeper and of no more parts than a saved character or checkpoint.
bool is_modest_cbor(std::span<const std::uint8_t> bytes);

/// Whether it is no longer or deeper than a saved state or an Action. It need not be JSON at all.
bool is_modest_json(std::string_view text);

} // namespace weightroom
