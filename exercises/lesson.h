#pragma once

// A pack is a folder of lessons. A lesson is data: what the learner is given, told and held to. Its variants
// differ in where the faults are, and a seed chooses among them.

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/bind/bind.h"
#include "engine/camera.h"
#include "engine/diagnose/finding.h"
#include "engine/rig.h"
#include "exercises/vocabulary.h"

namespace weightroom {

/// A fault to plant after the bind. Lengths are in the model's units.
struct FaultRecipe {
    FaultKind kind = FaultKind::pinch;
    std::string joint; ///< The joint that creases, or that bleeds. For a band, the joint whose bone it rings.
    Vec3 at;           ///< The centre of a patch, or a place on a band, in the bind pose.
    float radius = 0;  ///< Of a patch; or half the width of a band.
    float weight = 0.5F; ///< A bleed's weight at its centre; the joint's share where a crease is put.
    bool both_sides = false;
};

struct Variant {
    std::string joint; ///< The joint that the learner poses. Empty on a learner's own model.
    std::optional<Camera> camera;
    std::vector<FaultRecipe> faults;
    std::filesystem::path solution; ///< Empty on a learner's own model.
};

struct Lesson {
    std::string id;
    std::string title;
    std::string aim;
    int minutes = 0;
    std::string pack;
    std::string pack_version;

    /// "builtin:human", or a file inside the pack. Empty when the learner brings the model.
    std::string model;
    BindMethod bind = BindMethod::automatic;
    Axis axis = Axis::bend;
    float degrees = 90; ///< The range to pose through runs from rest to here.
    int limit = 4;      ///< Influences for each vertex.

    std::vector<Criterion> criteria;
    std::vector<Tool> tools;          ///< In the order to show them.
    std::vector<View> locked_views;   ///< Until a fault has been spotted or shown.
    std::vector<FaultKind> choices;   ///< The names offered for a spot.
    std::map<Step, std::string> text; ///< One paragraph a step. Read it through `Attempt::text`.
    std::vector<std::string> hints;   ///< One more hint follows these, and shows the place.
    std::string question;             ///< The reflection card.
    std::string model_answer;         ///< Shown once the card is answered.
    std::string debrief;              ///< Where the faults came from. Shown at the end.
    std::vector<Variant> variants;    ///< At least one.

    bool needs_model() const { return model.empty(); }
    const Variant& variant(Seed seed) const { return variants[seed % variants.size()]; }
};

struct Pack {
    std::string id;
    std::string title;
    std::string version;
    std::string summary;
    std::vector<std::shared_ptr<const Lesson>> lessons;
};

/// Reads the pack whose pack.toml is in `folder`. Throws InputError naming the file, the line and the cause.
Pack read_pack(const std::filesystem::path& folder);

/// Reads `folder` as one pack, or else each of its subfolders that is one, in order of name.
std::vector<Pack> read_packs(const std::filesystem::path& folder);

/// Throws InputError, with the nearest id, when no pack has the lesson.
std::shared_ptr<const Lesson> find_lesson(const std::vector<Pack>& packs, std::string_view id);

/// The character that an attempt works on: the lesson's, or `own_model` stood upright. Throws InputError when
/// the file cannot be read, or when a lesson that needs a model gets none, or one that has its own gets
/// another.
Rig load_character(const Lesson& lesson, const std::optional<std::filesystem::path>& own_model);

} // namespace weightroom
