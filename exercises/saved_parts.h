#pragma once

// What a saved attempt and a saved sandbox have in common. Everything throws InputError, or one of the JSON
// library's exceptions, when what it reads is damaged.

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "exercises/saved.h"
#include "exercises/saved_json.h"

namespace weightroom {

/// The way past Attempt's rule that it changes only by Actions.
struct AttemptStorage {
    static Workbench& bench(Attempt& attempt) { return attempt.bench_; }
    static Record& record(Attempt& attempt) { return attempt.record_; }
    static Seed& seed(Attempt& attempt) { return attempt.seed_; }
};

} // namespace weightroom

namespace weightroom::saving {

using Json = nlohmann::json;

inline constexpr int saved_format = 1;
static_assert(std::endian::native == std::endian::little);

inline void expect(bool holds, const char* otherwise) {
    if (!holds) {
        throw InputError(otherwise);
    }
}

template <typename Value>
Json packed(const std::vector<Value>& values) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
    return Json::binary(Bytes(bytes, bytes + values.size() * sizeof(Value)));
}

template <typename Value>
std::vector<Value> unpacked(const Json& json) {
    const Bytes& bytes = json.get_binary();
    expect(bytes.size() % sizeof(Value) == 0, "a list is cut short");
    std::vector<Value> values(bytes.size() / sizeof(Value));
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<std::uint8_t*>(values.data()));
    return values;
}

template <typename Indices>
void expect_below(const Indices& indices, std::size_t count) {
    expect(std::ranges::all_of(indices, [&](std::size_t index) { return index < count; }),
           "it names a vertex or a joint that its character lacks");
}

Json pack_rows(const Weights& rows);
Weights unpack_rows(const Json& json, std::size_t row_count, const Skeleton& skeleton);
RiggedCharacter unpack_character(std::span<const std::uint8_t> bytes);
Json of_known_format(Json document);
void expect_places(std::span<const Vec3> places);
void check_skeleton(const Skeleton& skeleton);
void check_pose(const Pose& pose, const Skeleton& skeleton);

// saved_rigging.cpp. A shape, a take or a source that `before` has too is only named.
Json pack_rigging(const RigState& state, const Rigging& before);
std::shared_ptr<const Rigging> unpack_rigging(const Json& json, const Skeleton& skeleton,
                                              const Rigging& before, std::size_t vertices);

/// A checkpoint holds the rows that differ from the one before it in the history; the first holds them all.
Weights with_checkpoint(Weights weights, const Bytes& bytes, const Skeleton& skeleton);

/// The bench's history, pose, selection and locks, added to the fields of `state`.
std::string state_text(const Workbench& bench, Json state);
/// `bench` holds the starting weights.
void restore_bench(Workbench& bench, const Json& state, const CheckpointSource& checkpoint, Task& task);

/// Runs `reopen`, and words any failure for the user.
template <typename Reopen>
auto reopening(std::string_view what, std::string_view advice, const Reopen& reopen) {
    const auto failure = [&](std::string_view cause) {
        return InputError(fmt::format("The saved {} cannot be opened: {}. It has been left as it is, and {}.",
                                      what, cause.substr(0, cause.find_last_not_of('.') + 1), advice));
    };
    try {
        return reopen();
    } catch (const Json::exception&) {
        throw failure("it is damaged");
    } catch (const InputError& error) {
        throw failure(error.what());
    }
}

} // namespace weightroom::saving
