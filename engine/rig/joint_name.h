#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace weightroom {

/// A joint's name as lower-case words, whatever its scheme: "mixamorig:LeftUpLeg" is left, up, leg, and
/// "kneeIK.l" is knee, ik, l. Numbers and namespaces are dropped.
class JointName {
public:
    explicit JointName(std::string_view name);

    /// Whether any of these is a word of the name, or two neighbouring words run together.
    bool has(std::initializer_list<std::string_view> wanted) const;
    /// Whether a word ends in any of these, as "handslot" does in "slot".
    bool has_ending(std::initializer_list<std::string_view> endings) const;
    const std::vector<std::string>& words() const { return words_; }

private:
    std::vector<std::string> words_;
};

} // namespace weightroom
