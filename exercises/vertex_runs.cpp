#include "exercises/vertex_runs.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "engine/error.h"
#include "engine/region.h"
#include "engine/text.h"

namespace weightroom {
namespace {

std::optional<VertexId> vertex_in(std::string_view text, std::size_t count) {
    text = trimmed(text);
    VertexId vertex = 0;
    const auto read = std::from_chars(text.data(), text.data() + text.size(), vertex);
    const bool whole = read.ec == std::errc() && read.ptr == text.data() + text.size();
    return whole && vertex < count ? std::optional(vertex) : std::nullopt;
}

} // namespace

std::string runs_text(std::span<const VertexId> vertices) {
    std::string text;
    for (std::size_t first = 0, last = 0; first < vertices.size(); first = ++last) {
        while (last + 1 < vertices.size() && vertices[last + 1] == vertices[last] + 1) {
            ++last;
        }
        text.append(text.empty() ? "" : ",").append(std::to_string(vertices[first]));
        if (last > first) {
            text.append("-").append(std::to_string(vertices[last]));
        }
    }
    return text;
}

std::vector<VertexId> parse_runs(std::string_view text, std::size_t count) {
    std::vector<bool> named(count);
    while (!trimmed(text).empty()) {
        const std::string_view run = text.substr(0, text.find(','));
        text.remove_prefix(std::min(run.size() + 1, text.size()));
        const std::size_t dash = run.find('-');
        const auto first = vertex_in(run.substr(0, dash), count);
        const auto last = dash == std::string_view::npos ? first : vertex_in(run.substr(dash + 1), count);
        if (!first || !last || *last < *first) {
            throw InputError(
                fmt::format(R"(Give vertices from 0 to {} in runs, such as "0-15,40".)", count - 1));
        }
        std::fill(named.begin() + *first, named.begin() + *last + 1, true);
    }
    return points_of(named);
}

} // namespace weightroom
