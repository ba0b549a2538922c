#include "engine/rig/body_parts.h"

#include <algorithm>
#include <map>

#include "engine/rig/flesh.h"
#include "engine/rig/joint_name.h"

namespace weightroom {
namespace {

using enum BodyPart;

struct Term {
    std::string_view word;
    BodyPart part;
};

/// The first match wins, so that "LeftHandIndex1" is a finger and "ForeArm" is not an arm.
constexpr std::array vocabulary{
    Term{"twist", segment},   Term{"roll", segment},      Term{"spine", spine},
    Term{"chest", spine},     Term{"abdomen", spine},     Term{"torso", spine},
    Term{"neck", neck},       Term{"tail", tail},         Term{"jaw", jaw},
    Term{"toe", toe},         Term{"toes", toe},          Term{"ball", toe},
    Term{"thumb", thumb},     Term{"metacarpal", palm},   Term{"carpal", palm},
    Term{"palm", palm},       Term{"finger", knuckle},    Term{"index", knuckle},
    Term{"middle", knuckle},  Term{"mid", knuckle},       Term{"ring", knuckle},
    Term{"pinky", knuckle},   Term{"little", knuckle},    Term{"hand", wrist},
    Term{"wrist", wrist},     Term{"forearm", elbow},     Term{"lowerarm", elbow},
    Term{"armlower", elbow},  Term{"elbow", elbow},       Term{"clavicle", clavicle},
    Term{"collar", clavicle}, Term{"scapula", clavicle},  Term{"shoulder", clavicle},
    Term{"shldr", shoulder},  Term{"upperarm", shoulder}, Term{"arm", shoulder},
    Term{"foot", ankle},      Term{"ankle", ankle},       Term{"lowerleg", knee},
    Term{"leglower", knee},   Term{"shin", knee},         Term{"calf", knee},
    Term{"knee", knee},       Term{"thigh", hip},         Term{"upperleg", hip},
    Term{"leg", hip},         Term{"hips", pelvis},       Term{"hip", pelvis},
    Term{"pelvis", pelvis},   Term{"head", head}};

BodyPart part_named(const JointName& name) {
    const auto* const term =
        std::find_if(vocabulary.begin(), vocabulary.end(), [&](const Term& t) { return name.has({t.word}); });
    return term == vocabulary.end() ? unknown : term->part;
}

/// "Leg" is the thigh in one scheme and the shin in another, and a limb's bone may come in two pieces.
BodyPart in_context(BodyPart part, const JointName& name, BodyPart above) {
    const bool upper = name.has({"upperarm", "upperleg", "upleg", "thigh", "shldr"});
    if (part == shoulder && above == shoulder) {
        return upper ? segment : elbow;
    }
    if (part == hip && above == hip) {
        return upper ? segment : knee;
    }
    if (part == above && (part == elbow || part == knee)) {
        return segment;
    }
    if (part == wrist && above == wrist) {
        return palm;
    }
    if (part == ankle && above == ankle) {
        return toe;
    }
    const bool further_down =
        (part == hip && (above == knee || above == ankle)) || (part == shoulder && above == elbow);
    return further_down || (part == head && above == head) ? unknown : part;
}

std::vector<BodyPart> parts_by_name(const Skeleton& skeleton) {
    std::vector<BodyPart> parts(skeleton.size());
    std::vector<BodyPart> last_known(skeleton.size());
    for (const JointId joint : parents_first(skeleton)) {
        const auto parent = skeleton[joint].parent;
        const BodyPart above = parent ? last_known[*parent] : unknown;
        const JointName name(skeleton[joint].name);
        parts[joint] = skeleton[joint].deforms ? in_context(part_named(name), name, above) : unknown;
        last_known[joint] = parts[joint] == unknown || parts[joint] == segment ? above : parts[joint];
        // Some schemes name joints, where most name bones: then "shoulder" and "hip" turn the limbs.
        if (parent && parts[joint] == elbow && parts[*parent] == clavicle) {
            parts[*parent] = shoulder;
        } else if (parent && parts[joint] == knee && parts[*parent] == pelvis) {
            parts[*parent] = hip;
        }
    }
    return parts;
}

/// Tells a finger's joints apart by their place in it, and finds a thumb that is only numbered.
void number_fingers(const Skeleton& skeleton, std::vector<BodyPart>& parts) {
    const auto is_digit = [&](JointId joint) { return parts[joint] == knuckle || parts[joint] == thumb; };
    std::map<JointId, std::vector<JointId>> bases_by_hand;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        auto hand = skeleton[joint].parent;
        if (!is_digit(joint) || (hand && is_digit(*hand))) {
            continue;
        }
        while (hand && parts[*hand] == palm && skeleton[*hand].parent) {
            hand = skeleton[*hand].parent;
        }
        if (hand) {
            bases_by_hand[*hand].push_back(joint);
        }
    }
    for (const auto& hand : bases_by_hand) {
        const std::vector<JointId>& bases = hand.second;
        const auto from_wrist = [&](JointId joint) {
            return distance(skeleton[joint].head, skeleton[hand.first].head);
        };
        const bool named =
            std::any_of(bases.begin(), bases.end(), [&](JointId base) { return parts[base] == thumb; });
        if (!named && bases.size() == 5) {
            parts[*std::min_element(bases.begin(), bases.end(), [&](JointId a, JointId b) {
                return from_wrist(a) < from_wrist(b);
            })] = thumb;
        }
    }
    for (const JointId joint : parents_first(skeleton)) {
        if (!is_digit(joint)) {
            continue;
        }
        const auto parent = skeleton[joint].parent;
        const BodyPart above = parent ? parts[*parent] : unknown;
        if (above == thumb || above == thumb_base) {
            parts[joint] = thumb;
        } else if (parts[joint] == thumb) {
            parts[joint] = thumb_base;
        } else if (above == knuckle) {
            parts[joint] = finger_middle;
        } else if (above == finger_middle || above == finger_end) {
            parts[joint] = finger_end;
        }
    }
}

/// A spider's legs are called legs too, but they have no human hip or knee.
void forget_sprawling_legs(const Skeleton& skeleton, std::vector<BodyPart>& parts) {
    if (std::count(parts.begin(), parts.end(), hip) <= 4) {
        return;
    }
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        parts[joint] = parts[joint] == hip || parts[joint] == knee ? unknown : parts[joint];
    }
}

} // namespace

float Anatomy::side_of(Vec3 place) const {
    return place.x < middle_x - same_place_share * size ? -1.0F : 1.0F;
}

Anatomy recognise_body(const Skeleton& skeleton, const Bounds& skin) {
    const Vec3 span = skin.high - skin.low;
    Anatomy body{.parts = parts_by_name(skeleton),
                 .middle_x = skin.centre().x,
                 .size = skin.diagonal(),
                 .on_all_fours = span.z > span.y};
    const auto names = [&](BodyPart part) {
        return std::find(body.parts.begin(), body.parts.end(), part) != body.parts.end();
    };
    if (!names(elbow) && !names(knee) && !body.on_all_fours) {
        const std::vector<BodyPart> by_shape = parts_by_shape(skeleton, skin);
        for (JointId joint = 0; joint < skeleton.size(); ++joint) {
            body.parts[joint] = by_shape[joint] == unknown ? body.parts[joint] : by_shape[joint];
        }
    }
    forget_sprawling_legs(skeleton, body.parts);
    number_fingers(skeleton, body.parts);
    // A shield or a cloak can pull the skin's middle aside; the trunk stays where it is.
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (body.parts[joint] == spine) {
            body.middle_x = skeleton[joint].head.x;
            break;
        }
    }
    return body;
}

} // namespace weightroom
