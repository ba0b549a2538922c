#pragma once

#include "app/screens/screen_state.h"

namespace weightroom {

struct Model;
struct Take;

/// The clips that a desk can play: the file's, then the takes that were made here, then the stress clips. A
/// playhead counts in this list.
class ClipList {
public:
    struct Entry {
        std::string name;
        float seconds = 0;
        std::shared_ptr<const Take> take; ///< Null for one of the file's.
        bool stress = false;
    };

    /// Costs nothing unless the body or the rigging is new. The playback keeps to its clip, or else stops.
    void follow(const Model* model, const std::shared_ptr<const Body>& body,
                const std::shared_ptr<const Rigging>& rigging, Playback& playback);

    const std::vector<Entry>& entries() const { return entries_; }
    /// Null at the bind pose, and in one of the file's clips.
    std::shared_ptr<const Take> take_at(const std::optional<Playhead>& playhead) const;
    std::optional<std::size_t> place_of_take(std::string_view name) const;

private:
    std::shared_ptr<const Body> body_;
    std::shared_ptr<const Rigging> rigging_;
    std::vector<std::shared_ptr<const Take>> stress_;
    std::vector<Entry> entries_;
};

} // namespace weightroom
