#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/viewport/picture.h"
#include "engine/io/material.h"

namespace weightroom {

/// A texture's image. It has no pixels if it could not be decoded.
struct Image {
    PixelSize size;
    std::vector<std::uint8_t> rgba; ///< sRGB and straight alpha, four bytes a pixel, from the top row down.
};

/// One for each PNG or JPEG, made smaller where they are more than a picture needs. Anything else, and an
/// image that is damaged or absurdly large, adds a warning.
std::vector<Image> decode_images(std::span<const EncodedImage> files, std::vector<std::string>& warnings);

/// The pixels with their light multiplied by their alpha, so that filtering takes no colour from clear ones.
std::vector<std::uint8_t> premultiplied(const Image& image);

float linear_of_srgb(float level);

} // namespace weightroom
