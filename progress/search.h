#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weightroom::progress {

/// Words to look for, in any order, anywhere in a text. Case, accents and the width of a letter are ignored,
/// and no character has a special meaning.
class Query {
public:
    explicit Query(std::string_view words);

    bool empty() const { return words_.empty(); }
    bool all_in(std::string_view text) const;
    bool any_in(std::string_view text) const;

private:
    std::vector<std::string> words_;
};

} // namespace weightroom::progress
