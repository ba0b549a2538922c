#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "gpu/device.h"

namespace weightroom::gpu {

/// An array in a device's memory. It may be empty. The device must outlive it.
template <typename Item>
class Buffer {
public:
    Buffer(Device& device, std::size_t count)
        : device_(device),
          items_(count == 0 ? nullptr : static_cast<Item*>(device.allocate(count * sizeof(Item)))) {}
    /// With room for at least `room`.
    Buffer(Device& device, std::span<const Item> items, std::size_t room = 0)
        : Buffer(device, std::max(room, items.size())) {
        write(items);
    }
    ~Buffer() {
        if (items_ != nullptr) {
            device_.release(items_);
        }
    }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    /// Null when it is empty.
    Item* data() const { return items_; }

    void write(std::span<const Item> items, std::size_t first = 0) {
        if (!items.empty()) {
            device_.upload(items_ + first, items.data(), items.size_bytes());
        }
    }
    /// Fills `items` from the start.
    void read(std::span<Item> items) const {
        if (!items.empty()) {
            device_.download(items.data(), items_, items.size_bytes());
        }
    }

private:
    Device& device_;
    Item* items_;
};

} // namespace weightroom::gpu
