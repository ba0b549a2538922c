#include "app/viewport/picture.h"

#include <stb_image_write.h>

#include <new>

namespace weightroom {

std::vector<std::uint8_t> png_of(const Picture& picture) {
    std::vector<std::uint8_t> png;
    const auto append = [](void* context, void* data, int size) {
        auto& bytes = *static_cast<std::vector<std::uint8_t>*>(context);
        const auto* first = static_cast<const std::uint8_t*>(data);
        bytes.insert(bytes.end(), first, first + size);
    };
    const PixelSize size = picture.size;
    if (stbi_write_png_to_func(append, &png, size.width, size.height, 3, picture.rgb.data(), 0) == 0) {
        throw std::bad_alloc(); // Its only way to fail.
    }
    return png;
}

} // namespace weightroom
