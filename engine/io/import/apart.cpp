#include "engine/io/import/apart.h"

#include <system_error>

#include "engine/platform/apart.h"

namespace weightroom {
namespace {

/// Many times what a sound file needs, even one that is packed tight, and soon over for a small damaged one.
Allowance allowance_for(std::size_t file_bytes) {
    constexpr std::size_t mebibyte = 1 << 20;
    return {.processor_time = std::chrono::seconds(4 + file_bytes / mebibyte),
            .bytes = 1024 * mebibyte + 64 * file_bytes};
}

/// A refusal, which is empty when there is none; the GLB; and each warning.
std::vector<std::string> texts_of(const std::function<Imported()>& import) {
    try {
        Imported result = import();
        std::vector<std::string> texts(1);
        texts.push_back(std::move(result.glb));
        texts.insert(texts.end(), result.warnings.begin(), result.warnings.end());
        return texts;
    } catch (const Unreadable& refusal) {
        return {refusal.what()};
    }
}

} // namespace

std::optional<Imported> import_apart(const std::function<Imported()>& import, std::size_t file_bytes) {
    std::optional<std::vector<std::string>> texts;
    try {
        texts = run_apart([&] { return texts_of(import); }, allowance_for(file_bytes));
    } catch (const std::system_error& error) {
        throw Unreadable("reading it needs a second process, which could not be started (" +
                         error.code().message() + "). Close other programs and try again.");
    }
    if (!texts) {
        return std::nullopt;
    }
    if (texts->size() == 1) {
        throw Unreadable(texts->front());
    }
    return Imported{std::move(texts->at(1)), {texts->begin() + 2, texts->end()}};
}

} // namespace weightroom
