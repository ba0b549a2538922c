#pragma once

#include <memory>

#include "engine/mesh.h"

namespace weightroom {

/// Triangles in small heaps of neighbours, each in a box, so that a search can pass most of them over. Unlike
/// a TriangleTree it is quick to make, quicker to fit to another pose, and cheap to copy.
class TriangleBoxes {
public:
    struct Entry {
        Triangle corners{};
        std::uint32_t index = 0;
    };

    TriangleBoxes(std::span<const Vec3> positions, std::span<const Triangle> triangles);

    /// To another pose of the same mesh.
    void refit(std::span<const Vec3> positions);
    /// To a pose that differs from the last only in a few vertices, which were at these places.
    void refit(std::span<const Vec3> positions, std::span<const Vec3> left);

    std::size_t heaps() const { return boxes_.size(); }
    std::span<const Entry> heap(std::size_t index) const;
    const Bounds& box(std::size_t heap) const { return boxes_[heap]; }

    /// Calls `visit(entry)` for the triangles of each box that passes `worth(box)`, as any box around it
    /// must.
    template <typename Worth, typename Visit>
    void search(const Worth& worth, const Visit& visit) const {
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            if (!worth(groups_[group])) {
                continue;
            }
            for (std::size_t at = group * group_heaps; at < (group + 1) * group_heaps && at < heaps(); ++at) {
                for (const Entry& entry : worth(box(at)) ? heap(at) : std::span<const Entry>()) {
                    visit(entry);
                }
            }
        }
    }

    /// What the plain `first_hit` finds. The positions are those that the boxes fit.
    std::optional<Hit> first_hit(std::span<const Vec3> positions, const Ray& ray) const;

private:
    static constexpr std::size_t heap_triangles = 32;
    static constexpr std::size_t group_heaps = 32;

    /// Fits the group's heaps that pass `stale(box)`, and then the group.
    template <typename Stale>
    void refit_group(std::size_t group, std::span<const Vec3> positions, const Stale& stale);

    std::shared_ptr<const std::vector<Entry>> entries_;
    std::vector<Bounds> boxes_;
    std::vector<Bounds> groups_;
};

} // namespace weightroom
