#include <algorithm>

#include "engine/autorig/profile_table.h"
#include "engine/lower_case.h"

namespace weightroom {
namespace autorig {
namespace {

/// Exporters change a name's case and its punctuation.
std::string bare_name(std::string_view name) {
    std::string bare = lower_case(name);
    std::erase_if(bare, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return bare;
}

/// Some add each node's own number to its name: "Hips_01".
std::string_view without_serial(std::string_view name) {
    const std::size_t last = name.find_last_not_of("0123456789");
    return last != std::string_view::npos && name[last] == '_' ? name.substr(0, last) : name;
}

/// The nearest row above that every skeleton of the profile has.
const ProfileRow* core_above(const ProfileTable& table, const ProfileRow* row) {
    do {
        const auto parent = std::ranges::find(table.rows, row->parent, &ProfileRow::name);
        row = parent == table.rows.end() ? nullptr : &*parent;
    } while (row != nullptr && row->duty != Duty::core);
    return row;
}

/// Other joints may come between: a later version's longer spine, or a rigger's additions.
bool has_core(const Skeleton& skeleton, std::span<const std::string> names, const ProfileTable& table,
              const std::string& prefix, const std::array<std::string_view, 2>& sides) {
    const auto joint_of = [&](const ProfileRow& row, std::string_view side) {
        return static_cast<std::size_t>(std::ranges::find(names, prefix + bare_name(spelt(row.name, side))) -
                                        names.begin());
    };
    const auto hangs_right = [&](const ProfileRow& row, std::string_view side) {
        const std::size_t joint = joint_of(row, side);
        const ProfileRow* const above = core_above(table, &row);
        // The row above was found before this one was looked for.
        return joint < names.size() &&
               (above == nullptr ||
                carried_by(skeleton, static_cast<JointId>(joint_of(*above, side)))[joint]);
    };
    return std::ranges::all_of(table.rows, [&](const ProfileRow& row) {
        return row.duty != Duty::core || (hangs_right(row, sides[0]) && hangs_right(row, sides[1]));
    });
}

bool follows(const Skeleton& skeleton, std::span<const std::string> names, const ProfileTable& table) {
    const std::string first = bare_name(std::ranges::find(table.rows, Duty::core, &ProfileRow::duty)->name);
    return std::ranges::any_of(names, [&](const std::string& name) {
        if (!name.ends_with(first)) {
            return false;
        }
        // SMPL's own FBX files say "L_Hip" where its code says "left_hip".
        const std::string prefix = name.substr(0, name.size() - first.size());
        return has_core(skeleton, names, table, prefix, table.sides) ||
               has_core(skeleton, names, table, prefix, {"l", "r"});
    });
}

} // namespace
} // namespace autorig

std::optional<Profile> recognise_profile(const Skeleton& skeleton) {
    for (const bool serials : {false, true}) {
        std::vector<std::string> names;
        names.reserve(skeleton.size());
        for (const Joint& joint : skeleton.joints) {
            names.push_back(autorig::bare_name(serials ? autorig::without_serial(joint.name) : joint.name));
        }
        for (const Profile profile : all_profiles) {
            if (autorig::follows(skeleton, names, autorig::table_of(profile))) {
                return profile;
            }
        }
    }
    return std::nullopt;
}

} // namespace weightroom
