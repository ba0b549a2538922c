#include "engine/weights.h"

#include <utility>

namespace weightroom {

Weights::Weights(std::size_t rows, const Influences& row) {
    resize(rows);
    if (!row.empty()) {
        std::fill(begin(), end(), row);
    }
}

Weights::Weights(std::initializer_list<Influences> rows) {
    for (const Influences& row : rows) {
        push_back(row);
    }
}

Weights::Weights(const Weights& other) : pages_(other.pages_), size_(other.size_) {
    std::ranges::for_each(pages_, unshare);
}

Weights::Weights(Weights&& other) noexcept
    : pages_(std::move(other.pages_)), size_(std::exchange(other.size_, 0)) {}

Weights& Weights::operator=(const Weights& other) {
    *this = Weights(other);
    return *this;
}

Weights& Weights::operator=(Weights&& other) noexcept {
    pages_ = std::exchange(other.pages_, {});
    size_ = std::exchange(other.size_, 0);
    return *this;
}

Weights::~Weights() = default;

Weights Weights::sharing() const {
    Weights copy;
    copy.pages_ = pages_;
    copy.size_ = size_;
    return copy;
}

std::vector<VertexId> Weights::rows_unlike(const Weights& other) const {
    std::vector<VertexId> rows;
    for (std::size_t page = 0; page < pages_.size(); ++page) {
        if (pages_[page] == other.pages_[page]) {
            continue;
        }
        for (std::size_t row = 0; row < page_rows; ++row) {
            if ((*pages_[page])[row] != (*other.pages_[page])[row]) {
                rows.push_back(static_cast<VertexId>(page * page_rows + row));
            }
        }
    }
    return rows;
}

void Weights::resize(std::size_t rows) {
    for (std::size_t row = rows; row < size_; ++row) {
        (*this)[row].clear();
    }
    const std::size_t had = pages_.size();
    pages_.resize((rows + page_rows - 1) / page_rows);
    for (std::size_t page = had; page < pages_.size(); ++page) {
        pages_[page] = std::make_shared<Page>();
    }
    size_ = rows;
}

void Weights::push_back(Influences row) {
    resize(size_ + 1);
    (*this)[size_ - 1] = std::move(row);
}

void Weights::append(Weights rows) {
    if (empty()) {
        *this = std::move(rows);
        return;
    }
    for (Influences& row : rows) {
        push_back(std::move(row));
    }
}

bool Weights::operator==(const Weights& other) const {
    return size_ == other.size_ && std::ranges::equal(pages_, other.pages_, [](const auto& a, const auto& b) {
               return a == b || *a == *b;
           });
}

void Weights::unshare(std::shared_ptr<Page>& page) {
    page = std::make_shared<Page>(*page);
}

} // namespace weightroom
