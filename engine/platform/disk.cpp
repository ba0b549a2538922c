#include "engine/platform/disk.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>

namespace weightroom {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_last_error() {
    throw std::system_error(errno, std::generic_category());
}

class OpenFile {
public:
    OpenFile(const fs::path& file, int flags) : descriptor_(::open(file.c_str(), flags | O_CLOEXEC, 0666)) {
        if (descriptor_ < 0) {
            throw_last_error();
        }
    }
    ~OpenFile() { ::close(descriptor_); }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;

    void write(std::string_view bytes) const {
        while (!bytes.empty()) {
            const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
            if (written >= 0) {
                bytes.remove_prefix(static_cast<std::size_t>(written));
            } else if (errno != EINTR) {
                throw_last_error();
            }
        }
    }

    void flush() const {
        if (::fsync(descriptor_) != 0) {
            throw_last_error();
        }
    }

private:
    int descriptor_;
};

fs::path draft_beside(const fs::path& target) {
    static std::atomic<unsigned> serial{0};
    return target.parent_path() / fmt::format(".weightroom-{}-{}", ::getpid(), serial++);
}

struct flock lock_on(std::int64_t byte, short type) {
    return {.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1, .l_pid = 0};
}

} // namespace

bool can_write_in(const fs::path& folder) {
    return ::access(folder.c_str(), W_OK | X_OK) == 0;
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
    std::string name = fs::absolute(parent) / "weightroom-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw_last_error();
    }
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

DraftFile::DraftFile(fs::path target, std::string_view bytes)
    : target_(std::move(target)), path_(draft_beside(target_)) {
    const OpenFile file(path_, O_WRONLY | O_CREAT | O_EXCL);
    try {
        file.write(bytes);
    } catch (const std::system_error&) {
        ::unlink(path_.c_str());
        throw;
    }
}

DraftFile::~DraftFile() {
    ::unlink(path_.c_str());
}

void DraftFile::finish() const {
    OpenFile(path_, O_WRONLY).flush();
    std::error_code ignored;
    if (const fs::file_status before = fs::status(target_, ignored); fs::exists(before)) {
        fs::permissions(path_, before.permissions(), ignored);
    }
    if (::rename(path_.c_str(), target_.c_str()) != 0) {
        throw_last_error();
    }
}

// A claim is a shared lock on one byte of the folder, chosen by the subject. A lock on a file there would not
// do: closing any descriptor of a database drops the locks that SQLite holds on it.
FolderClaim::FolderClaim(const fs::path& folder, std::string_view subject)
    : folder_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)),
      byte_(static_cast<std::int64_t>(std::hash<std::string_view>{}(subject) >> 2U)) {
    struct flock lock = lock_on(byte_, F_RDLCK);
    ::fcntl(folder_, F_OFD_SETLK, &lock); // A file system with no locks cannot share a database at all.
}

FolderClaim::~FolderClaim() {
    if (folder_ >= 0) {
        ::close(folder_);
    }
}

bool FolderClaim::shared() const {
    struct flock lock = lock_on(byte_, F_WRLCK);
    return ::fcntl(folder_, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

} // namespace weightroom
