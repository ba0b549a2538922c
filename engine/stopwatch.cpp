#include "engine/stopwatch.h"

#include <algorithm>
#include <chrono>

namespace weightroom {

double seconds_for(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

std::vector<double> median_seconds(int rounds, const std::vector<std::function<void()>>& works) {
    std::vector<std::vector<double>> times(works.size());
    for (int round = 0; round <= rounds; ++round) {
        for (std::size_t work = 0; work < works.size(); ++work) {
            if (const double seconds = seconds_for(works[work]); round > 0) {
                times[work].push_back(seconds);
            }
        }
    }
    std::vector<double> medians(works.size());
    std::ranges::transform(times, medians.begin(), median_of);
    return medians;
}

} // namespace weightroom
