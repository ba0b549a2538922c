#pragma once

#include <atomic>
#include <filesystem>
#include <thread>

namespace weightroom {

/// Differs whenever one of a pack's files has changed.
std::size_t fingerprint_of_pack(const std::filesystem::path& folder);

/// Wakes the window when a pack's files change, so that it can otherwise sleep.
class FolderWatch {
public:
    explicit FolderWatch(const std::filesystem::path& folder);

    /// As it was a moment ago.
    std::size_t fingerprint() const { return fingerprint_; }

private:
    std::atomic<std::size_t> fingerprint_;
    std::jthread thread_;
};

} // namespace weightroom
