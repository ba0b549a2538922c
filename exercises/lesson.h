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

struct Goal;     // goals.h
struct Question; // goals.h
struct Rigging;  // rigging/rigging.h
struct Study;    // study.h

/// A fault to plant after the bind. Lengths are in the model's units. docs/packs.md says what each kind makes
/// of these.
struct FaultRecipe {
    FaultKind kind = FaultKind::pinch;
    std::string joint; ///< The joint that creases, or that bleeds. For a band, the joint whose bone it rings.
    Vec3 at;           ///< The centre of a patch, or a place on a band, in the bind pose.
    float radius = 0;  ///< Of a patch; or half the width of a band or a blend. With 0, the whole mesh.
    float weight = 0.5F; ///< How much: a bleed's weight at its centre, a wrong sum, a seam's difference.
    int count = 0;       ///< How many: influences on each vertex, or single vertices in place of a patch.
    bool both_sides = false;
};

/// The `weight` and the `count` of too many influences, where an author gives none. More weight on a bone
/// that is not near would be a bleed, and no longer mush.
inline constexpr float usual_stray_weight = 0.04F;
inline constexpr int usual_mushy_count = 8;

/// One joint, from rest to an angle.
struct Movement {
    std::string joint;
    Axis axis = Axis::bend;
    float degrees = 90;
    std::optional<Camera> camera;
};

struct Variant {
    std::vector<Movement> movements; ///< What the learner poses. None on a learner's own model.
    std::vector<FaultRecipe> faults;
    std::optional<Vec3> watched;       ///< The vertex that the lesson's goals are about.
    Vec3 misplaced;                    ///< How far the first movement's joint starts from where it belongs.
    std::filesystem::path preparation; ///< Actions that make the rig which the learner is given.
    std::filesystem::path spoiling; ///< Actions that make more faults after those, as an author painted them.
    bool example = false;           ///< It is for the worked example alone, and so is never graded.
    std::filesystem::path solution; ///< Empty where one is worked out.
};

/// How much is enough.
struct Thresholds {
    float range = 0.9F;       ///< The share of each movement that must be posed through.
    float improvement = 0.5F; ///< The share of the faulty vertices that the after picture must be rid of.
    int leftover = 0;         ///< Vertices that may still fail each of the four gates.
};

struct LessonStep {
    Step kind = Step::bind;
    std::string title; ///< No two in a lesson are the same. An attempt's record goes by it.
    std::string text;  ///< Markdown. Read it through `Attempt::filled_in`.
    std::vector<std::string> hints;
    bool edits = false;               ///< Whether the tools are open.
    std::optional<View> view;         ///< What the screen turns to as the step begins.
    std::optional<Tool> panel;        ///< Likewise, among the rigging tools.
    std::string joint;                ///< Likewise, the joint at hand, on the left side. May be empty.
    std::shared_ptr<const Goal> goal; ///< Of a `reach` step.
    std::shared_ptr<const Question> question; ///< Of a `choose` step.
};

struct ReflectionCard {
    std::string id; ///< Its reviews go by this, so its words can change.
    std::string question;
    std::string answer;
};

/// Where one of the lesson's operations is in other programs. All three are Markdown.
struct Equivalent {
    std::string task;
    std::string blender;
    std::string maya;
};

struct Lesson {
    std::string id;
    std::string title;
    std::string aim;
    int minutes = 0;
    std::string pack;
    std::string pack_version;
    std::filesystem::path folder;           ///< Its text names pictures from here.
    std::string unit;                       ///< The part of the course that it is in. May be empty.
    std::filesystem::path picture;          ///< A PNG for the course map. May be empty.
    std::vector<std::string> prerequisites; ///< Ids. They are advice, and lock nothing.

    /// "builtin:human", or a file inside the pack. Empty when the learner brings the model.
    std::string model;
    BindMethod bind = BindMethod::automatic;
    int limit = 4;              ///< Influences for each vertex.
    bool keeps_weights = false; ///< It starts from the weights in the model's file, and not from `bind`.
    bool local_gates = false;   ///< The gates look only around its faults, as no real model is perfect.
    Thresholds thresholds;
    float marks = 10;                   ///< For an attempt that meets every criterion with no hint.
    int random_faults = 0;              ///< How many the seed plants, besides the variant's.
    int spots = 1;                      ///< How many different faults must be spotted.
    std::shared_ptr<const Study> study; ///< Null unless the learner switches between setups.

    std::vector<Criterion> criteria;
    std::vector<Tool> tools;        ///< In the order to show them.
    std::vector<View> locked_views; ///< Until a fault has been spotted or shown.
    std::vector<FaultKind> choices; ///< The names offered for a spot.
    std::vector<Variant> variants;  ///< At least one.

    std::string introduction; ///< Markdown, as is all that follows.
    std::map<Track, std::string> tracks;
    std::vector<LessonStep> steps;     ///< The first is Bind.
    std::vector<std::string> hints;    ///< For spotting. One more follows these, and shows the place.
    std::vector<ReflectionCard> cards; ///< The first is answered in the lesson. All return for review.
    std::string debrief;               ///< Shown at the end.
    std::vector<Equivalent> equivalents;

    bool needs_model() const { return model.empty(); }
    const Variant& variant(Seed seed) const { return variants[seed % variants.size()]; }
    bool has(Step kind) const;
    /// Whether it has faults to spot or to mend.
    bool has_answer_key() const { return has(Step::spot) || has(Step::fix); }
    /// Whether it takes that tool's Actions, under the tool's own name or a wider one.
    bool allows(Tool tool) const;
    /// Whether its rig is prepared for it, or can be changed by the learner.
    bool rigs() const;
};

struct Marking {
    enum class Counts : std::uint8_t { best, first, latest };

    Counts counts = Counts::best;   ///< Which of a student's attempts at a lesson.
    float hint_cost = 0;            ///< The share of a lesson's marks that each hint takes.
    bool personal_variants = false; ///< Whether a student's first seed comes from who they are.
};

inline constexpr std::array all_counted_attempts{Marking::Counts::best, Marking::Counts::first,
                                                 Marking::Counts::latest};
/// As in pack.toml: "best".
std::string_view name_of(Marking::Counts counts);

struct Pack {
    std::string id;
    std::string title;
    std::string version;
    std::string summary;
    int order = 0; ///< Among the packs of one folder, the least comes first.
    std::filesystem::path folder;
    std::filesystem::path gallery; ///< The TOML file of its exhibits. May be empty.
    std::string cheatsheet;        ///< Markdown. May be empty.
    std::string prompt;            ///< The cheatsheet's request for the prompt box, with a lesson's {fields}.
    Marking marking;
    std::vector<std::shared_ptr<const Lesson>> lessons;
};

/// Reads the pack whose pack.toml is in `folder`. Throws InputError naming the file, the line and the cause.
Pack read_pack(const std::filesystem::path& folder);

/// Reads `folder` as one pack, or else each of its subfolders that is one, by `order` and then by name.
std::vector<Pack> read_packs(const std::filesystem::path& folder);

/// Throws InputError, with the nearest id, when no pack has the lesson.
std::shared_ptr<const Lesson> find_lesson(const std::vector<Pack>& packs, std::string_view id);

struct RiggedCharacter : Rig {
    /// With no rigging, its bones are bare.
    RiggedCharacter(Rig rig, std::shared_ptr<const Rigging> more = nullptr)
        : Rig(std::move(rig)), rigging(std::move(more)) {}

    std::shared_ptr<const Rigging> rigging;
};

/// The character that an attempt works on: the lesson's, or `own_model` stood upright. Throws InputError when
/// the file cannot be read, or when a lesson that needs a model gets none, or one that has its own gets
/// another.
RiggedCharacter load_character(const Lesson& lesson, Seed seed,
                               const std::optional<std::filesystem::path>& own_model);

/// The `own_model` to show or prove a lesson on: the built-in human, or nothing if the lesson has a model.
std::optional<std::filesystem::path> stand_in_model(const Lesson& lesson);

} // namespace weightroom
