#include "app/widgets/png_texture.h"

#include <glad/gl.h>

#include <algorithm>
#include <fstream>

#include "app/viewport/images.h"
#include "app/window/imgui_bridge.h"

namespace weightroom {

PngTexture::PngTexture(std::span<const std::uint8_t> file) {
    std::array<EncodedImage, 1> encoded;
    encoded[0].bytes.assign(file.begin(), file.end());
    std::vector<std::string> unsaid;
    const Image image = decode_images(encoded, unsaid).front();
    if (image.rgba.empty()) {
        return;
    }
    size_ = image.size;
    glBindTexture(GL_TEXTURE_2D, texture_.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.width, size_.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.rgba.data());
    filter_smoothly();
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS,
                    -0.5F); // Between two levels, the sharper counts for more.
}

const PngTexture& PngCache::operator[](const std::filesystem::path& file) {
    if (const auto known = textures_.find(file); known != textures_.end()) {
        return known->second;
    }
    std::vector<std::uint8_t> bytes;
    if (std::error_code unreadable; std::filesystem::is_regular_file(file, unreadable)) {
        std::ifstream in(file, std::ios::binary);
        bytes.assign(std::istreambuf_iterator<char>(in), {});
    }
    return textures_.try_emplace(file, bytes).first->second;
}

void draw_png(const PngTexture& picture, Rect rect, float rounding, ImDrawFlags corners) {
    if (picture.size().width == 0 || rect.width() <= 0 || rect.height() <= 0) {
        return;
    }
    const float wider = picture.size().aspect() * rect.height() / rect.width();
    const ImVec2 half{std::min(0.5F, 0.5F / wider), std::min(0.5F, 0.5F * wider)};
    const ImVec2 middle{0.5F, 0.5F};
    ImGui::GetWindowDrawList()->AddImageRounded(texture_id(picture.id()), rect.min, rect.max, middle - half,
                                                middle + half, IM_COL32_WHITE, rounding, corners);
}

} // namespace weightroom
