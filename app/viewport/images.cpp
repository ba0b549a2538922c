#include "app/viewport/images.h"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_resize.h>

#include <algorithm>
#include <climits>
#include <memory>

namespace weightroom {
namespace {

constexpr std::size_t million = std::size_t{1} << 20U;
/// In one file: 8192 × 8192, the largest that artists paint, and 256 MB once decoded.
constexpr std::size_t most_pixels_each = 64 * million;
/// In all of a model's files. A few megabytes of PNG can ask for minutes of decoding.
constexpr std::size_t most_pixels_decoded = 1024 * million;
/// What is kept of them, which any graphics card can hold beside the window.
constexpr std::size_t most_pixels_kept = 48 * million;
constexpr int longest_side_kept = 4096;

std::size_t area(PixelSize size) {
    return static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
}

const stbi_uc* first_byte(const EncodedImage& file) {
    return reinterpret_cast<const stbi_uc*>(file.bytes.data());
}

std::string passed_over(const EncodedImage& file, std::string_view cause) {
    return fmt::format("Image {} {}, so its material's base colour is shown.", file.label, cause);
}

/// From the file's header alone. Zero, with a warning, if it is not to be decoded.
PixelSize size_to_decode(const EncodedImage& file, std::size_t pixels_left,
                         std::vector<std::string>& warnings) {
    PixelSize size;
    if (!file.bytes.starts_with("\x89PNG") && !file.bytes.starts_with("\xFF\xD8\xFF")) {
        warnings.push_back(passed_over(file, "is not a PNG or a JPEG"));
    } else if (file.bytes.size() > INT_MAX ||
               stbi_info_from_memory(first_byte(file), static_cast<int>(file.bytes.size()), &size.width,
                                     &size.height, nullptr) == 0) {
        warnings.push_back(passed_over(file, "is damaged or too large"));
    } else if (area(size) > std::min(most_pixels_each, pixels_left)) {
        warnings.push_back(passed_over(file, fmt::format("is too large at {}×{}", size.width, size.height)));
    } else {
        return size;
    }
    return {};
}

PixelSize halved_to(PixelSize size, int longest_side) {
    while (std::max(size.width, size.height) > longest_side) {
        size = {(size.width + 1) / 2, (size.height + 1) / 2};
    }
    return size;
}

int longest_side_for(std::span<const PixelSize> sizes) {
    for (int side = longest_side_kept;; side /= 2) {
        std::size_t pixels = 0;
        for (const PixelSize size : sizes) {
            pixels += area(halved_to(size, side));
        }
        if (pixels <= most_pixels_kept || side == 1) {
            return side;
        }
    }
}

Image decoded(const EncodedImage& file, int longest_side) {
    PixelSize full;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(first_byte(file), static_cast<int>(file.bytes.size()), &full.width,
                              &full.height, nullptr, 4),
        stbi_image_free);
    if (!pixels) {
        return {};
    }
    Image image{.size = halved_to(full, longest_side)};
    image.rgba.resize(4 * area(image.size));
    if (image.size == full) {
        std::copy_n(pixels.get(), image.rgba.size(), image.rgba.begin());
    } else if (stbir_resize_uint8_srgb(pixels.get(), full.width, full.height, 0, image.rgba.data(),
                                       image.size.width, image.size.height, 0, 4, 3,
                                       // An opaque material shows the colour of clear pixels too.
                                       STBIR_FLAG_ALPHA_PREMULTIPLIED) == 0) {
        return {};
    }
    return image;
}

float srgb_of_linear(float light) {
    return light <= 0.0031308F ? 12.92F * light : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F;
}

/// At 256 × alpha + level.
std::vector<std::uint8_t> premultiplied_levels() {
    std::vector<std::uint8_t> levels;
    for (int alpha = 0; alpha < 256; ++alpha) {
        for (int level = 0; level < 256; ++level) {
            const float light =
                linear_of_srgb(static_cast<float>(level) / 255) * static_cast<float>(alpha) / 255;
            levels.push_back(static_cast<std::uint8_t>(std::lround(255 * srgb_of_linear(light))));
        }
    }
    return levels;
}

} // namespace

std::vector<Image> decode_images(std::span<const EncodedImage> files, std::vector<std::string>& warnings) {
    std::vector<PixelSize> sizes;
    std::size_t pixels_left = most_pixels_decoded;
    for (const EncodedImage& file : files) {
        sizes.push_back(size_to_decode(file, pixels_left, warnings));
        pixels_left -= area(sizes.back());
    }
    const int longest_side = longest_side_for(sizes);
    std::vector<Image> images(files.size());
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (area(sizes[index]) == 0) {
            continue;
        }
        images[index] = decoded(files[index], longest_side);
        if (images[index].rgba.empty()) {
            warnings.push_back(passed_over(files[index], "is damaged"));
        }
    }
    return images;
}

std::vector<std::uint8_t> premultiplied(const Image& image) {
    static const std::vector<std::uint8_t> levels = premultiplied_levels();
    std::vector<std::uint8_t> rgba = image.rgba;
    for (std::size_t pixel = 0; pixel < rgba.size(); pixel += 4) {
        for (std::size_t at = pixel; at < pixel + 3; ++at) {
            rgba[at] = levels[std::size_t{256} * rgba[pixel + 3] + rgba[at]];
        }
    }
    return rgba;
}

float linear_of_srgb(float level) {
    return level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F);
}

} // namespace weightroom
