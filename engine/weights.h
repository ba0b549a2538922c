#pragma once

#include <array>
#include <iterator>
#include <memory>

#include "engine/influences.h"

namespace weightroom {

/// One row for each vertex (or for each point, where a function says so). It is used as a vector is, and kept
/// in pages, so that a version which differs in a few rows can share the rest.
class Weights {
    template <typename Owner, typename Row>
    class Cursor;

public:
    using value_type = Influences;
    using iterator = Cursor<Weights, Influences>;
    using const_iterator = Cursor<const Weights, const Influences>;

    Weights() = default;
    explicit Weights(std::size_t rows, const Influences& row = {});
    Weights(std::initializer_list<Influences> rows);
    Weights(const Weights& other);
    Weights(Weights&& other) noexcept;
    Weights& operator=(const Weights& other);
    Weights& operator=(Weights&& other) noexcept;
    ~Weights();

    /// A copy that costs next to nothing: a page is copied only when either side is about to write to it. So
    /// threads may not write to either side at once, as they may to different rows of an ordinary copy.
    Weights sharing() const;
    /// In order. Pages that the two share are not looked at. `other` has as many rows.
    std::vector<VertexId> rows_unlike(const Weights& other) const;

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const Influences& operator[](std::size_t row) const {
        return (*pages_[row / page_rows])[row % page_rows];
    }
    Influences& operator[](std::size_t row) {
        std::shared_ptr<Page>& page = pages_[row / page_rows];
        if (page.use_count() > 1) {
            unshare(page);
        }
        return (*page)[row % page_rows];
    }
    const Influences& front() const { return (*this)[0]; }
    const Influences& back() const { return (*this)[size_ - 1]; }

    void resize(std::size_t rows);
    void push_back(Influences row);
    void append(Weights rows);

    iterator begin();
    iterator end();
    const_iterator begin() const;
    const_iterator end() const;

    bool operator==(const Weights& other) const;

private:
    static constexpr std::size_t page_rows = 128;
    using Page = std::array<Influences, page_rows>;

    static void unshare(std::shared_ptr<Page>& page);

    std::vector<std::shared_ptr<Page>> pages_; ///< Rows beyond the last are empty.
    std::size_t size_ = 0;
};

template <typename Owner, typename Row>
class Weights::Cursor {
public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Influences;
    using difference_type = std::ptrdiff_t;
    using pointer = Row*;
    using reference = Row&;

    Cursor() = default;
    Cursor(Owner& owner, std::size_t row) : owner_(&owner), row_(row) {}

    Row& operator*() const { return (*owner_)[row_]; }
    Row* operator->() const { return &**this; }
    Cursor& operator++() {
        ++row_;
        return *this;
    }
    Cursor operator++(int) { return {*owner_, row_++}; }
    bool operator==(const Cursor&) const = default;

private:
    Owner* owner_ = nullptr;
    std::size_t row_ = 0;
};

inline Weights::iterator Weights::begin() {
    return {*this, 0};
}
inline Weights::iterator Weights::end() {
    return {*this, size_};
}
inline Weights::const_iterator Weights::begin() const {
    return {*this, 0};
}
inline Weights::const_iterator Weights::end() const {
    return {*this, size_};
}

} // namespace weightroom
