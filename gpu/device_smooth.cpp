#include "gpu/device_smooth.h"

#include <array>

#include "gpu/buffer.h"

namespace weightroom::gpu {
namespace {

/// Each of the two copies of the rows may take this much. Any GPU that the build supports has 4 GB.
constexpr std::size_t most_bytes = std::size_t{512} << 20U;

/// At the first try, a row has room for this many more joints than the longest has.
constexpr std::size_t spare_slots = 8;

struct HostRows {
    HostRows(const Weights& rows, std::size_t slots_each)
        : room(static_cast<std::uint32_t>(slots_each)), counts(rows.size()), slots(rows.size() * room) {
        for (std::uint32_t point = 0; point < rows.size(); ++point) {
            for (const auto [joint, weight] : rows[point]) {
                view().at(point, counts[point]++) = {joint, weight};
            }
        }
    }

    SlotRows view() { return {static_cast<std::uint32_t>(counts.size()), room, counts.data(), slots.data()}; }

    std::uint32_t room;
    std::vector<std::uint32_t> counts;
    std::vector<WeightSlot> slots;
};

/// Whether the rows had room enough. If so they hold the result.
bool run_passes(Device& device, const SmoothingPatch& patch, int passes, HostRows& rows) {
    const Buffer<float> strengths(device, patch.strengths);
    const Buffer<std::uint32_t> ring_starts(device, patch.ring_starts);
    const Buffer<std::uint32_t> rings(device, patch.rings);
    std::uint32_t was_crowded = 0;
    const Buffer<std::uint32_t> crowded(device, std::span(&was_crowded, 1));
    const std::size_t used_slots = std::ranges::max(rows.counts) * rows.counts.size();
    const auto used = std::span<const WeightSlot>(rows.slots).first(used_slots);
    // The points that are only read are in both copies, so that the two can change places.
    const std::array<Buffer<std::uint32_t>, 2> counts{{{device, rows.counts}, {device, rows.counts}}};
    const std::array<Buffer<WeightSlot>, 2> slots{
        {{device, used, rows.slots.size()}, {device, rows.slots.size()}}};
    device.copy(slots[1].data(), slots[0].data(), used.size_bytes());
    const auto copy = [&](std::size_t which) {
        return SlotRows{rows.view().points, rows.room, counts[which].data(), slots[which].data()};
    };
    std::size_t latest = 0;
    for (int pass = 0; pass < passes; ++pass, latest = 1 - latest) {
        device.launch(SmoothKernel{static_cast<std::uint32_t>(patch.strengths.size()), strengths.data(),
                                   ring_starts.data(), rings.data(), copy(latest), copy(1 - latest),
                                   crowded.data()});
    }
    crowded.read(std::span(&was_crowded, 1));
    if (was_crowded != 0) {
        return false;
    }
    counts[latest].read(rows.counts);
    const std::uint32_t longest = std::ranges::max(rows.counts);
    if (longest > rows.room) {
        throw DeviceError("the GPU smoothed a row to an impossible length");
    }
    slots[latest].read(std::span(rows.slots).first(longest * rows.counts.size()));
    return true;
}

/// These go into the user's work, so each must at least be a row, of joints that were there before.
Weights checked_rows(const SlotRows& found, const Weights& before) {
    JointId highest = 0;
    for (const Influences& row : before) {
        highest = std::max(highest, row.back().joint);
    }
    Weights rows(found.points);
    for (std::uint32_t point = 0; point < found.points; ++point) {
        Influences& row = rows[point];
        bool sound = found.counts[point] > 0;
        for (std::uint32_t slot = 0; slot < found.counts[point]; ++slot) {
            const auto [joint, weight] = found.at(point, slot);
            sound = sound && joint <= highest && std::isfinite(weight) && weight >= 0 &&
                    (row.empty() || row.back().joint < joint);
            row.push_back({static_cast<JointId>(joint), weight});
        }
        if (!sound) {
            throw DeviceError("the GPU smoothed a point to impossible weights");
        }
    }
    return rows;
}

} // namespace

bool smooth_on(Device& device, SmoothingPatch& patch, int passes) {
    if (patch.strengths.empty() || passes <= 0) {
        return true;
    }
    std::size_t longest = 0;
    for (const Influences& row : patch.rows) {
        longest = std::max(longest, row.size());
    }
    for (std::size_t room = longest + spare_slots;
         room * patch.rows.size() * sizeof(WeightSlot) <= most_bytes; room *= 2) {
        if (HostRows rows(patch.rows, room); run_passes(device, patch, passes, rows)) {
            patch.rows = checked_rows(rows.view(), patch.rows);
            return true;
        }
    }
    return false;
}

} // namespace weightroom::gpu
