// The final check of a workbench, remembered.

#include <deque>
#include <mutex>

#include "exercises/rigging/rigging.h"

namespace weightroom {
namespace {

/// Enough to undo and redo a few steps. Each keeps a workbench alive.
constexpr std::size_t most_checks_kept = 4;

struct KnownCheck {
    Workbench bench;
    std::size_t file_clips = 0;
    int limit = 0;
    std::vector<FinalResult> results;
};

bool checks_alike(const Workbench& a, const Workbench& b) {
    Rigging unsigned_a = a.rigging();
    unsigned_a.sign_off = b.rigging().sign_off;
    return a.shared_body() == b.shared_body() && unsigned_a == b.rigging() &&
           a.weights().rows_unlike(b.weights()).empty();
}

} // namespace

std::vector<FinalResult> final_results(const Workbench& bench, std::size_t file_clips, int limit,
                                       Task& task) {
    static std::mutex mutex;
    static std::deque<KnownCheck> kept;
    const Rigging& rigging = bench.rigging();
    {
        const std::scoped_lock lock(mutex);
        for (const KnownCheck& known : kept) {
            if (known.limit == limit && known.file_clips == file_clips && checks_alike(known.bench, bench)) {
                return with_answers(known.results, rigging.sign_off);
            }
        }
    }
    const Armature armature = armature_of(bench);
    std::vector<FinalResult> results = final_check({bench.body(), bench.weights(), armature, rigging.shapes,
                                                    rigging.takes, file_clips, rigging.sign_off, limit},
                                                   task);
    const std::scoped_lock lock(mutex);
    kept.push_front({bench, file_clips, limit, results});
    if (kept.size() > most_checks_kept) {
        kept.pop_back();
    }
    return results;
}

} // namespace weightroom
