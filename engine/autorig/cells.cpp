#include "engine/autorig/cells.h"

#include <algorithm>
#include <deque>

#include "engine/autorig/spans.h"

namespace weightroom::autorig {
namespace {

/// In cells. A cloak or a blade is thinner than this, and a limb is thicker.
constexpr float thinnest_cells = 1.2F;
constexpr float closed_gap_cells = 0.5F;
/// A hole in the skin is covered this far in from its rim.
constexpr int patched_cells = 3;

/// The cells of one axis whose centres lie between two coordinates, short of the outermost.
struct CellRun {
    CellRun(float low, float high, std::ptrdiff_t count)
        : first(static_cast<std::ptrdiff_t>(std::ceil(std::clamp(low, 1.0F, static_cast<float>(count))))),
          last(static_cast<std::ptrdiff_t>(
              std::floor(std::clamp(high, 0.0F, static_cast<float>(count - 2))))) {}

    std::ptrdiff_t first;
    std::ptrdiff_t last;
};

/// For each line of cells along Z, where it meets the skin, in cells.
std::vector<std::vector<Piercing>> pierce_columns(const Surface& surface, const Cells& cells) {
    std::vector<std::vector<Piercing>> columns(static_cast<std::size_t>(cells.counts[0] * cells.counts[1]));
    const auto in_cells = [&](PointId point) { return (surface.points[point] - cells.origin) / cells.step; };
    for (const Triangle& triangle : surface.triangles) {
        const std::array corners{in_cells(triangle[0]), in_cells(triangle[1]), in_cells(triangle[2])};
        const Bounds box = Bounds{corners[0], corners[0]}.with(corners[1]).with(corners[2]);
        const CellRun across(box.low.x, box.high.x, cells.counts[0]);
        const CellRun up(box.low.y, box.high.y, cells.counts[1]);
        for (std::ptrdiff_t y = up.first; y <= up.last; ++y) {
            for (std::ptrdiff_t x = across.first; x <= across.last; ++x) {
                const Vec3 line{static_cast<float>(x), static_cast<float>(y), 0};
                if (const auto piercing = pierce(corners[0] - line, corners[1] - line, corners[2] - line,
                                                 surface.part[triangle[0]])) {
                    columns[static_cast<std::size_t>(y * cells.counts[0] + x)].push_back(*piercing);
                }
            }
        }
    }
    return columns;
}

/// A line that enters by a hole meets only the far side. It takes the span of a neighbour that ends there
/// too.
void patch_holes(std::vector<std::vector<Span>>& columns, std::ptrdiff_t width) {
    constexpr float same_side_cells = 2;
    std::vector<std::pair<Span*, Span>> patches;
    const auto row = static_cast<std::size_t>(width);
    for (std::size_t column = row; column + row < columns.size(); ++column) {
        if (columns[column].size() != 1 || columns[column].front().length() > 0) {
            continue;
        }
        Span& sheet = columns[column].front();
        for (const std::size_t other : {column - 1, column + 1, column - row, column + row}) {
            for (const Span& span : columns[other]) {
                const float apart =
                    std::min(std::abs(span.from - sheet.from), std::abs(span.to - sheet.from));
                if (span.length() >= thinnest_cells && apart < same_side_cells) {
                    patches.emplace_back(&sheet, span);
                }
            }
        }
    }
    for (const auto& [sheet, span] : patches) {
        *sheet = span.length() > sheet->length() ? span : *sheet;
    }
}

/// Gives the mark `to` to all that have the seed's and are joined to it by those strides, within a range of
/// cells. Returns them.
std::vector<std::ptrdiff_t> remark(Cells& cells, std::ptrdiff_t seed, std::uint8_t to,
                                   std::span<const std::ptrdiff_t> strides, std::ptrdiff_t first,
                                   std::ptrdiff_t end) {
    const std::uint8_t from = cells[seed];
    std::vector<std::ptrdiff_t> found{seed};
    cells[seed] = to;
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const std::ptrdiff_t stride : strides) {
            for (const std::ptrdiff_t other : {found[next] - stride, found[next] + stride}) {
                if (other >= first && other < end && cells[other] == from) {
                    cells[other] = to;
                    found.push_back(other);
                }
            }
        }
    }
    return found;
}

/// Grows outward from what is kept, nearest first, and lays a line of cells to each piece that it meets.
class Bridger {
public:
    static constexpr std::uint8_t loose = 2;
    static constexpr std::uint8_t kept = 1;

    Bridger(Cells& cells, int widest_gap)
        : cells_(cells),
          strides_(cells.strides()),
          gaps_(cells.full.size(), static_cast<std::uint8_t>(widest_gap + 1)) {}

    void run(std::ptrdiff_t seed, std::size_t full_cells) {
        keep(seed);
        while (!frontier_.empty() && kept_cells_ < full_cells) {
            const std::ptrdiff_t cell = frontier_.front();
            frontier_.pop_front();
            for (const std::ptrdiff_t stride : strides_) {
                reach(cell, cell - stride);
                reach(cell, cell + stride);
            }
        }
    }

private:
    std::uint8_t& gap(std::ptrdiff_t cell) { return gaps_[static_cast<std::size_t>(cell)]; }

    bool is_outermost(std::ptrdiff_t cell) const {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::ptrdiff_t at = cell / strides_[axis] % cells_.counts[axis];
            if (at == 0 || at == cells_.counts[axis] - 1) {
                return true;
            }
        }
        return false;
    }

    void keep(std::ptrdiff_t seed) {
        for (const std::ptrdiff_t cell : remark(cells_, seed, kept, strides_, 0, std::ssize(cells_.full))) {
            gap(cell) = 0;
            frontier_.push_front(cell);
            ++kept_cells_;
        }
    }

    void reach(std::ptrdiff_t from, std::ptrdiff_t cell) {
        if (cells_[cell] == loose) {
            lay_line(from);
            keep(cell);
        } else if (gap(from) + 1 < gap(cell) && !is_outermost(cell)) {
            gap(cell) = static_cast<std::uint8_t>(gap(from) + 1);
            frontier_.push_back(cell);
        }
    }

    void lay_line(std::ptrdiff_t cell) {
        while (gap(cell) > 0) {
            cells_[cell] = kept;
            const std::ptrdiff_t from = cell;
            for (const std::ptrdiff_t stride : strides_) {
                for (const std::ptrdiff_t other : {from - stride, from + stride}) {
                    cell = gap(other) < gap(cell) ? other : cell;
                }
            }
        }
    }

    Cells& cells_;
    std::array<std::ptrdiff_t, 3> strides_;
    std::vector<std::uint8_t> gaps_; ///< For each cell: how many steps it is from what is kept.
    std::deque<std::ptrdiff_t> frontier_;
    std::size_t kept_cells_ = 0;
};

} // namespace

Cells cells_inside(const Surface& surface, const Bounds& box, float middle_x, float step) {
    // Half a step in, so that no centre lies on a flat sole or a flat back.
    const Vec3 origin{middle_x - (std::ceil((middle_x - box.low.x) / step) + 1) * step, box.low.y - step / 2,
                      box.low.z - step / 2};
    const Vec3 span = (box.high - origin) / step;
    const auto count = [](float cells) { return static_cast<std::ptrdiff_t>(cells) + 2; };
    Cells cells{origin, step, {count(span.x), count(span.y), count(span.z)}};
    cells.full.resize(static_cast<std::size_t>(cells.counts[0] * cells.counts[1] * cells.counts[2]));
    std::vector<std::vector<Span>> columns;
    for (std::vector<Piercing>& piercings : pierce_columns(surface, cells)) {
        columns.push_back(spans_of(piercings, closed_gap_cells));
    }
    for (int round = 0; round < patched_cells; ++round) {
        patch_holes(columns, cells.counts[0]);
    }
    for (std::ptrdiff_t column = 0; column < std::ssize(columns); ++column) {
        const std::ptrdiff_t start = column / cells.counts[0] * cells.strides()[1] + column % cells.counts[0];
        for (const Span& inside : columns[static_cast<std::size_t>(column)]) {
            const CellRun run(inside.from, inside.to, cells.counts[2]);
            for (std::ptrdiff_t z = run.first; z <= run.last && inside.length() >= thinnest_cells; ++z) {
                cells[start + z * cells.counts[0]] = 1;
            }
        }
    }
    return cells;
}

void fill_hollows(Cells& cells) {
    constexpr std::uint8_t outside = 2;
    const auto [along_x, layer, along_z] = cells.strides();
    for (std::ptrdiff_t first = 0; first < std::ssize(cells.full); first += layer) {
        remark(cells, first, outside, std::array{along_x, along_z}, first, first + layer);
    }
    for (std::uint8_t& mark : cells.full) {
        mark = mark == outside ? 0 : 1;
    }
}

void join_pieces(Cells& cells, int widest_gap) {
    std::size_t full_cells = 0;
    std::size_t most = 0;
    std::ptrdiff_t largest = 0;
    for (std::ptrdiff_t cell = 0; cell < std::ssize(cells.full); ++cell) {
        if (cells[cell] == 1) {
            const std::size_t count =
                remark(cells, cell, Bridger::loose, cells.strides(), 0, std::ssize(cells.full)).size();
            largest = count > most ? cell : largest;
            most = std::max(most, count);
            full_cells += count;
        }
    }
    if (most > 0) {
        Bridger(cells, widest_gap).run(largest, full_cells);
    }
    std::ranges::replace(cells.full, Bridger::loose, std::uint8_t{0});
}

} // namespace weightroom::autorig
