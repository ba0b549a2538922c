// The bytes of a hand-in: one line of text that gives the format, then one Zstandard frame with a checksum.
// In the frame, the values follow one another in the order of `hand_in_fields`. A number is eight bytes,
// least first; text, bytes and lists begin with their length; and what may be absent begins with 0 or 1.

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>
#include <set>
#include <utility>

#include "progress/hand_in.h"
#include "progress/learners.h"

namespace weightroom::progress {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view hand_in_greeting = "Weightroom hand-in, format ";

/// Lessons share a character and its bind, so their checkpoints repeat one another from megabytes apart. The
/// window is 2 to the power of this, in bytes.
constexpr int hand_in_window_log = 25;
constexpr int hand_in_effort = 9;

/// The end of the year 9999, in milliseconds. Any time up to this can be printed and subtracted.
constexpr std::int64_t last_hand_in_time = 253'402'300'799'999;
/// In bytes. Far more than any name, id, email or key.
constexpr std::size_t longest_sender_field = 1000;

template <typename Value, typename Kind>
concept HandInPart = std::same_as<std::remove_const_t<Value>, Kind>;

/// The format. To change it, raise `hand_in_format`, and go on reading the older one.
template <typename Io, typename Value>
void hand_in_fields(Io& io, Value& v) {
    if constexpr (HandInPart<Value, HandIn>) {
        io(v.sender, v.exported, v.settings, v.models, v.work, v.reviews, v.drills);
    } else if constexpr (HandInPart<Value, Sender>) {
        io(v.name, v.student_id, v.email, v.key);
    } else if constexpr (HandInPart<Value, HandedWork>) {
        io(v.header, v.model, v.source, v.recent, v.screen, v.state, v.entries);
    } else if constexpr (HandInPart<Value, AttemptHeader>) {
        io(v.lesson, v.seed, v.pack, v.pack_version, v.judge_version, v.scripted, v.model_name, v.started);
    } else if constexpr (HandInPart<Value, Entry>) {
        io(v.action, v.checkpoint, v.screenshots, v.reflection, v.criteria);
    } else if constexpr (HandInPart<Value, ActionRecord>) {
        io(v.at, v.json, v.outcome, v.reply, v.complete);
    } else if constexpr (HandInPart<Value, Checkpoint>) {
        io(v.number, v.weights);
    } else if constexpr (HandInPart<Value, Screenshot>) {
        io(v.role, v.pose, v.camera, v.redrawn, v.png);
    } else if constexpr (HandInPart<Value, Reflection>) {
        io(v.question, v.answer);
    } else if constexpr (HandInPart<Value, Review>) {
        io(v.card.pack, v.card.lesson, v.card.card, v.question, v.answer, v.confidence, v.answered, v.rating);
    } else if constexpr (HandInPart<Value, Rating>) {
        io(v.grade, v.at);
    } else if constexpr (HandInPart<Value, DrillAnswer>) {
        io(v.at, v.model, v.seed, v.planted, v.strength, v.answered, v.right, v.confidence, v.taken, v.check);
    } else {
        static_assert(HandInPart<Value, CheckSitting>);
        io(v.number);
    }
}

class HandInWriter {
public:
    template <typename... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }
    const std::string& bytes() const { return bytes_; }

private:
    template <typename Value>
    void put(const Value& value) {
        if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            const auto number = static_cast<std::int64_t>(value);
            bytes_.append(reinterpret_cast<const char*>(&number), sizeof(number));
        } else if constexpr (std::same_as<Value, std::string> || std::same_as<Value, Blob>) {
            put(value.size());
            bytes_.append(reinterpret_cast<const char*>(value.data()), value.size());
        } else if constexpr (std::ranges::range<Value>) {
            put(value.size());
            for (const auto& item : value) {
                put(item);
            }
        } else {
            hand_in_fields(*this, value);
        }
    }
    template <typename Key, typename Value>
    void put(const std::pair<Key, Value>& pair) {
        (*this)(pair.first, pair.second);
    }
    template <typename Value>
    void put(const std::optional<Value>& value) {
        put(value.has_value());
        if (value) {
            put(*value);
        }
    }
    /// A clock that was wrong must not make a file that cannot be read.
    void put(std::chrono::milliseconds time) {
        put(std::clamp<std::int64_t>(time.count(), 0, last_hand_in_time));
    }
    void put(Time time) { put(time.time_since_epoch()); }

    std::string bytes_;
};

void expect_of_hand_in(bool holds, std::string_view cause) {
    if (!holds) {
        throw StoreError(fmt::format("is damaged: {}. Export it again from Weightroom.", cause));
    }
}

/// Unpacks only as much as is asked for, and believes no length until the bytes have come.
class HandInReader {
public:
    explicit HandInReader(std::string_view frame) : input_{frame.data(), frame.size(), 0} {
        ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, hand_in_window_log);
    }

    template <typename... Values>
    void operator()(Values&... values) {
        (get(values), ...);
    }

    /// Reads the checksum.
    void finish() {
        char extra = 0;
        ZSTD_outBuffer output{&extra, 1, 0};
        while (!ended_ && output.pos == 0) {
            advance(output);
        }
        expect_of_hand_in(output.pos == 0 && input_.pos == input_.size, "there is more after its end");
    }

private:
    void advance(ZSTD_outBuffer& output) {
        const std::size_t before = input_.pos + output.pos;
        const std::size_t status = ZSTD_decompressStream(context_.get(), &output, &input_);
        expect_of_hand_in(ZSTD_isError(status) == 0, "some of its bytes have changed");
        ended_ = status == 0;
        if (!ended_ && input_.pos + output.pos == before) {
            throw StoreError("is cut short, as if an upload or a copy had stopped. Send or export it again.");
        }
    }

    void fill(void* place, std::size_t size) {
        for (ZSTD_outBuffer output{place, size, 0}; output.pos < size; advance(output)) {
            expect_of_hand_in(!ended_, "a part is missing");
        }
    }

    std::int64_t number(std::int64_t least, std::int64_t most) {
        std::int64_t value = 0;
        fill(&value, sizeof(value));
        expect_of_hand_in(value >= least && value <= most, "a number is out of range");
        return value;
    }

    /// Of items that take this much memory each.
    std::size_t length(std::size_t item_bytes) {
        const auto count = static_cast<std::size_t>(number(0, std::numeric_limits<std::int64_t>::max()));
        if (count > room_ / item_bytes) {
            throw StoreError(
                fmt::format("is damaged, or unpacks to over {} MB, which no hand-in does. Export it again "
                            "from Weightroom.",
                            largest_hand_in >> 20U));
        }
        room_ -= count * item_bytes;
        return count;
    }

    template <typename Value>
    void get(Value& value) {
        if constexpr (std::is_integral_v<Value>) {
            using Limits = std::numeric_limits<Value>;
            value = static_cast<Value>(number(Limits::min(), Limits::max()));
        } else if constexpr (std::same_as<Value, std::string> || std::same_as<Value, Blob>) {
            constexpr std::size_t step = std::size_t{1} << 20U;
            for (const std::size_t size = length(1); value.size() < size;) {
                const std::size_t had = value.size();
                value.resize(std::min(size, had + step));
                fill(value.data() + had, value.size() - had);
            }
        } else if constexpr (requires { typename Value::mapped_type; }) {
            for (std::size_t left = length(2 * sizeof(typename Value::value_type)); left > 0; --left) {
                std::pair<std::string, typename Value::mapped_type> item;
                (*this)(item.first, item.second);
                value.insert(std::move(item));
            }
        } else if constexpr (std::ranges::range<Value>) {
            for (std::size_t left = length(sizeof(typename Value::value_type)); left > 0; --left) {
                get(value.emplace_back());
            }
        } else {
            hand_in_fields(*this, value);
        }
    }
    template <typename Value>
    void get(std::optional<Value>& value) {
        if (number(0, 1) == 1) {
            get(value.emplace());
        }
    }
    void get(std::chrono::milliseconds& time) { time = Time::duration(number(0, last_hand_in_time)); }
    void get(Time& time) { time = Time(Time::duration(number(0, last_hand_in_time))); }
    void get(Confidence& sure) { sure = static_cast<Confidence>(number(0, std::ssize(all_confidences) - 1)); }
    void get(Grade& grade) { grade = static_cast<Grade>(number(1, std::ssize(all_grades))); }

    std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    ZSTD_inBuffer input_;
    std::size_t room_ = largest_hand_in;
    bool ended_ = false;
};

/// What follows the first line.
std::string_view hand_in_frame(std::string_view bytes) {
    if (!bytes.starts_with(hand_in_greeting)) {
        throw StoreError(fmt::format(
            "is {}. A hand-in comes from Export in Weightroom's learner menu, or from `weightroom progress "
            "export -o NAME.weightroom`.",
            bytes.empty()                        ? "empty"
            : bytes.starts_with("SQLite format") ? "a progress store, and not a hand-in"
                                                 : "not a Weightroom hand-in"));
    }
    bytes.remove_prefix(hand_in_greeting.size());
    std::int64_t format = 0;
    const char* end = std::from_chars(bytes.data(), bytes.data() + bytes.size(), format).ptr;
    bytes.remove_prefix(static_cast<std::size_t>(end - bytes.data()));
    expect_of_hand_in(format >= 1 && bytes.starts_with('\n'), "its first line has changed");
    if (format > hand_in_format) {
        throw StoreError(
            fmt::format("is from a newer Weightroom (format {}; this one reads up to {}). Update Weightroom.",
                        format, hand_in_format));
    }
    return bytes.substr(1);
}

void check_hand_in(const HandIn& hand_in) {
    const Sender& sender = hand_in.sender;
    expect_of_hand_in(!tidy_name(sender.name).empty(), "it has no name");
    expect_of_hand_in(std::max({sender.name.size(), sender.student_id.size(), sender.email.size(),
                                sender.key.size()}) <= longest_sender_field,
                      "its name, id or email is too long");
    for (const HandedWork& work : hand_in.work) {
        expect_of_hand_in(work.model >= 0 && work.model < std::ssize(hand_in.models), "a model is missing");
        expect_of_hand_in(std::in_range<std::uint32_t>(work.header.seed), "a seed is out of range");
        std::set<std::int64_t> checkpoints;
        for (const Entry& entry : work.entries) {
            expect_of_hand_in(!entry.checkpoint || checkpoints.insert(entry.checkpoint->number).second,
                              "two checkpoints have one number");
        }
    }
    for (const DrillAnswer& answer : hand_in.drills) {
        expect_of_hand_in(!answer.check || (answer.check->number >= 1 &&
                                            answer.check->number <= std::ssize(hand_in.drills)),
                          "a check is out of order");
    }
}

} // namespace

std::string packed_hand_in(const HandIn& hand_in) {
    HandInWriter writer;
    writer(hand_in);
    const std::string& plain = writer.bytes();
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, hand_in_effort);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, hand_in_window_log);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);

    std::string file = fmt::format("{}{}\n", hand_in_greeting, hand_in_format);
    const std::size_t start = file.size();
    file.resize(start + ZSTD_compressBound(plain.size()));
    const std::size_t size =
        ZSTD_compress2(context.get(), &file[start], file.size() - start, plain.data(), plain.size());
    if (ZSTD_isError(size) != 0) {
        throw StoreError(
            fmt::format("The hand-in could not be packed: {}. Close other programs and try again.",
                        ZSTD_getErrorName(size)));
    }
    file.resize(start + size);
    return file;
}

HandIn unpacked_hand_in(std::string_view bytes) {
    HandInReader reader(hand_in_frame(bytes));
    HandIn hand_in;
    reader(hand_in);
    reader.finish();
    check_hand_in(hand_in);
    return hand_in;
}

} // namespace weightroom::progress
