#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace weightroom {

/// What Assimp has to be given, and what it does not tell.
struct FbxSurvey {
    /// The file, with a name of its own for every node. Assimp ties weights and keys to nodes by name, and a
    /// mesh called "Head" beside a bone called "Head" is common.
    std::string bytes;
    std::map<std::string, std::string> real_names; ///< By the names that stand in for them.
    std::set<std::string> bones; ///< As named in `bytes`. Assimp knows only those that hold weights.
};

/// Skims an FBX file without unpacking it, and throws Unreadable if it is cut off, too old or past a limit.
FbxSurvey survey_fbx(std::string_view bytes);

} // namespace weightroom
