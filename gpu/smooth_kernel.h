#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/math.h"
#include "engine/skin/smoothing_rule.h"

namespace weightroom::gpu {

struct alignas(8) WeightSlot {
    std::uint32_t joint = 0;
    float weight = 0;
};

/// Rows of weights that all have the same room. Every point's first slot comes first, then every second, so
/// that the threads of a warp use memory side by side.
struct SlotRows {
    std::uint32_t points = 0;
    std::uint32_t room = 0;
    std::uint32_t* counts = nullptr;
    WeightSlot* slots = nullptr;

    WR_HOST_DEVICE WeightSlot& at(std::uint32_t point, std::uint32_t slot) const {
        return slots[std::size_t{slot} * points + point];
    }
};

/// One pass, with one thread for each point that moves. It rounds exactly as the CPU does.
struct SmoothKernel {
    std::uint32_t threads = 0;
    const float* strengths = nullptr;
    const std::uint32_t* ring_starts = nullptr;
    const std::uint32_t* rings = nullptr;
    SlotRows before;
    SlotRows after;
    std::uint32_t* crowded = nullptr; ///< Set to 1 when a row needs more room, which spoils the result.

    WR_HOST_DEVICE void operator()(std::uint32_t point) const {
        const std::uint32_t first = ring_starts[point];
        const std::uint32_t end = ring_starts[point + 1];
        const float step = first == end ? 0 : smoothing_step * strengths[point];
        std::uint32_t count = before.counts[point];
        for (std::uint32_t slot = 0; slot < count; ++slot) {
            const WeightSlot own = before.at(point, slot);
            after.at(point, slot) = {own.joint, own.weight * (1 - step)};
        }
        for (std::uint32_t at = first; at < end; ++at) {
            count = add_row(point, count, rings[at], step / static_cast<float>(end - first));
        }
        after.counts[point] = first == end ? count : drop_faint(point, count);
    }

    /// Returns how many slots the point has then.
    WR_HOST_DEVICE std::uint32_t add_row(std::uint32_t point, std::uint32_t count, std::uint32_t other,
                                         float scale) const {
        std::uint32_t place = 0;
        for (std::uint32_t slot = 0; slot < before.counts[other]; ++slot) {
            const WeightSlot theirs = before.at(other, slot);
            const float added = theirs.weight * scale;
            while (place < count && after.at(point, place).joint < theirs.joint) {
                ++place;
            }
            if (place < count && after.at(point, place).joint == theirs.joint) {
                after.at(point, place).weight += added;
            } else if (count == after.room) {
                *crowded = 1;
            } else if (added > 0) {
                for (std::uint32_t later = count++; later > place; --later) {
                    after.at(point, later) = after.at(point, later - 1);
                }
                after.at(point, place) = {theirs.joint, added};
            }
        }
        return count;
    }

    WR_HOST_DEVICE std::uint32_t drop_faint(std::uint32_t point, std::uint32_t count) const {
        float sum = 0;
        for (std::uint32_t slot = 0; slot < count; ++slot) {
            sum += after.at(point, slot).weight;
        }
        std::uint32_t kept = 0;
        float kept_sum = 0;
        for (std::uint32_t slot = 0; slot < count; ++slot) {
            if (const WeightSlot here = after.at(point, slot); here.weight >= faintest_smoothed_share * sum) {
                after.at(point, kept++) = here;
                kept_sum += here.weight;
            }
        }
        for (std::uint32_t slot = 0; slot < kept; ++slot) {
            after.at(point, slot).weight *= sum / kept_sum;
        }
        return kept;
    }
};

} // namespace weightroom::gpu
