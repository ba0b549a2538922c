#pragma once

#include "app/session.h"
#include "engine/error.h"
#include "progress/store.h"

namespace weightroom {

/// A session that adds to the stored attempt at `position`. The store must outlive it.
std::unique_ptr<Session> stored_session(progress::Store& store, progress::Position position, Opening opening);

/// Runs `work`, and passes on a failure of the store as an InputError, which is what the program shows.
template <typename Work>
auto using_store(const Work& work) {
    try {
        return work();
    } catch (const progress::StoreError& error) {
        throw InputError(error.what());
    }
}

} // namespace weightroom
