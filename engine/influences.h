#pragma once

// An influence is one joint's pull on one vertex, and its weight is how strong that pull is.

// g++ 12 takes the copying of an empty row's unused room for a read of something uninitialised.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <absl/container/inlined_vector.h>
#pragma GCC diagnostic pop

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/ids.h"

namespace weightroom {

struct Influence {
    JointId joint = 0;
    float weight = 0;
    bool operator==(const Influence&) const = default;
};

/// One vertex's influences, any number of them: in order of joint, no joint twice, every weight above 0.
/// They need not sum to 1. Empty means unweighted. Up to four take no allocation.
using Influences = absl::InlinedVector<Influence, 4>;

template <typename Test>
void drop_if(Influences& row, const Test& unwanted) {
    row.erase(std::remove_if(row.begin(), row.end(), unwanted), row.end());
}

/// How far a sum may be from 1 and still count as normalised: well above what 16-bit storage loses.
inline constexpr float sum_tolerance = 0.001F;

float weight_of(const Influences& row, JointId joint);
float weight_sum(const Influences& row);

/// Keeps the row in order. A weight of 0 or less removes the influence.
void set_weight(Influences& row, JointId joint, float weight);

/// row += other × scale
void add_scaled(Influences& row, const Influences& other, float scale);

/// Scales the row to a sum of 1. An empty row stays empty.
void normalize(Influences& row);

/// The joint with most weight; the first of them in a tie.
std::optional<JointId> dominant_joint(const Influences& row);

/// The share of the row's weight that is on the marked joints. 0 for an empty row.
float carried_share(const Influences& row, const std::vector<bool>& carried);

/// The sum over all joints of the absolute difference in weight: 0 to 2 for normalised rows.
float difference(const Influences& a, const Influences& b);

} // namespace weightroom
