#pragma once

#include <filesystem>
#include <string>

namespace weightroom::test {

/// Drops a file on the display's one window, as a file manager would: by the XDND protocol, which xdotool
/// does not speak. Returns once the window has taken it.
void drop_file(const std::string& display_name, const std::filesystem::path& file);

} // namespace weightroom::test
