#include <algorithm>

#include "engine/autorig/profile_table.h"
#include "engine/error.h"
#include "engine/rig/motions.h"

namespace weightroom {
namespace autorig {
namespace {

/// Of the way from the wrist to a knuckle: where the bone of the palm begins.
constexpr float metacarpal_share = 0.25F;

class SkeletonBuilder {
public:
    SkeletonBuilder(const ProfileTable& table, const std::array<Landmarks, 2>& landmarks)
        : table_(table), landmarks_(landmarks) {}

    Skeleton build() {
        for (const ProfileRow& row : table_.rows) {
            add_row(row, row.on_right ? 1 : 0);
            if (row.sided() && table_.in_pairs) {
                add_row(row, 1);
            }
        }
        for (const ProfileRow& row : table_.rows) {
            if (row.sided() && !table_.in_pairs) {
                add_row(row, 1);
            }
        }
        return std::move(skeleton_);
    }

private:
    JointId add(const std::string& name, std::optional<JointId> parent, Vec3 head, Vec3 tail, Duty duty) {
        joints_[name] = skeleton_.size();
        skeleton_.joints.push_back(
            {std::string(table_.prefix) + name, parent, head, {tail}, duty != Duty::helper});
        return joints_[name];
    }

    void add_row(const ProfileRow& row, std::size_t side) {
        const std::optional<JointId> parent =
            row.parent.empty() ? std::nullopt
                               : std::optional(joints_.at(spelt(row.parent, table_.sides[side])));
        if (row.head == Site::metacarpal) {
            add_metacarpals(row, side, *parent);
        } else if (row.head == Site::digit) {
            add_digits(row, side, *parent);
        } else {
            const auto& sites = landmarks_[side].sites;
            add(spelt(row.name, table_.sides[side]), parent, sites.at(row.head), sites.at(row.tail),
                row.duty);
        }
    }

    void add_metacarpals(const ProfileRow& row, std::size_t side, JointId hand) {
        for (std::size_t finger = 1; finger < table_.digits.size(); ++finger) {
            if (const auto& line = landmarks_[side].digits[finger]) {
                metacarpals_[side][finger] =
                    add(spelt(row.name, table_.sides[side], {}, finger), hand,
                        lerp(skeleton_[hand].head, line->front(), metacarpal_share), line->front(), row.duty);
            }
        }
    }

    /// The hand's bones then run to its fingers, and no longer to its end.
    void add_digits(const ProfileRow& row, std::size_t side, JointId hand) {
        std::vector<Vec3> tips;
        for (std::size_t digit = 0; digit < table_.digits.size(); ++digit) {
            const auto& line = landmarks_[side].digits[digit];
            const std::optional<JointId> metacarpal = metacarpals_[side][digit];
            JointId parent = metacarpal.value_or(hand);
            for (std::size_t bone = 0; line && bone < 3; ++bone) {
                parent = add(spelt(row.name, table_.sides[side], table_.digits[digit], bone + 1), parent,
                             (*line)[bone], (*line)[bone + 1], row.duty);
            }
            if (line && digit > 0) {
                tips.push_back(metacarpal ? skeleton_[*metacarpal].head : line->front());
            }
        }
        if (!tips.empty()) {
            skeleton_.joints[hand].tips = tips;
        }
    }

    const ProfileTable& table_;
    const std::array<Landmarks, 2>& landmarks_;
    Skeleton skeleton_;
    std::map<std::string, JointId> joints_;
    std::array<std::array<std::optional<JointId>, 5>, 2> metacarpals_;
};

/// Each bone's X is the axis that it bends about. An upper arm or a thigh takes that of the hinge below it,
/// so that the whole limb lies in one plane, and a twist joint takes its limb's.
void set_rolls(Armature& armature, const Anatomy& body) {
    const Skeleton& skeleton = armature.skeleton;
    std::vector<Vec3> axes;
    axes.reserve(skeleton.size());
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        const BodyPart part = body.parts[joint];
        const auto parent = skeleton[joint].parent;
        axes.push_back(part == BodyPart::segment ? axes[*parent] : skeleton[joint].motion(Axis::bend).axis);
        const bool hinge = part == BodyPart::elbow || part == BodyPart::knee;
        for (auto above = parent; hinge && above; above = skeleton[*above].parent) {
            axes[*above] = axes[joint];
            if (body.parts[*above] != BodyPart::segment) {
                break;
            }
        }
    }
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        armature.bones[joint].roll_degrees = roll_toward(skeleton[joint], axes[joint]);
    }
}

} // namespace
} // namespace autorig

BuiltArmature build_armature(const Mesh& mesh, const Surface& surface, const Markers& markers,
                             Profile profile, bool fingers, Task& task) {
    task.report(0);
    if (const auto doubts = check_markers(surface, markers); !doubts.empty() && doubts.front().blocks) {
        throw InputError(doubts.front().words);
    }
    const autorig::ProfileTable& table = autorig::table_of(profile);
    const auto landmarks =
        autorig::find_landmarks(surface, markers, fingers && !table.digits[0].empty(), task);
    BuiltArmature built{bare_armature(autorig::SkeletonBuilder(table, landmarks).build())};
    Anatomy body = recognise_body(built.armature.skeleton, bounds_of(mesh.positions));
    body.on_all_fours = false; // However long its tail is.
    infer_motions(built.armature.skeleton, body);
    autorig::set_rolls(built.armature, body);
    for (const autorig::Landmarks& side : landmarks) {
        built.fingers += static_cast<std::size_t>(
            std::ranges::count_if(side.digits, [](const auto& digit) { return digit.has_value(); }));
    }
    task.report(1);
    return built;
}

} // namespace weightroom
