#include "exercises/lottery.h"

#include <algorithm>

#include "engine/diagnose/strain.h"
#include "engine/plant/planters.h"
#include "engine/rig/kinship.h"
#include "exercises/planting.h"
#include "exercises/twins.h"

namespace weightroom {
namespace {

/// Lengths as shares of the model's size.
constexpr float thinnest_limb = 0.014F; ///< A forearm counts, and a finger does not.
constexpr float fault_spacing = 0.085F; ///< Between two faults, and between a patch and a joint under test.
constexpr float plain_travel = 0.08F; ///< How far a movement takes skin, or should, for a patch to stand out.
constexpr float mirror_gap = 0.05F;   ///< Between a patch and its mirror image.

/// A crease or a misplaced blend needs a real bend to show.
constexpr float least_bend_degrees = 60;

/// A far bone needs little weight to make a spike, but much less than this could pass for a fringe.
constexpr float faintest_bleed = 0.15F;

constexpr int tries_for_a_place = 4000;

class Lottery {
public:
    explicit Lottery(const Attempt& attempt)
        : attempt_(attempt), body_(attempt.body()), kinship_(body_.skeleton), dice_(attempt.seed()) {}

    std::vector<FaultRecipe> draw() {
        // A bleed comes first, since no count reports it and only a brush mends it.
        std::vector<FaultKind> kinds{FaultKind::bleed};
        for (const FaultKind kind : all_fault_kinds) {
            if (kind != FaultKind::bleed) {
                kinds.insert(kinds.begin() + 1 + static_cast<std::ptrdiff_t>(dice_.below(kinds.size())),
                             kind);
            }
        }
        std::vector<FaultRecipe> drawn;
        const auto wanted = static_cast<std::size_t>(attempt_.lesson().random_faults);
        for (std::size_t round = 0; round < wanted * kinds.size() && drawn.size() < wanted; ++round) {
            if (const auto recipe = place(kinds[round % kinds.size()])) {
                drawn.push_back(*recipe);
                taken_.push_back(recipe->at);
            }
        }
        return drawn;
    }

private:
    float share(float length) const { return length * body_.surface.extent; }

    bool is_free(Vec3 place) const {
        return std::ranges::none_of(taken_, [&](Vec3 other) {
            return std::min(distance(place, other), distance(body_.symmetry.reflected(place), other)) <
                   share(fault_spacing);
        });
    }

    std::optional<FaultRecipe> place(FaultKind kind) {
        const std::vector<Turn>& turns = attempt_.movements();
        for (int tried = 0; tried < tries_for_a_place && !turns.empty(); ++tried) {
            const Turn& turn = turns[dice_.below(turns.size())];
            const bool at_joint = reshapes_a_blend(kind) || kind == FaultKind::torn_seam;
            if (auto recipe = at_joint ? on_joint(kind, turn) : on_patch(kind, turn);
                recipe && is_free(recipe->at)) {
                return recipe;
            }
        }
        return std::nullopt;
    }

    /// Whether a long bone runs on from the joint each way, as at an elbow or a knee.
    bool is_hinge(JointId id) const {
        constexpr float long_bone = 4; // In radii of the limb.
        const Joint& joint = body_.skeleton[id];
        if (!joint.parent) {
            return false;
        }
        const Vec3 above = joint.head - body_.skeleton[*joint.parent].head;
        return std::min(length(above), distance(joint.head, mean_tip(joint))) >=
               long_bone * body_.territory.radii[id];
    }

    std::optional<FaultRecipe> on_joint(FaultKind kind, const Turn& turn) {
        const Joint& joint = body_.skeleton[turn.joint];
        const float radius = body_.territory.radii[turn.joint];
        const bool paired = is_paired(body_, turn.joint);
        FaultRecipe recipe{kind, joint_key(body_.skeleton, turn.joint), joint.head};
        recipe.both_sides = paired;
        if (kind == FaultKind::torn_seam) {
            recipe.weight = 0.4F;
            return has_seam(turn.joint) ? std::optional(recipe) : std::nullopt;
        }
        if (std::abs(turn.degrees) < least_bend_degrees) {
            return std::nullopt;
        }
        if (kind == FaultKind::pinch) {
            recipe.weight = dice_.between(0.52F, 0.6F);
            return recipe;
        }
        if (kind == FaultKind::volume_loss) {
            recipe.radius = 4.2F * radius;
        } else if (paired) {
            recipe.radius = 1.5F * radius;
            recipe.both_sides = false;
            recipe.joint = joint_key(body_.skeleton,
                                     dice_.one_in(2) ? turn.joint : *body_.symmetry.joint_twin[turn.joint]);
        }
        return recipe.radius > 0 && is_hinge(turn.joint) ? std::optional(recipe) : std::nullopt;
    }

    /// Whether a seam runs through the heart of the joint's blend, where welding a tear gives the sound
    /// weights back.
    bool has_seam(JointId id) const {
        constexpr float heart = 0.6F; // In radii of the limb, along it.
        const Surface& surface = body_.surface;
        const Joint& joint = body_.skeleton[id];
        const Vec3 along = normalized(mean_tip(joint) - joint.head);
        float farthest = -1;
        for (PointId point = 0; point < surface.size(); ++point) {
            if (surface.copies[point].size() > 1 && body_.territory.home(point) == id) {
                farthest = std::max(farthest, std::abs(dot(surface.points[point] - joint.head, along)));
            }
        }
        return farthest >= 0 && farthest < heart * body_.territory.radii[id];
    }

    bool faces_front(PointId point) const {
        constexpr float front_cosine = 0.6F;
        return body_.surface.normals[point].z > front_cosine;
    }

    std::optional<FaultRecipe> on_patch(FaultKind kind, const Turn& turn) {
        const auto point = static_cast<PointId>(dice_.below(body_.surface.size()));
        const Vec3 place = body_.surface.points[point];
        const JointId home = body_.territory.home(point);
        const float radius = body_.territory.radii[home];
        const bool by_a_joint = std::ranges::any_of(attempt_.movements(), [&](const Turn& other) {
            return distance(place, body_.skeleton[other.joint].head) < share(fault_spacing);
        });
        const float side = body_.symmetry.side(place) * body_.symmetry.side(body_.skeleton[turn.joint].head);
        if (!faces_front(point) || radius < share(thinnest_limb) || by_a_joint || !beside_bone(place, home) ||
            side <= 0 || !is_plain_limb(home) ||
            distance(place, body_.symmetry.reflected(place)) < share(mirror_gap)) {
            return std::nullopt;
        }
        FaultRecipe recipe{.kind = kind, .at = place, .both_sides = true};
        if (kind == FaultKind::too_many_influences || kind == FaultKind::not_normalized) {
            recipe.radius = share(dice_.between(0.03F, 0.04F));
            recipe.count = attempt_.lesson().limit + 3;
            recipe.weight = kind == FaultKind::not_normalized ? dice_.between(0.85F, 0.97F) : 0.02F;
            return recipe;
        }
        const std::vector<Affine> matrices = skinning_matrices(body_.skeleton, pose_of(turn));
        const bool carried = carried_by(body_.skeleton, turn.joint)[home];
        const float travel = distance(posed_place(place, {{turn.joint, 1}}, matrices), place);
        if (kind == FaultKind::unweighted) {
            recipe.radius = share(dice_.between(0.009F, 0.014F));
            return carried && travel >= share(plain_travel) ? std::optional(recipe) : std::nullopt;
        }
        recipe.joint = joint_key(body_.skeleton, turn.joint);
        recipe.radius = std::min(share(dice_.between(0.028F, 0.036F)), 1.2F * radius);
        recipe.weight = std::clamp(share(dice_.between(0.045F, 0.065F)) / travel, faintest_bleed, 0.35F);
        const bool stranger = !carried && kinship_.steps(turn.joint, home) > 2;
        return stranger && travel >= 2 * share(plain_travel) ? std::optional(recipe) : std::nullopt;
    }

    /// Round the middle of the bone, and so clear of the blends at its ends.
    bool beside_bone(Vec3 place, JointId home) const {
        constexpr float half_band = 0.22F; // Of the bone's length.
        const Joint& joint = body_.skeleton[home];
        const Vec3 bone = mean_tip(joint) - joint.head;
        return std::abs(dot(place - joint.head, bone) / dot(bone, bone) - 0.5F) < half_band;
    }

    /// A limb under test, or the trunk that carries one. A hand, a foot or a face is too busy a place to
    /// brush.
    bool is_plain_limb(JointId home) const {
        const std::vector<bool> carried = carried_by(body_.skeleton, home);
        return std::ranges::any_of(attempt_.movements(), [&](const Turn& turn) {
            return carried[turn.joint] && body_.symmetry.joint_twin[turn.joint] != turn.joint;
        });
    }

    const Attempt& attempt_;
    const Body& body_;
    Kinship kinship_;
    Dice dice_;
    std::vector<Vec3> taken_;
};

} // namespace

std::vector<FaultRecipe> recipes_of(const Attempt& attempt) {
    std::vector<FaultRecipe> recipes = attempt.lesson().variant(attempt.seed()).faults;
    if (attempt.lesson().random_faults > 0) {
        std::ranges::copy(Lottery(attempt).draw(), std::back_inserter(recipes));
    }
    return recipes;
}

} // namespace weightroom
