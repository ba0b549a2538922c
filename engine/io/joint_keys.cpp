#include "engine/io/joint_keys.h"

#include <algorithm>
#include <map>

#include "engine/turns.h"

namespace weightroom {
namespace {

/// A change of less than this, as a share of the skin's size, of a scale or of a quaternion, is rounding.
constexpr float still_share = 4e-6F;
/// Keys are added until none is needed to keep the skin this near, as a share of its size: 1 mm on a person.
constexpr float followed_share = 4e-4F;
/// And to keep each corrective within this much of what its driver gives.
constexpr float followed_amount = 0.01F;
/// Keys that are this far apart, in seconds, could miss a whole swing that a look half way does not see.
constexpr float widest_key_gap = 0.1F;
/// No screen shows what happens within this, in seconds. It ends the search at a jump.
constexpr float narrowest_key_gap = 1.0F / 120;
/// So one gap of any length takes no more than 256 keys.
constexpr int most_halvings = 8;

Affine matrix_of_place(const NodePlace& place) {
    return compose(place.translation, place.rotation, place.scale);
}

NodePlace place_of_node(const Node& node) {
    return {node.translation, node.rotation, node.scale};
}

bool amounts_run_straight(const KeyedMoment& from, const KeyedMoment& middle, const KeyedMoment& to) {
    for (std::size_t shape = 0; shape < middle.amounts.size(); ++shape) {
        if (std::abs(middle.amounts[shape] - (from.amounts[shape] + to.amounts[shape]) / 2) >
            followed_amount) {
            return false;
        }
    }
    return true;
}

/// One property of a node at each moment. Two keys stand for any number that are all the same.
Channel keys_of(std::span<const KeyedMoment> moments, std::size_t link, Property property, float tolerance) {
    Channel channel{.property = property, .width = property == Property::rotation ? 4U : 3U};
    std::vector<float>& values = channel.values;
    Quat last;
    for (const KeyedMoment& moment : moments) {
        const NodePlace& place = moment.places[link];
        channel.times.push_back(moment.seconds);
        if (const Quat turn = place.rotation; property == Property::rotation) {
            // Some players blend the numbers as they are, so each key is on the side of the one before.
            last = (turn * reversed(last)).w < 0 ? Quat{-turn.x, -turn.y, -turn.z, -turn.w} : turn;
            values.insert(values.end(), {last.x, last.y, last.z, last.w});
        } else {
            const Vec3 value = property == Property::scale ? place.scale : place.translation;
            values.insert(values.end(), {value.x, value.y, value.z});
        }
    }
    bool still = moments.size() > 2;
    for (std::size_t at = 0; at < values.size() && still; ++at) {
        still = std::abs(values[at] - values[at % channel.width]) <= tolerance;
    }
    if (still) {
        channel.times = {moments.front().seconds, moments.back().seconds};
        values.resize(2 * channel.width);
    }
    return channel;
}

} // namespace

JointKeyer::JointKeyer(const Model& model, float size)
    : model_(model), size_(size), to_world_(model.placement * inverse(model.upright)) {
    const std::vector<Affine> world = world_matrices(model.nodes);
    std::map<NodeId, std::size_t> linked;
    for (std::size_t joint = 0; joint < model.joint_nodes.size(); ++joint) {
        const JointNode& held = model.joint_nodes[joint];
        std::vector<NodeId> path;
        for (std::optional<NodeId> at = held.node; at && !linked.contains(*at);
             at = model.nodes[*at].parent) {
            path.push_back(*at);
        }
        for (; !path.empty(); path.pop_back()) {
            const auto parent = model.nodes[path.back()].parent;
            const float unit = parent ? length(world[*parent].x) : 1;
            linked[path.back()] = links_.size();
            links_.push_back({.node = path.back(),
                              .parent = parent ? std::optional(linked.at(*parent)) : std::nullopt,
                              .least_move = unit > 0 ? still_share * size / unit : 0});
        }
        // A node that two joints share follows the first.
        if (Link& link = links_[linked.at(held.node)]; !link.joint) {
            link.joint = static_cast<JointId>(joint);
            link.frame = model.upright * inverse(held.inverse_bind);
        }
    }
}

KeyedMoment JointKeyer::moment(float seconds, std::span<const Affine> matrices,
                               std::span<const Node> nodes) const {
    KeyedMoment moment{.seconds = seconds};
    std::vector<Affine> world;
    for (const Link& link : links_) {
        // The parent as a player will have it, so that what a node cannot hold is not passed down the chain.
        const Affine above = link.parent ? world[*link.parent] : Affine{};
        moment.places.push_back(
            link.joint ? place_of_node(with_transform(
                             {}, inverse(above) * (to_world_ * matrices[*link.joint] * link.frame)))
                       : place_of_node(nodes[link.node]));
        world.push_back(above * matrix_of_place(moment.places.back()));
    }
    return moment;
}

float JointKeyer::miss_between(const KeyedMoment& from, const KeyedMoment& middle,
                               const KeyedMoment& to) const {
    constexpr float flesh_share = 0.1F; // How far from a joint the skin that it moves may be.
    std::vector<Affine> wanted;
    std::vector<Affine> played;
    float miss = 0;
    for (std::size_t at = 0; at < links_.size(); ++at) {
        const auto parent = links_[at].parent;
        const NodePlace& a = from.places[at];
        const NodePlace& b = to.places[at];
        const Affine blend = compose(lerp(a.translation, b.translation, 0.5F),
                                     slerp(a.rotation, b.rotation, 0.5F), lerp(a.scale, b.scale, 0.5F));
        wanted.push_back((parent ? wanted[*parent] : Affine{}) * matrix_of_place(middle.places[at]));
        played.push_back((parent ? played[*parent] : Affine{}) * blend);
        if (links_[at].joint) {
            const float flesh = flesh_share * size_ / length(links_[at].frame.x);
            for (const Vec3 place : {Vec3{flesh, 0, 0}, Vec3{0, flesh, 0}, Vec3{0, 0, flesh}}) {
                miss = std::max(
                    miss, distance(transform_point(wanted[at], place), transform_point(played[at], place)));
            }
        }
    }
    return miss;
}

std::vector<KeyedMoment> JointKeyer::follow(std::span<const float> times,
                                            const std::function<KeyedMoment(float)>& moment_at) const {
    std::vector<KeyedMoment> moments{moment_at(times.front())};
    for (const float time : times.subspan(1)) {
        const float least_gap =
            std::max(narrowest_key_gap, (time - moments.back().seconds) / (1 << most_halvings));
        // The moments still to come, the soonest last.
        for (std::vector<KeyedMoment> ahead{moment_at(time)}; !ahead.empty();) {
            const float gap = ahead.back().seconds - moments.back().seconds;
            const float half_way = moments.back().seconds + gap / 2;
            if (gap > least_gap && half_way > moments.back().seconds && half_way < ahead.back().seconds) {
                KeyedMoment middle = moment_at(half_way);
                if (gap > widest_key_gap || !amounts_run_straight(moments.back(), middle, ahead.back()) ||
                    miss_between(moments.back(), middle, ahead.back()) > followed_share * size_) {
                    ahead.push_back(std::move(middle));
                    continue;
                }
            }
            moments.push_back(std::move(ahead.back()));
            ahead.pop_back();
        }
    }
    return moments;
}

std::vector<Channel> JointKeyer::channels(std::span<const KeyedMoment> moments) const {
    std::vector<Channel> channels;
    for (std::size_t at = 0; at < links_.size(); ++at) {
        const Link& link = links_[at];
        const auto add = [&](Property property, float tolerance) {
            channels.push_back(keys_of(moments, at, property, tolerance));
            channels.back().node = link.node;
        };
        if (link.joint) {
            add(Property::translation, link.least_move);
            add(Property::rotation, still_share);
            add(Property::scale, still_share * length(model_.nodes[link.node].scale));
        }
    }
    return channels;
}

} // namespace weightroom
