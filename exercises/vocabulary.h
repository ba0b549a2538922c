#pragma once

// The fixed words of a lesson. `name_of` gives each as files spell it, and `title_of` as the screen does.

#include <array>
#include <cstdint>
#include <string_view>

namespace weightroom {

/// Chooses a lesson's variant, and where a fault is planted.
using Seed = std::uint32_t;

/// The six of the loop, and the two that a lesson may put between them: a goal to reach, and a choice to
/// make.
enum class Step : std::uint8_t { bind, pose, spot, fix, prove, reflect, reach, choose };
inline constexpr std::array loop_steps{Step::bind, Step::pose,  Step::spot,
                                       Step::fix,  Step::prove, Step::reflect};

/// Whom a lesson's opening paragraph is written for.
enum class Track : std::uint8_t { artist, programmer, director };
inline constexpr std::array all_tracks{Track::artist, Track::programmer, Track::director};

enum class Criterion : std::uint8_t { posed, spotted, fixed, reflected, answered, reached };
inline constexpr std::array all_criteria{Criterion::posed,     Criterion::spotted,  Criterion::fixed,
                                         Criterion::reflected, Criterion::answered, Criterion::reached};

/// The first four are always on screen. The last two are guards, which only show when they fail.
enum class GateKind : std::uint8_t { smooth, weighted, tidy, symmetric, follows, no_worse };
inline constexpr std::array all_gates{GateKind::smooth,    GateKind::weighted, GateKind::tidy,
                                      GateKind::symmetric, GateKind::follows,  GateKind::no_worse};

enum class Tool : std::uint8_t {
    smooth,
    paint,
    fill,
    mirror,
    limit,
    normalize,
    select,
    clean,
    weld,
    table,
    joints,
    prompt,
    preflight, ///< From here on they change the rig, and not only its weights.
    markers,
    auto_rig,
    armature,
    controls,
    shapes,
    retarget,
    walk,
    final_check,
};
inline constexpr std::array all_tools{
    Tool::smooth,    Tool::paint,   Tool::fill,       Tool::mirror,   Tool::limit,    Tool::normalize,
    Tool::select,    Tool::clean,   Tool::weld,       Tool::table,    Tool::joints,   Tool::prompt,
    Tool::preflight, Tool::markers, Tool::auto_rig,   Tool::armature, Tool::controls, Tool::shapes,
    Tool::retarget,  Tool::walk,    Tool::final_check};

constexpr bool is_for_rigging(Tool tool) {
    return tool >= Tool::preflight;
}

/// What a new selection does to the present one.
enum class SelectMode : std::uint8_t { replace, add, subtract };
inline constexpr std::array all_select_modes{SelectMode::replace, SelectMode::add, SelectMode::subtract};

enum class View : std::uint8_t { shaded, weights, influences, strain, dominant, sum, asymmetry };
inline constexpr std::array all_views{View::shaded,   View::weights, View::influences, View::strain,
                                      View::dominant, View::sum,     View::asymmetry};

enum class ShotRole : std::uint8_t { before, after };
inline constexpr std::array all_shot_roles{ShotRole::before, ShotRole::after};

std::string_view name_of(Step step);
std::string_view name_of(Track track);
std::string_view name_of(Criterion criterion);
std::string_view name_of(GateKind gate);
std::string_view name_of(Tool tool);
std::string_view name_of(SelectMode mode);
std::string_view name_of(View view);
std::string_view name_of(ShotRole role);

std::string_view title_of(Step step);
std::string_view title_of(Track track);
std::string_view title_of(Criterion criterion);
std::string_view title_of(GateKind gate);
std::string_view title_of(Tool tool);
std::string_view title_of(View view);

/// What meets the criterion, in one sentence.
std::string_view meaning_of(Criterion criterion);

inline bool is_guard(GateKind gate) {
    return gate == GateKind::follows || gate == GateKind::no_worse;
}

} // namespace weightroom
