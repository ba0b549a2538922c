#pragma once

// A profile is the names and the hierarchy that some program expects of a humanoid.

#include "engine/armature/armature.h"
#include "engine/autorig/markers.h"

namespace weightroom {

/// The first is that of the built-in human.
enum class Profile : std::uint8_t { weightroom, mixamo, ue, smpl, daz_g8, meshy };
inline constexpr std::array all_profiles{Profile::weightroom, Profile::mixamo, Profile::ue,
                                         Profile::smpl,       Profile::daz_g8, Profile::meshy};

/// "daz-g8", and "DAZ Genesis 8".
std::string_view name_of(Profile profile);
std::string_view title_of(Profile profile);

/// By names and hierarchy, whatever prefix an exporter has added.
std::optional<Profile> recognise_profile(const Skeleton& skeleton);

struct BuiltArmature {
    Armature armature;       ///< With tips, motions and rolls, ready to bind.
    std::size_t fingers = 0; ///< Found on the mesh, on both hands together.
};

/// Throws InputError for a doubt that blocks. Without `fingers`, a profile always gives the same joints in
/// the same order.
BuiltArmature build_armature(const Mesh& mesh, const Surface& surface, const Markers& markers,
                             Profile profile, bool fingers, Task& task);

} // namespace weightroom
