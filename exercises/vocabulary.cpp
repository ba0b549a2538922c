#include "exercises/vocabulary.h"

namespace weightroom {
namespace {

struct Words {
    std::string_view name;
    std::string_view title;
    std::string_view meaning;
};

constexpr std::array<Words, loop_steps.size() + 2> step_words{{{"bind", "Bind"},
                                                               {"pose", "Pose"},
                                                               {"spot", "Spot"},
                                                               {"fix", "Fix"},
                                                               {"prove", "Prove"},
                                                               {"reflect", "Reflect"},
                                                               {"reach", "Try"},
                                                               {"choose", "Choose"}}};

constexpr std::array<Words, all_tracks.size()> track_words{
    {{"artist", "Artist"}, {"programmer", "Game programmer"}, {"director", "Directing an AI agent"}}};

constexpr std::array<Words, all_criteria.size()> criterion_words{{
    {"posed", "Posed", "The joint went through nearly all of its range, and you saved a picture of a pose."},
    {"spotted", "Spotted", "In a pose that shows a fault, you clicked it and named its kind."},
    {"fixed", "Fixed", "Every gate holds, and your after picture measures better than your before."},
    {"reflected", "Reflected", "You answered the card from memory."},
    {"answered", "Answered", "You chose rightly, before the answer was shown."},
    {"reached", "Goals met", "You brought each value to its target."},
}};

constexpr std::array<Words, all_gates.size()> gate_words{{
    {"smooth", "Joints bend smoothly"},
    {"weighted", "Every vertex is weighted"},
    {"tidy", "Within the limit, sums of 1"},
    {"symmetric", "Both sides match"},
    {"follows", "The limb follows its bones"},
    {"no_worse", "Nothing else got worse"},
}};

constexpr std::array<Words, all_tools.size()> tool_words{{{"smooth", "Smooth"},
                                                          {"paint", "Paint"},
                                                          {"fill", "Fill"},
                                                          {"mirror", "Mirror"},
                                                          {"limit", "Limit"},
                                                          {"normalize", "Normalise"},
                                                          {"select", "Select"},
                                                          {"clean", "Clean"},
                                                          {"weld", "Weld"},
                                                          {"table", "The table of weights"},
                                                          {"joints", "Moving a joint"},
                                                          {"prompt", "The prompt box"},
                                                          {"preflight", "Pre-flight"},
                                                          {"markers", "Markers"},
                                                          {"auto_rig", "Auto-rig"},
                                                          {"armature", "Armature"},
                                                          {"controls", "Controls"},
                                                          {"shapes", "Shapes"},
                                                          {"retarget", "Retarget"},
                                                          {"walk", "Walk"},
                                                          {"final_check", "Final check"}}};

constexpr std::array<Words, all_views.size()> view_words{{{"shaded", "Shaded"},
                                                          {"weights", "Weights"},
                                                          {"influences", "Influences"},
                                                          {"strain", "Strain"},
                                                          {"dominant", "Dominant"},
                                                          {"sum", "Sum"},
                                                          {"asymmetry", "Asymmetry"}}};

template <typename Table, typename Value>
const Words& row(const Table& table, Value value) {
    return table[static_cast<std::size_t>(value)];
}

} // namespace

std::string_view name_of(Step step) {
    return row(step_words, step).name;
}
std::string_view name_of(Track track) {
    return row(track_words, track).name;
}
std::string_view name_of(Criterion criterion) {
    return row(criterion_words, criterion).name;
}
std::string_view name_of(GateKind gate) {
    return row(gate_words, gate).name;
}
std::string_view name_of(Tool tool) {
    return row(tool_words, tool).name;
}
std::string_view name_of(SelectMode mode) {
    return mode == SelectMode::replace ? "replace" : mode == SelectMode::add ? "add" : "subtract";
}
std::string_view name_of(View view) {
    return row(view_words, view).name;
}
std::string_view name_of(ShotRole role) {
    return role == ShotRole::before ? "before" : "after";
}

std::string_view title_of(Step step) {
    return row(step_words, step).title;
}
std::string_view title_of(Track track) {
    return row(track_words, track).title;
}
std::string_view title_of(Criterion criterion) {
    return row(criterion_words, criterion).title;
}
std::string_view title_of(GateKind gate) {
    return row(gate_words, gate).title;
}
std::string_view title_of(Tool tool) {
    return row(tool_words, tool).title;
}
std::string_view title_of(View view) {
    return row(view_words, view).title;
}

std::string_view meaning_of(Criterion criterion) {
    return row(criterion_words, criterion).meaning;
}

} // namespace weightroom
