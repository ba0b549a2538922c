#include "app/viewport/gif.h"

#include <gif_lib.h>

#include <memory>
#include <stdexcept>

#include "app/viewport/palette.h"

namespace weightroom {
namespace {

/// The last of the 256 entries, which lets the frame before show through.
constexpr std::uint8_t unchanged = 255;

/// Appends a GIF to a string.
class GifWriter {
public:
    GifWriter(std::string& bytes, PixelSize size, const GifPalette& palette)
        : size_(size), file_(EGifOpen(&bytes, append, nullptr)) {
        if (!file_) {
            throw std::bad_alloc();
        }
        std::array<GifColorType, 256> colours{};
        for (std::size_t index = 0; index < palette.entries().size(); ++index) {
            const GifPalette::Entry entry = palette.entries()[index];
            colours[index] = {entry[0], entry[1], entry[2]};
        }
        const ColorMapObject map{colours.size(), 8, false, colours.data()};
        EGifSetGifVersion(file_.get(), true);
        check(EGifPutScreenDesc(file_.get(), size.width, size.height, 8, 0, &map));

        constexpr std::string_view looping = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
        check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(file_.get(), looping.size(), looping.data()));
        check(EGifPutExtensionBlock(file_.get(), for_ever.size(), for_ever.data()));
        check(EGifPutExtensionTrailer(file_.get()));
    }

    void add(std::vector<std::uint8_t> indices, int hundredths) {
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, unchanged};
        std::array<GifByteType, 4> block{};
        EGifGCBToExtension(&control, block.data());
        check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
        check(EGifPutImageDesc(file_.get(), 0, 0, size_.width, size_.height, false, nullptr));
        check(EGifPutLine(file_.get(), indices.data(), static_cast<int>(indices.size())));
    }

private:
    struct Closer {
        void operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }
    };

    static int append(GifFileType* file, const GifByteType* data, int count) {
        static_cast<std::string*>(file->UserData)->append(data, data + count);
        return count;
    }

    void check(int result) const {
        if (result == GIF_ERROR) {
            throw std::runtime_error(std::string("The GIF could not be made: ") +
                                     GifErrorString(file_->Error));
        }
    }

    PixelSize size_;
    std::unique_ptr<GifFileType, Closer> file_;
};

} // namespace

std::string gif_of(std::span<const Picture> pictures, std::span<const GifFrame> frames,
                   const TaskPart& part) {
    const std::array typical{&pictures.front(), &pictures[pictures.size() / 2], &pictures.back()};
    GifPalette palette(typical, unchanged);
    std::string bytes;
    {
        GifWriter writer(bytes, pictures.front().size, palette);
        std::vector<std::uint8_t> shown;
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            part.report(frame, frames.size());
            std::vector<std::uint8_t> whole = palette.indices_of(pictures[frames[frame].picture]);
            std::vector<std::uint8_t> changes = whole;
            for (std::size_t pixel = 0; pixel < shown.size(); ++pixel) {
                changes[pixel] = shown[pixel] == whole[pixel] ? unchanged : whole[pixel];
            }
            writer.add(std::move(changes), frames[frame].hundredths);
            shown = std::move(whole);
        }
    } // Closing writes the last byte.
    return bytes;
}

} // namespace weightroom
