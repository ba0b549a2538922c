#include "engine/io/clip.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "engine/error.h"
#include "engine/text.h"

namespace weightroom {
namespace {

using Value = std::span<const float>;

Value stored(const Channel& channel, std::size_t index) {
    return Value(channel.values).subspan(index * channel.width, channel.width);
}

Value key_value(const Channel& channel, std::size_t key) {
    return stored(channel, channel.interpolation == Interpolation::cubic_spline ? 3 * key + 1 : key);
}

struct Term {
    Value value;
    float share = 1;
};

std::vector<float> blend(std::initializer_list<Term> terms) {
    std::vector<float> sum(terms.begin()->value.size());
    for (const Term& term : terms) {
        for (std::size_t at = 0; at < sum.size(); ++at) {
            sum[at] += term.share * term.value[at];
        }
    }
    return sum;
}

/// At an even speed, the short way round.
std::vector<float> slerp(Value from, Value to, float t) {
    // Within about two degrees the arc is its chord, and the sine below would lose its digits.
    constexpr float nearly_parallel = 0.9999F;
    const float cosine = std::inner_product(from.begin(), from.end(), to.begin(), 0.0F);
    const float way = cosine < 0 ? -1.0F : 1.0F;
    if (std::abs(cosine) > nearly_parallel) {
        return blend({{from, 1 - t}, {to, way * t}});
    }
    const float angle = std::acos(std::abs(cosine));
    return blend({{from, std::sin((1 - t) * angle) / std::sin(angle)},
                  {to, way * std::sin(t * angle) / std::sin(angle)}});
}

} // namespace

float Clip::seconds() const {
    float last = 0;
    for (const Channel& channel : channels) {
        last = std::max(last, channel.times.back());
    }
    return last;
}

std::vector<float> sample(const Channel& channel, float seconds) {
    const std::vector<float>& times = channel.times;
    const auto next =
        static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), seconds) - times.begin());
    const std::size_t key = next == 0 ? 0 : next - 1;
    const Value from = key_value(channel, key);
    if (next == 0 || next == times.size() || channel.interpolation == Interpolation::step) {
        return {from.begin(), from.end()};
    }
    const Value to = key_value(channel, next);
    const float span = times[next] - times[key];
    const float t = (seconds - times[key]) / span;
    if (channel.interpolation == Interpolation::cubic_spline) {
        const float rise = t * t * (3 - 2 * t);
        return blend({{from, 1 - rise},
                      {stored(channel, 3 * key + 2), span * t * (1 - t) * (1 - t)},
                      {stored(channel, 3 * next), span * t * t * (t - 1)},
                      {to, rise}});
    }
    return channel.property == Property::rotation ? slerp(from, to, t) : blend({{from, 1 - t}, {to, t}});
}

std::size_t find_clip(std::span<const Clip> clips, std::string_view name_or_index) {
    if (clips.empty()) {
        throw InputError(fmt::format(
            "There is no clip \"{}\": the model has no clips. Pose it by its joints.", name_or_index));
    }
    std::vector<std::string_view> names;
    for (const Clip& clip : clips) {
        if (clip.name == name_or_index) {
            return names.size();
        }
        names.push_back(clip.name);
    }
    if (const auto index = index_written(name_or_index, clips.size())) {
        return *index;
    }
    throw InputError(fmt::format("There is no clip \"{}\".{} Give a clip's name, or an index from 0 to {}.",
                                 name_or_index, did_you_mean(name_or_index, names), clips.size() - 1));
}

} // namespace weightroom
