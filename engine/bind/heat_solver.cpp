#include "engine/bind/heat_solver.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <stdexcept>

#include "engine/bind/dissection.h"
#include "engine/parallel.h"

namespace weightroom {

/// A piece of the dissection. A point's rank is its place in the order of elimination.
struct HeatFront {
    std::uint32_t lowest = 0; ///< The piece has the ranks from here up to `end`.
    std::uint32_t first = 0;  ///< Of the ring that cuts it.
    std::uint32_t end = 0;
    std::vector<HeatFront> pieces;
    std::vector<std::uint32_t> border; ///< The ranks next to the piece, in order.
    Eigen::MatrixXd columns;           ///< The ring's columns of the factor: its own rows, then the border's.

    Eigen::Index own() const { return end - first; }
    Eigen::Index row_of(std::uint32_t rank) const {
        return rank < end ? rank - first : own() + (std::ranges::lower_bound(border, rank) - border.begin());
    }
};

namespace {

/// A piece of fewer points than this is not worth another thread.
constexpr std::uint32_t shared_piece = 1000;

HeatFront ranked(const Dissection& piece, std::vector<PointId>& by_rank) {
    HeatFront front{.lowest = static_cast<std::uint32_t>(by_rank.size())};
    for (const Dissection& inner : piece.pieces) {
        front.pieces.push_back(ranked(inner, by_rank));
    }
    front.first = static_cast<std::uint32_t>(by_rank.size());
    by_rank.insert(by_rank.end(), piece.nodes.begin(), piece.nodes.end());
    front.end = static_cast<std::uint32_t>(by_rank.size());
    return front;
}

constexpr Eigen::Index panel_rows = 8;

/// `panels` holds so many rows of a matrix at a time, column after column.
WR_VECTORIZED void subtract_panels(double* square, Eigen::Index size, const double* panels,
                                   Eigen::Index depth) {
    constexpr Eigen::Index width = panel_rows / 2;
    for (Eigen::Index column = 0; column < size; column += width) {
        const Eigen::Index top = column / panel_rows * panel_rows;
        const double* across = panels + top * depth + column % panel_rows;
        for (Eigen::Index row = top; row < size; row += panel_rows) {
            const double* down = panels + row * depth;
            double sums[width][panel_rows] = {};
            for (Eigen::Index at = 0; at < depth * panel_rows; at += panel_rows) {
#pragma GCC unroll 4
                for (Eigen::Index x = 0; x < width; ++x) {
#pragma GCC unroll 8
                    for (Eigen::Index y = 0; y < panel_rows; ++y) {
                        sums[x][y] += down[at + y] * across[at + x];
                    }
                }
            }
            for (Eigen::Index x = 0; x < std::min(width, size - column); ++x) {
                for (Eigen::Index y = 0; y < std::min(panel_rows, size - row); ++y) {
                    square[(column + x) * size + row + y] -= sums[x][y];
                }
            }
        }
    }
}

/// square -= rows × rowsᵀ, in its lower triangle. Most of a factorisation is this, and Eigen's own is held to
/// the vectors that every processor has.
void subtract_square(Eigen::MatrixXd& square, const Eigen::Ref<const Eigen::MatrixXd>& rows) {
    const Eigen::Index count = (rows.rows() + panel_rows - 1) / panel_rows;
    Eigen::Matrix<double, panel_rows, Eigen::Dynamic> panels(panel_rows, count * rows.cols());
    panels.rightCols(rows.cols()).setZero();
    for (Eigen::Index panel = 0; panel < count; ++panel) {
        const Eigen::Index height = std::min(panel_rows, rows.rows() - panel * panel_rows);
        panels.block(0, panel * rows.cols(), height, rows.cols()) =
            rows.middleRows(panel * panel_rows, height);
    }
    subtract_panels(square.data(), square.rows(), panels.data(), rows.cols());
}

class Factorer {
public:
    Factorer(std::span<const Link> links, std::span<const double> strengths,
             std::span<const std::uint32_t> ranks, Task& task)
        : links_(links), ranks_(ranks), task_(task), diagonal_(ranks.size()) {
        for (PointId point = 0; point < ranks.size(); ++point) {
            diagonal_[ranks[point]] = strengths[point];
        }
        for (const auto& [a, b, conductance] : links) {
            diagonal_[ranks[a]] += conductance;
            diagonal_[ranks[b]] += conductance;
        }
        upward_ = IndexLists::gathered(ranks.size(), [&](const auto& add) {
            for (std::uint32_t link = 0; link < links.size(); ++link) {
                add(std::min(ranks[links[link].a], ranks[links[link].b]), link);
            }
        });
    }

    /// Returns what eliminating the piece adds to the equations of its border, as a lower triangle.
    Eigen::MatrixXd factor(HeatFront& front) const {
        std::vector<Eigen::MatrixXd> updates(front.pieces.size());
        const bool large = front.end - front.lowest >= shared_piece;
        for_each_range(updates.size(), large ? 1 : updates.size(), [&](std::size_t first, std::size_t last) {
            for (std::size_t piece = first; piece < last; ++piece) {
                updates[piece] = factor(front.pieces[piece]);
            }
        });
        if (large) {
            task_.report(task_.share());
        }
        find_border(front);
        const Eigen::Index outer = std::ssize(front.border);
        front.columns.setZero(front.own() + outer, front.own());
        Eigen::MatrixXd update = Eigen::MatrixXd::Zero(outer, outer);
        add_links(front);
        for (std::size_t piece = 0; piece < updates.size(); ++piece) {
            add_update(front, update, front.pieces[piece].border, updates[piece]);
        }
        eliminate(front.columns, update);
        return update;
    }

private:
    std::uint32_t upper_rank(std::uint32_t link) const {
        return std::max(ranks_[links_[link].a], ranks_[links_[link].b]);
    }

    void find_border(HeatFront& front) const {
        std::vector<std::uint32_t> border;
        for (const HeatFront& piece : front.pieces) {
            border.insert(border.end(), std::ranges::lower_bound(piece.border, front.end),
                          piece.border.end());
        }
        for (std::uint32_t rank = front.first; rank < front.end; ++rank) {
            for (const std::uint32_t link : upward_[rank]) {
                if (upper_rank(link) >= front.end) {
                    border.push_back(upper_rank(link));
                }
            }
        }
        make_distinct(border);
        front.border.assign(border.begin(), border.end());
    }

    void add_links(HeatFront& front) const {
        for (std::uint32_t rank = front.first; rank < front.end; ++rank) {
            const Eigen::Index column = rank - front.first;
            front.columns(column, column) = diagonal_[rank];
            for (const std::uint32_t link : upward_[rank]) {
                front.columns(front.row_of(upper_rank(link)), column) -= links_[link].conductance;
            }
        }
    }

    static void add_update(HeatFront& front, Eigen::MatrixXd& update, std::span<const std::uint32_t> ranks,
                           const Eigen::MatrixXd& inner) {
        std::vector<Eigen::Index> rows(ranks.size());
        std::ranges::transform(ranks, rows.begin(), [&](std::uint32_t rank) { return front.row_of(rank); });
        for (std::size_t column = 0; column < rows.size(); ++column) {
            const bool own = rows[column] < front.own();
            const Eigen::Index skipped = own ? 0 : front.own();
            double* to = (own ? front.columns : update).col(rows[column] - skipped).data();
            const double* from = inner.col(static_cast<Eigen::Index>(column)).data();
            for (std::size_t row = column; row < rows.size(); ++row) {
                to[rows[row] - skipped] += from[row];
            }
        }
    }

    static void eliminate(Eigen::MatrixXd& columns, Eigen::MatrixXd& update) {
        if (columns.cols() == 0) {
            return;
        }
        Eigen::Ref<Eigen::MatrixXd> ring = columns.topRows(columns.cols());
        if (Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>>(ring).info() != Eigen::Success) {
            throw std::runtime_error("The heat equations could not be solved. Try the voxel method.");
        }
        if (auto outer = columns.bottomRows(update.rows()); update.rows() > 0) {
            ring.triangularView<Eigen::Lower>().transpose().solveInPlace<Eigen::OnTheRight>(outer);
            subtract_square(update, outer);
        }
    }

    std::span<const Link> links_;
    std::span<const std::uint32_t> ranks_;
    Task& task_;
    std::vector<double> diagonal_; ///< By rank.
    IndexLists upward_;            ///< For each rank: its links to higher ones.
};

/// One solve: up through the pieces that have a target, and down through those that are warm.
struct Substitution {
    std::span<const PointId> by_rank;
    Eigen::VectorXd heat; ///< By rank.
    float floor = 0;
    std::vector<std::uint32_t> target_ranks;
    Eigen::VectorXd rows;
    Column found;

    bool has_target(const HeatFront& front) const {
        const auto next = std::ranges::lower_bound(target_ranks, front.lowest);
        return next != target_ranks.end() && *next < front.end;
    }

    auto load(const HeatFront& front) {
        const Eigen::Index size = front.columns.rows();
        if (rows.size() < size) {
            rows.resize(size);
        }
        rows.head(front.own()) = heat.segment(front.first, front.own());
        for (std::size_t row = 0; row < front.border.size(); ++row) {
            rows[front.own() + static_cast<Eigen::Index>(row)] = heat[front.border[row]];
        }
        return rows.head(size);
    }

    void forward(const HeatFront& front) {
        if (!has_target(front)) {
            return;
        }
        for (const HeatFront& piece : front.pieces) {
            forward(piece);
        }
        auto values = load(front);
        for (Eigen::Index column = 0; column < front.own(); ++column) {
            const Eigen::Index below = values.size() - column - 1;
            values[column] /= front.columns(column, column);
            values.tail(below) -= values[column] * front.columns.col(column).tail(below);
        }
        heat.segment(front.first, front.own()) = values.head(front.own());
        for (std::size_t row = 0; row < front.border.size(); ++row) {
            heat[front.border[row]] = values[front.own() + static_cast<Eigen::Index>(row)];
        }
    }

    void backward(const HeatFront& front) {
        if (!has_target(front) &&
            std::ranges::none_of(front.border, [&](std::uint32_t rank) { return heat[rank] > floor; })) {
            return;
        }
        auto values = load(front);
        for (Eigen::Index column = front.own(); column-- > 0;) {
            const Eigen::Index below = values.size() - column - 1;
            values[column] =
                (values[column] - front.columns.col(column).tail(below).dot(values.tail(below))) /
                front.columns(column, column);
            if (values[column] > floor) {
                found.push_back({by_rank[front.first + static_cast<std::size_t>(column)],
                                 static_cast<float>(values[column] - floor)});
            }
        }
        heat.segment(front.first, front.own()) = values.head(front.own());
        for (const HeatFront& piece : front.pieces) {
            backward(piece);
        }
    }
};

IndexLists graph_of(std::span<const Link> links, std::size_t points) {
    return IndexLists::gathered(points, [&](const auto& add) {
        for (const Link& link : links) {
            add(link.a, link.b);
            add(link.b, link.a);
        }
    });
}

} // namespace

struct HeatSolver::Factors {
    std::span<const double> strengths;
    std::vector<PointId> by_rank;
    std::vector<std::uint32_t> ranks;
    HeatFront whole;
};

HeatSolver::HeatSolver(std::span<const Link> links, std::span<const double> strengths, Task& task)
    : factors_(std::make_unique<Factors>()) {
    Factors& factors = *factors_;
    factors.strengths = strengths;
    factors.whole = ranked(dissect(graph_of(links, strengths.size()), task), factors.by_rank);
    factors.ranks.resize(strengths.size());
    for (std::uint32_t rank = 0; rank < strengths.size(); ++rank) {
        factors.ranks[factors.by_rank[rank]] = rank;
    }
    Factorer(links, strengths, factors.ranks, task).factor(factors.whole);
}

HeatSolver::~HeatSolver() = default;

Column HeatSolver::solve(const Column& targets, float floor) const {
    const Factors& factors = *factors_;
    Substitution pass{
        .by_rank = factors.by_rank, .heat = Eigen::VectorXd::Zero(std::ssize(factors.ranks)), .floor = floor};
    for (const auto& [point, weight] : targets) {
        pass.heat[factors.ranks[point]] = weight * factors.strengths[point];
        pass.target_ranks.push_back(factors.ranks[point]);
    }
    std::ranges::sort(pass.target_ranks);
    pass.forward(factors.whole);
    pass.backward(factors.whole);
    return std::move(pass.found);
}

} // namespace weightroom
