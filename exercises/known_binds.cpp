#include "exercises/known_binds.h"

#include <algorithm>
#include <deque>
#include <mutex>

namespace weightroom {
namespace {

/// Every method of one study, and as many other characters.
constexpr std::size_t most_kept = 12;

struct Known {
    std::shared_ptr<const Body> body;
    BindMethod method = BindMethod::automatic;
    Weights weights;
};

bool same_joint(const Joint& a, const Joint& b) {
    return a.name == b.name && a.parent == b.parent && a.head == b.head && a.tips == b.tips &&
           a.deforms == b.deforms &&
           std::ranges::equal(a.motions, b.motions, {}, &Motion::axis, &Motion::axis);
}

bool same_body(const Body& a, const Body& b) {
    return std::ranges::equal(a.skeleton.joints, b.skeleton.joints, same_joint) &&
           a.mesh.positions == b.mesh.positions && a.mesh.triangles == b.mesh.triangles;
}

} // namespace

Weights known_bind(const std::shared_ptr<const Body>& body, BindMethod method,
                   const std::function<Weights()>& bind) {
    static std::mutex mutex;
    static std::deque<Known> kept;
    {
        const std::scoped_lock lock(mutex);
        for (const Known& known : kept) {
            if (known.method == method && same_body(*known.body, *body)) {
                return known.weights;
            }
        }
    }
    Weights weights = bind();
    const std::scoped_lock lock(mutex);
    kept.push_front({body, method, weights});
    kept.resize(std::min(kept.size(), most_kept));
    return weights;
}

} // namespace weightroom
