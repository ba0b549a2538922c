#include "engine/autorig/profile_table.h"

namespace weightroom {
namespace autorig {
namespace tables {

using enum Site;
using enum Duty;

constexpr ProfileRow own[]{
    {"pelvis", "", pelvis, waist},
    {"spine_01", "pelvis", waist, ribs},
    {"spine_02", "spine_01", ribs, chest},
    {"chest", "spine_02", chest, neck},
    {"neck", "chest", neck, head},
    {"head", "neck", head, crown},
    {"clavicle.*", "chest", collar, shoulder},
    {"upperarm.*", "clavicle.*", shoulder, elbow},
    {"forearm.*", "upperarm.*", elbow, wrist},
    {"hand.*", "forearm.*", wrist, hand_end},
    {"%_0#.*", "hand.*", digit, digit, extra},
    {"thigh.*", "pelvis", hip, knee},
    {"shin.*", "thigh.*", knee, ankle},
    {"foot.*", "shin.*", ankle, ball},
    {"toe.*", "foot.*", ball, toe_end, extra},
};

constexpr ProfileRow mixamo[]{
    {"Hips", "", pelvis, waist},
    {"Spine", "Hips", waist, ribs},
    {"Spine1", "Spine", ribs, chest},
    {"Spine2", "Spine1", chest, neck},
    {"Neck", "Spine2", neck, head},
    {"Head", "Neck", head, crown},
    {"HeadTop_End", "Head", crown, above_crown, helper},
    {"*Shoulder", "Spine2", collar, shoulder},
    {"*Arm", "*Shoulder", shoulder, elbow},
    {"*ForeArm", "*Arm", elbow, wrist},
    {"*Hand", "*ForeArm", wrist, hand_end},
    {"*Hand%#", "*Hand", digit, digit, extra},
    {"*UpLeg", "Hips", hip, knee},
    {"*Leg", "*UpLeg", knee, ankle},
    {"*Foot", "*Leg", ankle, ball},
    {"*ToeBase", "*Foot", ball, toe_end, extra},
    {"*Toe_End", "*ToeBase", toe_end, beyond_toe, helper},
};

constexpr ProfileRow unreal[]{
    {"root", "", ground, above_ground, helper},
    {"pelvis", "root", pelvis, waist},
    {"spine_01", "pelvis", waist, ribs},
    {"spine_02", "spine_01", ribs, chest},
    {"spine_03", "spine_02", chest, neck},
    {"neck_01", "spine_03", neck, head},
    {"head", "neck_01", head, crown},
    {"ik_foot_root", "root", ground, above_ground, helper},
    {"ik_hand_root", "root", ground, above_ground, helper},
    {"ik_hand_gun", "ik_hand_root", wrist, knuckles, helper, true},
    {"clavicle_*", "spine_03", collar, shoulder},
    {"upperarm_*", "clavicle_*", shoulder, elbow},
    {"lowerarm_*", "upperarm_*", elbow, wrist},
    {"hand_*", "lowerarm_*", wrist, hand_end},
    {"%_0#_*", "hand_*", digit, digit, extra},
    {"lowerarm_twist_01_*", "lowerarm_*", mid_forearm, wrist, helper},
    {"upperarm_twist_01_*", "upperarm_*", mid_upper_arm, elbow, helper},
    {"thigh_*", "pelvis", hip, knee},
    {"calf_*", "thigh_*", knee, ankle},
    {"foot_*", "calf_*", ankle, ball},
    {"ball_*", "foot_*", ball, toe_end, extra},
    {"calf_twist_01_*", "calf_*", mid_shin, ankle, helper},
    {"thigh_twist_01_*", "thigh_*", mid_thigh, knee, helper},
    {"ik_foot_*", "ik_foot_root", ankle, ball, helper},
    {"ik_hand_*", "ik_hand_gun", wrist, knuckles, helper},
};

/// In the order of the model's pose parameters.
constexpr ProfileRow smpl[]{
    {"pelvis", "", pelvis, waist},
    {"*_hip", "pelvis", hip, knee},
    {"spine1", "pelvis", waist, ribs},
    {"*_knee", "*_hip", knee, ankle},
    {"spine2", "spine1", ribs, chest},
    {"*_ankle", "*_knee", ankle, ball},
    {"spine3", "spine2", chest, neck},
    {"*_foot", "*_ankle", ball, toe_end, extra},
    {"neck", "spine3", neck, head},
    {"*_collar", "spine3", collar, shoulder},
    {"head", "neck", head, crown},
    {"*_shoulder", "*_collar", shoulder, elbow},
    {"*_elbow", "*_shoulder", elbow, wrist},
    {"*_wrist", "*_elbow", wrist, knuckles},
    {"*_hand", "*_wrist", knuckles, hand_end, extra},
};

constexpr ProfileRow genesis[]{
    {"hip", "", sacrum, waist},
    {"pelvis", "hip", pelvis, seat},
    {"abdomenLower", "hip", waist, ribs},
    {"abdomenUpper", "abdomenLower", ribs, chest},
    {"chestLower", "abdomenUpper", chest, upper_chest},
    {"chestUpper", "chestLower", upper_chest, neck},
    {"neckLower", "chestUpper", neck, mid_neck},
    {"neckUpper", "neckLower", mid_neck, head},
    {"head", "neckUpper", head, crown},
    {"*Collar", "chestUpper", collar, shoulder},
    {"*ShldrBend", "*Collar", shoulder, mid_upper_arm},
    {"*ShldrTwist", "*ShldrBend", mid_upper_arm, elbow, extra},
    {"*ForearmBend", "*ShldrTwist", elbow, mid_forearm},
    {"*ForearmTwist", "*ForearmBend", mid_forearm, wrist, extra},
    {"*Hand", "*ForearmTwist", wrist, hand_end},
    {"*Carpal#", "*Hand", metacarpal, metacarpal, extra},
    {"*%#", "*Hand", digit, digit, extra},
    {"*ThighBend", "pelvis", hip, mid_thigh},
    {"*ThighTwist", "*ThighBend", mid_thigh, knee, extra},
    {"*Shin", "*ThighTwist", knee, ankle},
    {"*Foot", "*Shin", ankle, ball},
    {"*Metatarsals", "*Foot", instep, ball, helper},
    {"*Toe", "*Metatarsals", ball, toe_end, extra},
};

/// Its spine is numbered from the top.
constexpr ProfileRow meshy[]{
    {"Hips", "", pelvis, waist},
    {"Spine02", "Hips", waist, ribs},
    {"Spine01", "Spine02", ribs, chest},
    {"Spine", "Spine01", chest, neck},
    {"neck", "Spine", neck, head},
    {"Head", "neck", head, crown},
    {"head_end", "Head", crown, above_crown, helper},
    {"headfront", "Head", face, before_face, helper},
    {"*Shoulder", "Spine", collar, shoulder},
    {"*Arm", "*Shoulder", shoulder, elbow},
    {"*ForeArm", "*Arm", elbow, wrist},
    {"*Hand", "*ForeArm", wrist, hand_end},
    {"*UpLeg", "Hips", hip, knee},
    {"*Leg", "*UpLeg", knee, ankle},
    {"*Foot", "*Leg", ankle, ball},
    {"*ToeBase", "*Foot", ball, toe_end, extra},
};

constexpr std::array<std::string_view, 5> plain_digits{"thumb", "index", "middle", "ring", "pinky"};

constexpr std::array<ProfileTable, all_profiles.size()> all{{
    {"weightroom", "Weightroom", "", {"L", "R"}, plain_digits, own},
    {"mixamo",
     "Mixamo",
     "mixamorig:",
     {"Left", "Right"},
     {"Thumb", "Index", "Middle", "Ring", "Pinky"},
     mixamo},
    {"ue", "UE mannequin", "", {"l", "r"}, plain_digits, unreal},
    {"smpl", "SMPL", "", {"left", "right"}, {}, smpl, true},
    {"daz-g8", "DAZ Genesis 8", "", {"l", "r"}, {"Thumb", "Index", "Mid", "Ring", "Pinky"}, genesis},
    {"meshy", "Meshy", "", {"Left", "Right"}, {}, meshy},
}};

} // namespace tables

const ProfileTable& table_of(Profile profile) {
    return tables::all[static_cast<std::size_t>(profile)];
}

std::string spelt(std::string_view pattern, std::string_view side, std::string_view digit,
                  std::size_t number) {
    std::string name;
    for (const char letter : pattern) {
        name += letter == '*'   ? std::string(side)
                : letter == '%' ? std::string(digit)
                : letter == '#' ? std::to_string(number)
                                : std::string(1, letter);
    }
    return name;
}

} // namespace autorig

std::string_view name_of(Profile profile) {
    return autorig::table_of(profile).name;
}

std::string_view title_of(Profile profile) {
    return autorig::table_of(profile).title;
}

} // namespace weightroom
