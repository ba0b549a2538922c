#include "engine/motion/bvh.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/io/container.h"
#include "engine/io/import/statements.h"
#include "engine/io/limits.h"
#include "engine/lower_case.h"

namespace weightroom::motion {
namespace {

constexpr std::array<std::string_view, 9> bvh_channel_names{"xposition", "yposition", "zposition",
                                                            "xrotation", "yrotation", "zrotation",
                                                            "xscale",    "yscale",    "zscale"};

/// The words of a text, across its lines. Writers disagree on where braces and colons go.
class BvhWords {
public:
    explicit BvhWords(std::string_view text) : lines_(text) {}

    bool at_end() {
        if (left_.empty() && lines_.next()) {
            left_.assign(lines_.words().rbegin(), lines_.words().rend());
            left_.push_back(lines_.keyword());
        }
        return left_.empty();
    }

    bool at_line_end() const { return left_.empty(); }

    /// `wanted` says what should come, for when nothing does.
    std::string_view next(std::string_view wanted) {
        if (at_end()) {
            throw Unreadable(
                fmt::format("the file is cut off after line {}, before {}. Copy or download it again.",
                            lines_.line(), wanted));
        }
        std::string_view& word = left_.back();
        const std::size_t mark = word.find_first_of("{}");
        const std::string_view taken = word.substr(0, mark == 0 ? 1 : mark);
        word.remove_prefix(taken.size());
        if (word.empty()) {
            left_.pop_back();
        }
        return taken;
    }

    void expect(std::string_view wanted) {
        if (const std::string_view word = next(wanted); lower_case(word) != lower_case(wanted)) {
            throw unexpected(word, wanted);
        }
    }

    /// A word that ends in a colon, which may have spaces on either side or none.
    void expect_label(std::string_view label) {
        if (!at_end() && lower_case(left_.back()).starts_with(lower_case(label))) {
            drop(label.size());
            if (!left_.empty() && left_.back().starts_with(':')) {
                drop(1);
            }
        } else {
            throw unexpected(next(label), label);
        }
    }

    /// The rest of the line, up to any brace.
    std::string name() {
        std::string text;
        while (!left_.empty() && !left_.back().starts_with('{')) {
            text.append(text.empty() ? "" : " ").append(next("a name"));
        }
        return text;
    }

    float number(std::string_view wanted) {
        // Far beyond any length or angle, and small enough that sums and squares stay finite.
        constexpr float largest = 1e9F;
        const std::string_view word = next(wanted);
        if (const auto value = number_in(word); value && std::abs(*value) < largest) {
            return *value;
        }
        throw unexpected(word, wanted);
    }

    std::size_t count(std::string_view wanted) {
        const float value = number(wanted);
        if (value < 0 || value != std::floor(value)) {
            throw unexpected(fmt::format("{}", value), wanted);
        }
        return static_cast<std::size_t>(value);
    }

    Unreadable fault(std::string_view what) const {
        return damaged(fmt::format("line {} {}", lines_.line(), what));
    }

    Unreadable unexpected(std::string_view word, std::string_view wanted) const {
        constexpr std::size_t longest = 40;
        return fault(fmt::format("has \"{}\" where {} should be", word.substr(0, longest), wanted));
    }

private:
    void drop(std::size_t letters) {
        left_.back().remove_prefix(letters);
        if (left_.back().empty()) {
            left_.pop_back();
        }
    }

    Statements lines_;
    std::vector<std::string_view> left_; ///< Of this line, the next one last.
};

struct BvhJoint {
    Vec3 offset;
    std::vector<std::size_t> channels; ///< Places in `bvh_channel_names`.
    bool adds_position = false;        ///< To the offset, where most writers' positions stand in for it.
};

class BvhReader {
public:
    explicit BvhReader(std::string_view text) : words_(text) {}

    Performance read() {
        words_.expect("HIERARCHY");
        while (read_statement()) {
        }
        words_.expect_label("Frames");
        const std::size_t frames = words_.count("the number of frames");
        words_.expect("Frame");
        words_.expect_label("Time");
        const float seconds = words_.number("the time of a frame");
        // No capture runs at over 10,000 frames a second, or under one in ten seconds.
        if (seconds < 1e-4F || seconds > 10) {
            throw words_.fault(fmt::format("says that a frame lasts {} seconds", seconds));
        }
        if (frames == 0 || width_ == 0) {
            throw Unreadable(
                "it has a skeleton and no frames of motion. Export it again with its animation.");
        }
        check_limit(frames * joints_.size(), key_limit);
        result_.take.frames_per_second = 1 / seconds;
        while (!words_.at_end()) {
            check_limit(result_.take.frames.size() * joints_.size(), key_limit);
            read_frame();
        }
        if (result_.take.frames.size() < frames) {
            throw Unreadable(
                fmt::format("the file is cut off: it has {} of its {} frames. Copy or download it again.",
                            result_.take.frames.size(), frames));
        }
        return std::move(result_);
    }

private:
    /// False once the hierarchy has ended.
    bool read_statement() {
        const std::string_view wanted = open_ ? "JOINT, OFFSET, CHANNELS, End Site or }" : "ROOT or MOTION";
        const std::string_view word = words_.next(wanted);
        const std::string keyword = lower_case(word);
        if (keyword == (open_ ? "joint" : "root")) {
            result_.skeleton.joints.push_back({.name = words_.name(), .parent = open_});
            joints_.emplace_back();
            check_limit(joints_.size(), joint_limit);
            open_ = static_cast<JointId>(joints_.size() - 1);
            words_.expect("{");
        } else if (!open_ && keyword == "motion") {
            return false;
        } else if (!open_ || !read_in_joint(keyword)) {
            throw words_.unexpected(word, wanted);
        }
        return true;
    }

    bool read_in_joint(const std::string& keyword) {
        Joint& joint = result_.skeleton.joints[*open_];
        if (keyword == "offset") {
            joints_[*open_].offset = read_offset();
            joint.head =
                (joint.parent ? result_.skeleton[*joint.parent].head : Vec3{}) + joints_[*open_].offset;
        } else if (keyword == "channels") {
            read_channels(joints_[*open_]);
        } else if (keyword == "end") {
            words_.name();
            words_.expect("{");
            words_.expect("OFFSET");
            joint.tips.push_back(joint.head + read_offset());
            words_.expect("}");
        } else if (keyword == "}") {
            open_ = joint.parent;
        } else {
            return false;
        }
        return true;
    }

    Vec3 read_offset() {
        constexpr std::string_view wanted = "a number of an OFFSET";
        return {words_.number(wanted), words_.number(wanted), words_.number(wanted)};
    }

    void read_channels(BvhJoint& joint) {
        constexpr std::string_view wanted = "a channel such as Xrotation";
        for (std::size_t left = words_.count("the number of channels"); left > 0; --left) {
            const std::string_view word = words_.next(wanted);
            const auto* const found =
                std::find(bvh_channel_names.begin(), bvh_channel_names.end(), lower_case(word));
            if (found == bvh_channel_names.end()) {
                throw words_.unexpected(word, wanted);
            }
            joint.channels.push_back(static_cast<std::size_t>(found - bvh_channel_names.begin()));
            ++width_;
        }
    }

    /// From the joint's own space to its parent's. Scale channels are passed over.
    Affine read_local(BvhJoint& joint) {
        constexpr std::array axes{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
        Vec3 position;
        Vec3 replaced;
        Quat turn;
        for (const std::size_t channel : joint.channels) {
            const float value = words_.number("a number of a frame");
            const Vec3 axis = axes[channel % 3];
            if (channel < 3) {
                position += axis * value;
                replaced += axis * dot(axis, joint.offset);
            } else if (channel < 6) {
                turn = turn * turn_about(axis, value);
            }
        }
        if (result_.take.frames.empty()) {
            joint.adds_position = length(position) < distance(position, replaced);
        }
        return compose(joint.offset + position - (joint.adds_position ? Vec3{} : replaced), turn);
    }

    void read_frame() {
        std::vector<Affine> frame(joints_.size());
        for (JointId joint = 0; joint < result_.skeleton.size(); ++joint) {
            const auto parent = result_.skeleton[joint].parent;
            frame[joint] = (parent ? frame[*parent] : Affine{}) * read_local(joints_[joint]);
        }
        if (!words_.at_line_end()) {
            throw words_.fault(fmt::format(
                "or the one before does not hold one number for each of the {} channels", width_));
        }
        for (JointId joint = 0; joint < result_.skeleton.size(); ++joint) {
            frame[joint] = frame[joint] * Affine{.origin = -result_.skeleton[joint].head};
        }
        result_.take.frames.push_back(std::move(frame));
    }

    BvhWords words_;
    Performance result_;
    std::vector<BvhJoint> joints_;
    std::optional<JointId> open_; ///< Whose braces the reader is between.
    std::size_t width_ = 0;       ///< Numbers in a frame.
};

} // namespace

bool looks_like_bvh(std::string_view text) {
    constexpr std::size_t opening_size = 4096;
    Statements opening(text.substr(0, opening_size));
    return opening.next() && lower_case(opening.keyword()) == "hierarchy";
}

Performance parse_bvh(std::string_view text) {
    return BvhReader(text).read();
}

} // namespace weightroom::motion
