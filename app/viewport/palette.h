#pragma once

#include <array>
#include <span>

#include "app/viewport/picture.h"

namespace weightroom {

/// A few colours that stand for all those of some pictures.
class GifPalette {
public:
    using Entry = std::array<std::uint8_t, 3>;

    /// Splits the pictures' colours into at most `most` clusters, always halving the one with most
    /// error. `most` is 1 to 256.
    GifPalette(std::span<const Picture* const> pictures, std::size_t most);

    const std::vector<Entry>& entries() const { return entries_; }

    /// An entry for each pixel. A colour that lies between two entries is a fine pattern of both, so a
    /// gradient has no bands. The pattern is fixed to the pixels, so what stays still does not flicker.
    std::vector<std::uint8_t> indices_of(const Picture& picture);

private:
    /// `second` takes `sixteenths` of the pixels.
    struct Mix {
        std::uint32_t colour = ~0U; ///< The 24 bits that this stands for.
        std::uint8_t first = 0;
        std::uint8_t second = 0;
        std::uint8_t sixteenths = 0;
    };

    const Mix& mix_for(std::uint32_t colour);

    std::vector<Entry> entries_;
    std::vector<Mix> remembered_; ///< By a hash of the colour.
};

} // namespace weightroom
