#pragma once

// What std::filesystem lacks: private folders, writes that outlast a power cut, and locks.

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>

namespace weightroom {

bool can_write_in(const std::filesystem::path& folder);

/// A fresh folder of the user's own, which is removed with this object.
class ScratchFolder {
public:
    /// By default among the system's temporary files. Throws std::system_error.
    explicit ScratchFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

/// A new file beside the one that it is to become, and removed unless it does. So the target holds either all
/// that was written or what it held before, even after a power cut. Everything throws std::system_error.
class DraftFile {
public:
    explicit DraftFile(std::filesystem::path target, std::string_view bytes = {});
    ~DraftFile();
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;

    /// For a library that writes by name.
    const std::filesystem::path& path() const { return path_; }
    /// Keeps the permissions of a file that it replaces.
    void finish() const;

private:
    std::filesystem::path target_;
    std::filesystem::path path_;
};

/// Tells every program on this machine that something in a folder is in use, until this ends or its program
/// dies. It writes nothing, and takes no lock on any file there.
class FolderClaim {
public:
    FolderClaim(const std::filesystem::path& folder, std::string_view subject);
    ~FolderClaim();
    FolderClaim(const FolderClaim&) = delete;
    FolderClaim& operator=(const FolderClaim&) = delete;

    /// Whether anything but this claims the same subject.
    bool shared() const;

private:
    int folder_ = -1;
    std::int64_t byte_ = 0;
};

} // namespace weightroom
