#include "engine/bind/limbs.h"

#include <algorithm>
#include <map>
#include <set>

#include "engine/rig/body_parts.h"
#include "engine/rig/flesh.h"

namespace weightroom {
namespace {

/// The flesh around a bone is felt with a wheel of rays at each of these shares of its length.
constexpr std::array stations{0.2F, 0.5F, 0.8F};
constexpr int spokes = 12;
constexpr std::size_t rays = stations.size() * spokes;

/// The way that a limb runs at a joint is judged over this many of its thicknesses on each side.
constexpr float judged_thicknesses = 3;
/// The cut under a head starts to dip this share of the neck's thickness forward, and by up to this share of
/// its length.
constexpr float throat_share = 0.5F;
constexpr float chin_share = 0.9F;
/// A face lies within this many thicknesses of the skull from the head's joint. Beyond are ears, horns and
/// hair.
constexpr float face_thicknesses = 3;

/// Sets the slice's thickness, hosts and wrappers.
void feel_around(Slice& slice, const Surface& surface, const Sightlines& lines) {
    const Vec3 axis = normalized(slice.to - slice.from);
    const Vec3 across = normalized(cross(axis, std::abs(axis.y) < 0.8F ? Vec3{0, 1, 0} : Vec3{0, 0, 1}));
    std::vector<float> depths;
    std::map<std::uint32_t, std::size_t> hits;
    std::map<std::uint32_t, std::size_t> crossings;
    for (const float station : stations) {
        for (int spoke = 0; spoke < spokes && across != Vec3{}; ++spoke) {
            const Vec3 line =
                rotate(turn_about(axis, 360 * (static_cast<float>(spoke) + 0.5F) / spokes), across) *
                slice.thickness;
            if (const auto hit = lines.tree().first_crossing(lerp(slice.from, slice.to, station), line)) {
                depths.push_back(hit->along * slice.thickness);
                ++hits[surface.part[surface.triangles[hit->triangle][0]]];
            }
            std::set<std::uint32_t> crossed;
            lines.tree().first_crossing(lerp(slice.from, slice.to, station), line,
                                        [&](std::uint32_t triangle) {
                                            crossed.insert(surface.part[surface.triangles[triangle][0]]);
                                            return false;
                                        });
            for (const std::uint32_t part : crossed) {
                ++crossings[part];
            }
        }
    }
    if (4 * depths.size() >= rays) {
        std::sort(depths.begin(), depths.end());
        // A bone that runs along the skin, as a shin's does, feels next to no flesh on most sides.
        constexpr float least_share = 0.7F; // Of the mean distance to the skin that sees it.
        slice.thickness = std::max(depths[depths.size() / 2], least_share * slice.thickness);
    }
    for (const auto& [part, count] : crossings) {
        const bool host = 3 * hits[part] >= rays;
        if (host) {
            slice.hosts.push_back(part);
        }
        if (host || 2 * count > rays) {
            slice.wrappers.push_back(part);
        }
    }
}

/// Whether another of the joint's bones is this one's mirror image.
bool is_paired(const Joint& joint, Vec3 tip) {
    constexpr float tolerance = 0.15F; // Of the bone's length: joints are placed by hand.
    const Vec3 image{2 * joint.head.x - tip.x, tip.y, tip.z};
    const float near = tolerance * distance(joint.head, tip);
    return distance(image, tip) > near && std::any_of(joint.tips.begin(), joint.tips.end(), [&](Vec3 other) {
               return distance(image, other) < near;
           });
}

/// For each slice, the slices that carry its limb on in each direction.
struct Chains {
    std::vector<std::optional<std::size_t>> before;
    std::vector<std::optional<std::size_t>> after;
};

/// A limb runs on through a joint into that joint's bone, or into the one that turns least.
Chains chain_up(const std::vector<Slice>& slices, const Skeleton& skeleton) {
    constexpr float doubling_back = -0.7F; // The cosine of a turn so sharp that it starts another limb.
    Chains chains{std::vector<std::optional<std::size_t>>(slices.size()),
                  std::vector<std::optional<std::size_t>>(slices.size())};
    for (std::size_t upper = 0; upper < slices.size(); ++upper) {
        const Slice& above = slices[upper];
        float straightest = doubling_back;
        for (std::size_t lower = 0; lower < slices.size() && !above.strut; ++lower) {
            const Slice& below = slices[lower];
            if (skeleton[below.joint].parent != above.joint || below.from != above.to || below.strut) {
                continue;
            }
            const float turn = dot(normalized(above.to - above.from), normalized(below.to - below.from));
            if (turn > doubling_back) {
                chains.before[lower] = upper;
            }
            if (turn > straightest && !is_paired(skeleton[below.joint], below.to)) {
                straightest = turn;
                chains.after[upper] = lower;
            }
        }
    }
    return chains;
}

/// The way that a limb runs over `reach`, from the slice `at` on through `next`.
Vec3 run_of(const std::vector<Slice>& slices, std::span<const std::optional<std::size_t>> next,
            std::optional<std::size_t> at, float reach) {
    Vec3 run;
    for (; at && reach > 0; at = next[*at]) {
        const Vec3 bone = slices[*at].to - slices[*at].from;
        run += normalized(bone) * std::min(reach, length(bone));
        reach -= length(bone);
    }
    return normalized(run);
}

/// A cut halves the angle of the limb. That is judged over some way, since the short bones of a spine zigzag,
/// and cuts square to them would cross before they reached the belly.
void place_cuts(std::vector<Slice>& slices, const Chains& chains) {
    const auto cut = [&](std::optional<std::size_t> upper, std::optional<std::size_t> lower) {
        const float reach = judged_thicknesses * std::min(slices[upper ? *upper : *lower].thickness,
                                                          slices[lower ? *lower : *upper].thickness);
        return normalized(run_of(slices, chains.before, upper, reach) +
                          run_of(slices, chains.after, lower, reach));
    };
    for (std::size_t index = 0; index < slices.size(); ++index) {
        slices[index].first_cut.normal = cut(chains.before[index], index);
        if (chains.after[index] || slices[index].last_cut.normal != Vec3{}) {
            slices[index].last_cut.normal = cut(index, chains.after[index]);
        }
    }
}

/// A head's joint sits at the ears, above the chin, and yet the skull and the jaw move as one.
void shape_head(std::vector<Slice>& slices, const Skeleton& skeleton, const Anatomy& anatomy, JointId head) {
    const std::vector<bool> carried = carried_by(skeleton, head);
    const Vec3 pivot = skeleton[head].head;
    float neck_length = 0;
    for (auto above = skeleton[head].parent; above && anatomy.parts[*above] == BodyPart::neck;
         above = skeleton[*above].parent) {
        neck_length = distance(pivot, skeleton[*above].head);
    }
    float skull = 0;
    float throat = 0;
    for (const Slice& slice : slices) {
        skull = slice.joint == head ? std::max(skull, slice.thickness) : skull;
        throat = slice.joint == skeleton[head].parent ? throat_share * slice.thickness : throat;
    }
    const float dip = anatomy.on_all_fours ? 0 : chin_share * neck_length;
    for (Slice& slice : slices) {
        slice.facial =
            slice.facial || (carried[slice.joint] && distance(slice.to, pivot) < face_thicknesses * skull &&
                             slice.joint != head && anatomy.parts[slice.joint] != BodyPart::jaw);
        if (slice.joint == head) {
            slice.thickness = skull;
            slice.strut = false;
            slice.first_cut = {slice.first_cut.normal, throat, dip};
        } else if (slice.joint == skeleton[head].parent && slice.to == pivot) {
            slice.last_cut = {slice.last_cut.normal, throat, dip};
        }
    }
}

} // namespace

std::vector<Slice> slice_limbs(const Surface& surface, const Skeleton& skeleton, const Territory& territory,
                               const Sightlines& lines) {
    const auto children = children_of(skeleton);
    std::vector<Slice> slices;
    for (JointId index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        if (!joint.deforms) {
            continue;
        }
        const bool has_trunk = std::any_of(joint.tips.begin(), joint.tips.end(),
                                           [&](Vec3 tip) { return !is_paired(joint, tip); });
        for (const Vec3 tip : joint.tips) {
            const bool goes_on = std::any_of(
                children[index].begin(), children[index].end(),
                [&](JointId child) { return skeleton[child].deforms && skeleton[child].head == tip; });
            slices.push_back({.joint = index,
                              .from = joint.head,
                              .to = tip,
                              .last_cut = {goes_on ? normalized(tip - joint.head) : Vec3{}},
                              .thickness = territory.radii[index],
                              .strut = has_trunk && is_paired(joint, tip)});
        }
        // An authored bone may point at one child alone, as a pelvis does up the spine.
        for (const JointId child : children[index]) {
            const Vec3 head = skeleton[child].head;
            if (skeleton[child].deforms &&
                distance(head, nearest_on_bones(joint, head)) > same_place_share * surface.extent) {
                slices.push_back({.joint = index,
                                  .from = joint.head,
                                  .to = head,
                                  .last_cut = {normalized(head - joint.head)},
                                  .thickness = territory.radii[index],
                                  .strut = true});
            }
        }
    }
    for (Slice& slice : slices) {
        feel_around(slice, surface, lines);
    }
    place_cuts(slices, chain_up(slices, skeleton));
    const Anatomy anatomy = recognise_body(skeleton, bounds_of(surface.points));
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        // A snake's head is the root of its whole body, and not the end of a neck.
        const auto parent = skeleton[joint].parent;
        if (anatomy.parts[joint] == BodyPart::head && parent && skeleton[*parent].deforms) {
            shape_head(slices, skeleton, anatomy, joint);
        }
    }
    return slices;
}

std::vector<float> joint_thicknesses(std::span<const Slice> slices, JointId joints) {
    std::vector<float> thicknesses(joints);
    for (const Slice& slice : slices) {
        thicknesses[slice.joint] = std::max(thicknesses[slice.joint], slice.thickness);
    }
    return thicknesses;
}

} // namespace weightroom
