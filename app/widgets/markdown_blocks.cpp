#include "app/widgets/markdown_blocks.h"

#include <md4c.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace weightroom {
namespace {

using Kind = MarkdownBlock::Kind;

std::string_view entity_text(std::string_view entity) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> known{{{"&amp;", "&"},
                                                                                  {"&lt;", "<"},
                                                                                  {"&gt;", ">"},
                                                                                  {"&quot;", "\""},
                                                                                  {"&nbsp;", "\u00A0"},
                                                                                  {"&deg;", "°"},
                                                                                  {"&times;", "×"},
                                                                                  {"&rarr;", "→"}}};
    const auto* const found =
        std::ranges::find_if(known, [&](const auto& pair) { return pair.first == entity; });
    return found == known.end() ? entity : found->second;
}

/// Follows md4c's events.
class Gatherer {
public:
    void enter(MD_BLOCKTYPE type, const void* detail) {
        if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
            blocks.back().cells.emplace_back();
            return;
        }
        open_ = false;
        if (type == MD_BLOCK_UL) {
            lists_.emplace_back();
        } else if (type == MD_BLOCK_OL) {
            lists_.emplace_back(static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start);
        } else if (type == MD_BLOCK_LI) {
            marker_ = lists_.back() ? std::to_string((*lists_.back())++) + "." : "•";
        } else if (type == MD_BLOCK_QUOTE) {
            ++quotes_;
        } else if (type == MD_BLOCK_THEAD || type == MD_BLOCK_TBODY) {
            row_ = type == MD_BLOCK_THEAD ? Kind::table_head : Kind::table_row;
        } else if (type == MD_BLOCK_TR) {
            begin(row_).cells.clear();
        } else if (type == MD_BLOCK_H || type == MD_BLOCK_CODE || type == MD_BLOCK_HR) {
            begin(type == MD_BLOCK_H ? Kind::heading : type == MD_BLOCK_CODE ? Kind::code : Kind::rule);
        }
    }

    void leave(MD_BLOCKTYPE type) {
        open_ = type == MD_BLOCK_TH || type == MD_BLOCK_TD;
        quotes_ -= type == MD_BLOCK_QUOTE ? 1 : 0;
        if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
            lists_.pop_back();
        }
    }

    void span(MD_SPANTYPE type, const void* detail, int step) {
        strong_ += type == MD_SPAN_STRONG ? step : 0;
        stressed_ += type == MD_SPAN_EM ? step : 0;
        code_ += type == MD_SPAN_CODE ? step : 0;
        const bool in_table = open_ && blocks.back().kind >= Kind::table_head;
        if (type == MD_SPAN_IMG && !in_table) {
            open_ = false;
            if (step > 0) {
                const MD_ATTRIBUTE& source = static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src;
                begin(Kind::picture).source = std::string_view(source.text, source.size);
            }
        }
    }

    void text(MD_TEXTTYPE type, std::string_view words) {
        words = type == MD_TEXT_SOFTBR ? " " : type == MD_TEXT_ENTITY ? entity_text(words) : words;
        if (!open_ && words.find_first_not_of(" \n") == std::string_view::npos) {
            return;
        }
        MarkdownLine& line = (open_ ? blocks.back() : begin(Kind::paragraph)).cells.back();
        const MarkdownRun style{"", strong_ > 0, stressed_ > 0, code_ > 0};
        if (line.empty() || line.back().strong != style.strong || line.back().stressed != style.stressed ||
            line.back().code != style.code) {
            line.push_back(style);
        }
        line.back().text += words;
    }

    std::vector<MarkdownBlock> blocks;

private:
    MarkdownBlock& begin(Kind kind) {
        open_ = true;
        return blocks.emplace_back(MarkdownBlock{kind, std::vector<MarkdownLine>(1), "",
                                                 std::exchange(marker_, ""), static_cast<int>(lists_.size()),
                                                 quotes_ > 0});
    }

    std::vector<std::optional<unsigned>> lists_; ///< The next number of each one that is numbered.
    std::string marker_;
    Kind row_ = Kind::table_row;
    bool open_ = false; ///< Whether text goes into the last block.
    int quotes_ = 0;
    int strong_ = 0;
    int stressed_ = 0;
    int code_ = 0;
};

Gatherer& gatherer(void* user) {
    return *static_cast<Gatherer*>(user);
}

} // namespace

std::vector<MarkdownBlock> markdown_blocks(std::string_view text) {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML | MD_FLAG_NOINDENTEDCODEBLOCKS;
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* user) {
        gatherer(user).enter(type, detail);
        return 0;
    };
    parser.leave_block = [](MD_BLOCKTYPE type, void* /*detail*/, void* user) {
        gatherer(user).leave(type);
        return 0;
    };
    parser.enter_span = [](MD_SPANTYPE type, void* detail, void* user) {
        gatherer(user).span(type, detail, 1);
        return 0;
    };
    parser.leave_span = [](MD_SPANTYPE type, void* detail, void* user) {
        gatherer(user).span(type, detail, -1);
        return 0;
    };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* words, MD_SIZE size, void* user) {
        gatherer(user).text(type, {words, size});
        return 0;
    };
    Gatherer gathered;
    md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, &gathered);
    return std::move(gathered.blocks);
}

std::string plain_text(const MarkdownLine& line) {
    std::string text;
    for (const MarkdownRun& run : line) {
        text += run.text;
    }
    return text;
}

} // namespace weightroom
