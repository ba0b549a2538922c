#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace weightroom::test {

/// A process that ends with this object, or with the test program if that dies first. No shell sees the
/// arguments. It obeys the permissions of files, even as root.
class Child {
public:
    /// Standard output and error go to `log`, if one is named.
    explicit Child(const std::vector<std::string>& command,
                   const std::map<std::string, std::string>& environment = {},
                   const std::filesystem::path& log = {});
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    /// Its exit status, once it has ended: 128 and the signal's number, if one ended it.
    std::optional<int> status();
    int wait();
    /// Ends it with no chance to tidy up.
    void kill();
    /// Its writes beyond that many bytes of any file fail from now on, as on a full disk.
    void limit_files_to(std::optional<std::size_t> bytes) const;

private:
    pid_t id_ = 0;
    std::optional<int> status_;
};

/// Asks until the answer is yes. Throws, naming `what`, only after so long that something must be stuck.
void wait_until(const std::string& what, const std::function<bool()>& condition);

} // namespace weightroom::test
