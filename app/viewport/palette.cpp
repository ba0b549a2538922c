#include "app/viewport/palette.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "engine/math.h"

namespace weightroom {
namespace {

constexpr unsigned hash_bits = 18;

std::uint32_t colour_at(const Picture& picture, std::size_t pixel) {
    const std::uint8_t* rgb = &picture.rgb[3 * pixel];
    return std::uint32_t{rgb[0]} << 16U | std::uint32_t{rgb[1]} << 8U | rgb[2];
}

Vec3 place_of(std::uint32_t colour) {
    return {static_cast<float>(colour >> 16U), static_cast<float>((colour >> 8U) & 255U),
            static_cast<float>(colour & 255U)};
}

Vec3 place_of(GifPalette::Entry entry) {
    return {static_cast<float>(entry[0]), static_cast<float>(entry[1]), static_cast<float>(entry[2])};
}

struct Sample {
    Vec3 place;
    float weight = 0;
};

/// Each colour once. Its weight grows more slowly than its count, so that a small legend is not outvoted.
std::vector<Sample> samples_of(std::span<const Picture* const> pictures) {
    std::unordered_map<std::uint32_t, std::uint32_t> counts;
    for (const Picture* picture : pictures) {
        for (std::size_t pixel = 0; pixel < picture->rgb.size() / 3; ++pixel) {
            ++counts[colour_at(*picture, pixel)];
        }
    }
    std::vector<Sample> samples;
    samples.reserve(counts.size());
    for (const auto& [colour, count] : counts) {
        samples.push_back({place_of(colour), std::pow(static_cast<float>(count), 0.8F)});
    }
    return samples;
}

struct Cluster {
    std::span<Sample> samples;
    Vec3 mean;
    Vec3 spread; ///< The weighted sum of squared errors, in each channel.

    float error() const { return samples.size() > 1 ? spread.x + spread.y + spread.z : 0; }
};

Cluster cluster_of(std::span<Sample> samples) {
    Cluster cluster{samples};
    float total = 0;
    for (const Sample& sample : samples) { // A running mean, which keeps its precision.
        total += sample.weight;
        cluster.mean += (sample.place - cluster.mean) * (sample.weight / total);
    }
    for (const Sample& sample : samples) {
        const Vec3 off = sample.place - cluster.mean;
        cluster.spread += Vec3{off.x * off.x, off.y * off.y, off.z * off.z} * sample.weight;
    }
    return cluster;
}

/// At the mean of its widest channel.
std::array<Cluster, 2> halves_of(const Cluster& cluster) {
    const auto widest = std::max({&Vec3::x, &Vec3::y, &Vec3::z},
                                 [&](auto a, auto b) { return cluster.spread.*a < cluster.spread.*b; });
    const auto upper = std::ranges::partition(
        cluster.samples, [&](const Sample& sample) { return sample.place.*widest < cluster.mean.*widest; });
    const std::size_t lower =
        std::clamp<std::size_t>(cluster.samples.size() - upper.size(), 1, cluster.samples.size() - 1);
    return {cluster_of(cluster.samples.first(lower)), cluster_of(cluster.samples.subspan(lower))};
}

std::uint8_t nearest_entry(std::span<const GifPalette::Entry> entries, Vec3 place) {
    const auto nearest = std::ranges::min_element(entries, {}, [&](GifPalette::Entry entry) {
        const Vec3 off = place_of(entry) - place;
        return dot(off, off);
    });
    return static_cast<std::uint8_t>(nearest - entries.begin());
}

} // namespace

GifPalette::GifPalette(std::span<const Picture* const> pictures, std::size_t most)
    : remembered_(1U << hash_bits) {
    std::vector<Sample> samples = samples_of(pictures);
    std::vector clusters{cluster_of(samples)};
    while (clusters.size() < most) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
        if (worst.error() == 0) {
            break;
        }
        const auto [lower, upper] = halves_of(worst);
        worst = lower;
        clusters.push_back(upper);
    }
    const auto byte = [](float level) { return static_cast<std::uint8_t>(std::lround(level)); };
    for (const Cluster& cluster : clusters) {
        entries_.push_back({byte(cluster.mean.x), byte(cluster.mean.y), byte(cluster.mean.z)});
    }
}

const GifPalette::Mix& GifPalette::mix_for(std::uint32_t colour) {
    constexpr float overshoot = 4; // How far past the colour to look for an entry on its other side.
    Mix& mix = remembered_[(colour * 2654435761U) >> (32 - hash_bits)];
    if (mix.colour == colour) {
        return mix;
    }
    const Vec3 wanted = place_of(colour);
    mix = {colour, nearest_entry(entries_, wanted)};
    const Vec3 first = place_of(entries_[mix.first]);
    mix.second = nearest_entry(entries_, first + (wanted - first) * overshoot);
    const Vec3 step = place_of(entries_[mix.second]) - first;
    if (dot(step, step) > 0) {
        const float share = std::clamp(dot(wanted - first, step) / dot(step, step), 0.0F, 0.5F);
        mix.sixteenths = static_cast<std::uint8_t>(std::lround(16 * share));
    }
    return mix;
}

std::vector<std::uint8_t> GifPalette::indices_of(const Picture& picture) {
    constexpr std::array<std::uint8_t, 16> bayer{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    const auto width = static_cast<std::size_t>(picture.size.width);
    std::vector<std::uint8_t> indices(picture.rgb.size() / 3);
    for (std::size_t pixel = 0; pixel < indices.size(); ++pixel) {
        const Mix& mix = mix_for(colour_at(picture, pixel));
        indices[pixel] =
            bayer[pixel / width % 4 * 4 + pixel % width % 4] < mix.sixteenths ? mix.second : mix.first;
    }
    return indices;
}

} // namespace weightroom
