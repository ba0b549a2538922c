#include "app/screens/clip_list.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/io/model.h"
#include "exercises/rigging/posture.h"

namespace weightroom {

void ClipList::follow(const Model* model, const std::shared_ptr<const Body>& body,
                      const std::shared_ptr<const Rigging>& rigging, Playback& playback) {
    if (body == body_ && rigging == rigging_) {
        return;
    }
    if (std::exchange(body_, body) != body) {
        stress_ = stress_takes(*body);
    }
    rigging_ = rigging;
    const std::shared_ptr<const Take> playing = take_at(playback.playhead);
    entries_.clear();
    for (const Clip& clip : model != nullptr ? std::span(model->clips) : std::span<const Clip>()) {
        entries_.push_back(
            {clip.name.empty() ? fmt::format("Clip {}", entries_.size()) : clip.name, clip.seconds()});
    }
    for (const auto& take : rigging->takes) {
        entries_.push_back({take->name, take->seconds(), take});
    }
    for (const auto& take : stress_) {
        entries_.push_back({take->name, take->seconds(), take, true});
    }
    if (playing) {
        playback.playhead->clip = place_of_take(playing->name).value_or(entries_.size());
    }
    if (playback.playhead && playback.playhead->clip >= entries_.size()) {
        playback.leave_clip();
    }
}

std::shared_ptr<const Take> ClipList::take_at(const std::optional<Playhead>& playhead) const {
    return playhead && playhead->clip < entries_.size() ? entries_[playhead->clip].take : nullptr;
}

std::optional<std::size_t> ClipList::place_of_take(std::string_view name) const {
    const auto found =
        std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.take && entry.name == name; });
    return found == entries_.end() ? std::nullopt
                                   : std::optional(static_cast<std::size_t>(found - entries_.begin()));
}

} // namespace weightroom
