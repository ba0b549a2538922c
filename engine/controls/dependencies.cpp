#include "engine/controls/dependencies.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/controls/solve.h"
#include "engine/disjoint_sets.h"

namespace weightroom::solving {
namespace {

/// A joint is placed by its parent and its own constraints, and settled once no chain will turn it again.
struct Stage {
    JointId joint = 0;
    bool settled = false;
    std::size_t index() const { return (std::size_t{joint} * 2) + (settled ? 1 : 0); }
};

enum class Link : std::uint8_t { itself, parent, target, pole, curve, chain };

struct Wait {
    Stage waiter;
    Stage on;
    Link link = Link::itself;
    ConstraintKind kind = ConstraintKind::ik;
};

/// For each joint, a number that it shares with the rest of its chain, and with any chain that overlaps that.
std::vector<std::uint32_t> chain_groups(const Armature& armature) {
    DisjointSets groups(armature.skeleton.size());
    for (const Constraint& constraint : armature.constraints) {
        if (turns_chain(constraint)) {
            for (const JointId joint : chain_of(armature.skeleton, constraint)) {
                groups.join(joint, constraint.owner);
            }
        }
    }
    return groups.numbered();
}

/// In order of the stage that waits.
std::vector<Wait> waits_in(const Armature& armature) {
    const std::vector<std::uint32_t> groups = chain_groups(armature);
    std::vector<Wait> waits;
    // Inside a chain, a bone reads another as it is before the chain is solved.
    const auto reading = [&](JointId reader, JointId read) {
        return Stage{read, groups[reader] != groups[read]};
    };
    for (JointId joint = 0; joint < armature.skeleton.size(); ++joint) {
        waits.push_back({{joint, true}, {joint, false}});
        if (const auto parent = armature.skeleton[joint].parent) {
            waits.push_back({{joint, false}, reading(joint, *parent), Link::parent});
        }
    }
    for (const Constraint& constraint : armature.constraints) {
        const Stage owner{constraint.owner, false};
        const ConstraintFields fields = fields_of(constraint.kind);
        if (fields.target && constraint.target) {
            const Stage target =
                fields.chain ? Stage{*constraint.target, true} : reading(owner.joint, *constraint.target);
            waits.push_back({owner, target, Link::target, constraint.kind});
        }
        if (!turns_chain(constraint)) {
            continue;
        }
        if (fields.pole && constraint.pole) {
            waits.push_back({owner, {*constraint.pole, true}, Link::pole, constraint.kind});
        }
        for (std::size_t at = 0; fields.curve && at < constraint.curve.size(); ++at) {
            waits.push_back({owner, {constraint.curve[at], true}, Link::curve, constraint.kind});
        }
        for (JointId joint = 0; joint < armature.skeleton.size(); ++joint) {
            if (groups[joint] == groups[owner.joint] && joint != owner.joint) {
                waits.push_back({{joint, true}, owner, Link::chain, constraint.kind});
            }
        }
    }
    std::stable_sort(waits.begin(), waits.end(),
                     [](const Wait& a, const Wait& b) { return a.waiter.index() < b.waiter.index(); });
    return waits;
}

struct Ordering {
    std::vector<JointId> order;
    std::vector<Wait> loop; ///< The first that was met, from joint to joint.
};

/// Depth first, with a stack of its own, since a chain may be thousands of joints long.
Ordering ordered(const Armature& armature) {
    enum class Visit : std::uint8_t { not_yet, open, closed };
    const std::vector<Wait> waits = waits_in(armature);
    std::vector<Visit> visits(std::size_t{armature.skeleton.size()} * 2);
    std::vector<std::size_t> next(visits.size(), waits.size());
    for (std::size_t at = waits.size(); at-- > 0;) {
        next[waits[at].waiter.index()] = at;
    }
    Ordering result;
    std::vector<Wait> path;
    for (JointId joint = 0; joint < armature.skeleton.size(); ++joint) {
        if (visits[Stage{joint}.index()] == Visit::not_yet) {
            path.push_back({{joint}, {joint}});
        }
        while (!path.empty()) {
            const Stage stage = path.back().on;
            visits[stage.index()] = Visit::open;
            const std::size_t at = next[stage.index()]++;
            if (at >= waits.size() || waits[at].waiter.index() != stage.index()) {
                visits[stage.index()] = Visit::closed;
                if (!stage.settled) {
                    result.order.push_back(stage.joint);
                }
                path.pop_back();
            } else if (visits[waits[at].on.index()] == Visit::not_yet) {
                path.push_back(waits[at]);
            } else if (visits[waits[at].on.index()] == Visit::open && result.loop.empty()) {
                const auto entry = std::find_if(path.begin(), path.end(), [&](const Wait& wait) {
                    return wait.on.index() == waits[at].on.index();
                });
                result.loop.assign(entry + 1, path.end());
                result.loop.push_back(waits[at]);
                std::erase_if(result.loop, [](const Wait& wait) { return wait.link == Link::itself; });
            }
        }
    }
    return result;
}

std::string in_words(const Skeleton& skeleton, const Wait& wait) {
    const std::string& waiter = skeleton[wait.waiter.joint].name;
    const std::string& other = skeleton[wait.on.joint].name;
    const std::string_view title = title_of(wait.kind);
    switch (wait.link) {
        case Link::parent:
            return fmt::format(R"("{}" is a child of "{}")", waiter, other);
        case Link::chain:
            return fmt::format(R"("{}" is turned by the {} on "{}")", waiter, title, other);
        case Link::pole:
            return fmt::format(R"(the {} on "{}" bends toward "{}")", title, waiter, other);
        case Link::curve:
            return fmt::format(R"(the {} on "{}" runs through "{}")", title, waiter, other);
        default:
            return fmt::format(R"(the {} on "{}" has "{}" as its target)", title, waiter, other);
    }
}

} // namespace

bool turns_chain(const Constraint& constraint) {
    return constraint.kind == ConstraintKind::ik
               ? constraint.target.has_value()
               : constraint.kind == ConstraintKind::spline_ik && constraint.curve.size() >= 2;
}

std::vector<JointId> chain_of(const Skeleton& skeleton, const Constraint& constraint) {
    std::vector<JointId> chain{constraint.owner};
    while (static_cast<int>(chain.size()) < constraint.chain && skeleton[chain.back()].parent) {
        chain.push_back(*skeleton[chain.back()].parent);
    }
    std::reverse(chain.begin(), chain.end());
    return chain;
}

std::vector<JointId> solve_order(const Armature& armature) {
    return ordered(armature).order;
}

std::string cycle_in_words(const Armature& armature) {
    const std::vector<Wait> loop = ordered(armature).loop;
    std::string links;
    for (const Wait& wait : loop) {
        links += links.empty() ? "" : (&wait == &loop.back() ? "; and " : "; ");
        links += in_words(armature.skeleton, wait);
    }
    return links;
}

} // namespace weightroom::solving

namespace weightroom {

std::vector<JointId> dependency_cycle(const Armature& armature) {
    std::vector<JointId> joints;
    for (const solving::Wait& wait : solving::ordered(armature).loop) {
        joints.push_back(wait.waiter.joint);
    }
    return joints;
}

} // namespace weightroom
