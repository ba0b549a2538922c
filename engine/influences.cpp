#include "engine/influences.h"

#include <algorithm>
#include <cmath>

namespace weightroom {

float weight_of(const Influences& row, JointId joint) {
    for (const Influence& influence : row) {
        if (influence.joint == joint) {
            return influence.weight;
        }
    }
    return 0;
}

float weight_sum(const Influences& row) {
    float sum = 0;
    for (const Influence& influence : row) {
        sum += influence.weight;
    }
    return sum;
}

void set_weight(Influences& row, JointId joint, float weight) {
    const auto place = std::find_if(row.begin(), row.end(), [&](Influence i) { return i.joint >= joint; });
    const bool present = place != row.end() && place->joint == joint;
    if (weight > 0 && present) {
        place->weight = weight;
    } else if (weight > 0) {
        row.insert(place, {joint, weight});
    } else if (present) {
        row.erase(place);
    }
}

void add_scaled(Influences& row, const Influences& other, float scale) {
    std::size_t at = 0;
    for (const auto [joint, weight] : other) {
        while (at < row.size() && row[at].joint < joint) {
            ++at;
        }
        const bool present = at < row.size() && row[at].joint == joint;
        const float sum = (present ? row[at].weight : 0) + weight * scale;
        if (sum > 0 && present) {
            row[at].weight = sum;
        } else if (sum > 0) {
            row.insert(row.begin() + at, {joint, sum});
        } else if (present) {
            row.erase(row.begin() + at);
        }
    }
}

void normalize(Influences& row) {
    const float sum = weight_sum(row);
    for (Influence& influence : row) {
        influence.weight /= sum;
    }
}

std::optional<JointId> dominant_joint(const Influences& row) {
    const auto strongest = std::max_element(row.begin(), row.end(),
                                            [](Influence a, Influence b) { return a.weight < b.weight; });
    return strongest == row.end() ? std::nullopt : std::optional(strongest->joint);
}

float carried_share(const Influences& row, const std::vector<bool>& carried) {
    float share = 0;
    for (const Influence& influence : row) {
        share += carried[influence.joint] ? influence.weight : 0;
    }
    return row.empty() ? 0 : share / weight_sum(row);
}

float difference(const Influences& a, const Influences& b) {
    float total = 0;
    for (const Influence& influence : a) {
        total += std::abs(influence.weight - weight_of(b, influence.joint));
    }
    for (const Influence& influence : b) {
        total += weight_of(a, influence.joint) == 0 ? influence.weight : 0;
    }
    return total;
}

} // namespace weightroom
