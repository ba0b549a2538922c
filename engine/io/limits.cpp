#include "engine/io/limits.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/io/unreadable.h"
#include "engine/text.h"

namespace weightroom {
namespace {

using Json = nlohmann::json;

const Json no_value;

const Json& member(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found == object.end() ? no_value : *found;
}

const Json& item(const Json& list, const Json& index) {
    return list.is_array() && index.is_number_unsigned() && index.get<std::size_t>() < list.size()
               ? list[index.get<std::size_t>()]
               : no_value;
}

std::size_t size_in(const Json& object, const char* key) {
    const Json& size = member(object, key);
    return size.is_number_unsigned() ? size.get<std::size_t>() : 0;
}

/// A running total that cannot overflow, since each part is checked before it is added.
class Tally {
public:
    explicit Tally(const Limit& limit) : limit_(limit) {}

    void add(std::size_t count) {
        check_limit(count, limit_);
        check_limit(total_ += count, limit_);
    }

private:
    Limit limit_;
    std::size_t total_ = 0;
};

} // namespace

void check_limit(std::size_t count, const Limit& limit) {
    if (count > limit.most) {
        throw Unreadable(fmt::format("it has more than the limit of {}. {}.",
                                     counted(limit.most, limit.of, limit.of), limit.advice));
    }
}

void check_claimed_sizes(const Json& json) {
    const auto count_of = [&](const Json& accessor) {
        return size_in(item(member(json, "accessors"), accessor), "count");
    };
    Tally vertices(vertex_limit);
    Tally triangles(triangle_limit);
    Tally offsets(morph_limit);
    for (const Json& node : member(json, "nodes")) {
        for (const Json& primitive :
             member(item(member(json, "meshes"), member(node, "mesh")), "primitives")) {
            const std::size_t count = count_of(member(member(primitive, "attributes"), "POSITION"));
            vertices.add(count);
            triangles.add(count_of(member(primitive, "indices")) / 3);
            offsets.add(count * member(primitive, "targets").size());
        }
    }
    for (const Json& skin : member(json, "skins")) {
        check_limit(member(skin, "joints").size(), joint_limit);
    }
    Tally keys(key_limit);
    for (const Json& clip : member(json, "animations")) {
        for (const Json& channel : member(clip, "channels")) {
            keys.add(count_of(member(item(member(clip, "samplers"), member(channel, "sampler")), "output")));
        }
    }
    Tally bytes(byte_limit);
    for (const Json& view : member(json, "bufferViews")) {
        bytes.add(size_in(view, "byteLength"));
    }
}

} // namespace weightroom
