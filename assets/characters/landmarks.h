#pragma once

// Where the bones of the left side are. The skin and the skeleton are both built from these.

#include <array>
#include <string_view>

#include "assets/characters/clay.h"

namespace weightroom::modelling {

inline constexpr Vec3 shoulder_centre{0.186F, 1.42F, -0.012F};
inline constexpr Vec3 hip_centre{0.088F, 0.93F, 0};
inline constexpr Vec3 knee_centre{0.112F, 0.495F, 0};
inline constexpr Vec3 ankle_centre{0.132F, 0.08F, -0.035F};

inline constexpr float upper_arm_length = 0.295F;
inline constexpr float forearm_length = 0.258F;

// The frames of the arm have their origin at a joint, Y down the limb, X toward the thumb (the front), and Z
// out of the back of the hand. The close-up hand stands in the hand's own frame.
Affine upper_arm_frame();
Affine forearm_frame();
Affine hand_frame();

/// On the ground under the ankle, turned out a little: Y up, Z toward the toes.
Affine foot_frame();

/// A straight finger, in the hand's frame.
struct Finger {
    std::string_view name;
    Vec3 knuckle;
    float spread_degrees = 0;     ///< Toward the thumb.
    std::array<float, 3> lengths; ///< Of its bones; the last runs to the end of the skin.
    float radius = 0;             ///< At its middle joint.

    /// At the knuckle, with Y along the finger and Z out of its back.
    Affine frame() const;
    float length() const { return lengths[0] + lengths[1] + lengths[2]; }
};

inline constexpr std::array fingers{
    Finger{"index", {0.0275F, 0.092F, 0.001F}, 8, {0.044F, 0.025F, 0.024F}, 0.01F},
    Finger{"middle", {0.006F, 0.096F, 0.003F}, 0.5F, {0.047F, 0.029F, 0.025F}, 0.0102F},
    Finger{"ring", {-0.0145F, 0.091F, 0.001F}, -7, {0.044F, 0.027F, 0.0245F}, 0.0096F},
    Finger{"pinky", {-0.033F, 0.083F, -0.002F}, -16, {0.036F, 0.02F, 0.022F}, 0.0087F},
};

/// The thumb's three joints and its tip, in the hand's frame.
inline constexpr std::array thumb_points{Vec3{0.018F, 0.02F, -0.006F}, Vec3{0.0475F, 0.052F, -0.019F},
                                         Vec3{0.0655F, 0.078F, -0.027F}, Vec3{0.0815F, 0.1011F, -0.0341F}};
/// The way that the thumbnail faces.
inline constexpr Vec3 thumb_back{0.72F, -0.3F, 0.62F};

/// One of the creature's left legs. It lies in an upright plane.
struct CreatureLeg {
    Vec3 root;
    float forward_degrees = 0; ///< From straight out to the side.
    float reach = 1;           ///< Scales how far out it goes.

    Vec3 outward() const;
    /// Its root, hip, knee and ankle, and the end of its foot's bone.
    std::array<Vec3, 5> places() const;
};

inline constexpr std::array creature_legs{CreatureLeg{{0.115F, 0.205F, 0.16F}, 32, 1.04F},
                                          CreatureLeg{{0.155F, 0.197F, -0.015F}, -2, 1},
                                          CreatureLeg{{0.185F, 0.195F, -0.157F}, -34, 1.08F}};

/// The root of the left antenna, its elbow and its tip.
inline constexpr std::array antenna_places{Vec3{0.04F, 0.295F, 0.375F}, Vec3{0.085F, 0.42F, 0.43F},
                                           Vec3{0.19F, 0.47F, 0.55F}};

/// The tube's outer joints are at the centres of its round ends.
inline constexpr float tube_height = 1;
inline constexpr float tube_radius = 0.1F;

} // namespace weightroom::modelling
