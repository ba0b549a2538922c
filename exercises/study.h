#pragma once

// Setups: versions of one character that a learner switches between and compares.

#include "exercises/readings.h"

namespace weightroom {

struct Setup {
    std::string id;
    std::string title;
    std::string summary;
    Skinning skinning;

    std::optional<BindMethod> bind;
    std::vector<FaultRecipe> faults;
    bool twist = false; ///< Whether the twist joints have weight, and are driven.

    std::vector<int> variants; ///< Those that have it. Empty for all.

    /// Whether its weights are other than the lesson's.
    bool has_own_weights() const { return bind || !faults.empty() || twist; }
    bool is_in(std::size_t variant) const;
};

struct Study {
    std::vector<Setup> setups;
    bool blind = false; ///< The seed shuffles them, and they go by letters.
    std::vector<Target> readings;
    bool auto_normalize = true;
    bool bones = true; ///< Whether they are drawn to begin with.
    int twist_bones = 0;
    bool widen = false;
};

/// In place of a setup's id: all of them, side by side.
inline constexpr std::string_view all_setups = "all";

/// Those of the attempt's variant, in the order to show them. None without a study.
std::vector<const Setup*> setups_of(const Attempt& attempt);
/// Null without a study.
const Setup* setup_on(const Attempt& attempt);
/// Whether the learner is looking at all of them.
bool side_by_side(const Attempt& attempt);
/// Whether a blind study is still keeping its secret.
bool blinded(const Attempt& attempt);
/// Its title, or its letter, or both once the secret is out.
std::string label_of(const Attempt& attempt, const Setup& setup);
/// Whether the learner's edits hold in both.
bool share_weights(const Setup& a, const Setup& b);

/// How the setup that is on skins the character.
Skinning skinning_of(const Attempt& attempt);

/// The pose, with any joints that the setup drives turned as well. By default that is the one that is on.
Pose driven_pose(const Attempt& attempt, Pose pose);
Pose driven_pose(const Attempt& attempt, const Setup& setup, Pose pose);

/// Whether the setup has been seen near the end of the movement with that index.
bool tested(const Attempt& attempt, const Setup& setup, std::size_t movement);
/// Writes down what the present pose tests.
void note_tested(const Attempt& attempt, Record& record);

/// The numbers below `count`, in an order that the seed and the salt choose alike on every machine.
std::vector<std::size_t> shuffled(std::size_t count, Seed seed, Seed salt);

} // namespace weightroom
