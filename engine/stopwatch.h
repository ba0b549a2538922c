#pragma once

#include <functional>
#include <vector>

namespace weightroom {

double seconds_for(const std::function<void()>& work);

/// The upper one, of an even number. There is at least one value.
double median_of(std::vector<double> values);

/// For each piece of work, its median over the rounds. They take turns, so that whatever else the machine
/// does falls on them alike, and a first round that warms the caches is not counted.
std::vector<double> median_seconds(int rounds, const std::vector<std::function<void()>>& works);

} // namespace weightroom
