#pragma once

// What a screen remembers that is no part of the work, and so is never judged, undone or exported.

#include <string>

#include "app/screens/tools/tool_settings.h"
#include "app/widgets/text_box.h"
#include "engine/io/playhead.h"
#include "exercises/action.h"
#include "exercises/outcome.h"

namespace weightroom {

struct Playback {
    std::optional<Playhead> playhead; ///< With none, the pose is from the bind pose.
    bool loops = true;
    bool playing = false; ///< Not stored.

    /// Back to the bind pose.
    void leave_clip() { *this = {.loops = loops}; }
};

inline constexpr int most_influences = 16;
inline constexpr int most_smoothing_passes = 50;

struct ScreenState {
    Camera camera;
    View view = View::shaded;
    bool comparing = false;
    bool wireframe = false;
    bool bones = true;
    bool own_colours = true;
    bool ghost = false;
    JointId joint = 0;         ///< The joint at hand: it is posed, framed and smoothed around.
    JointId painted_joint = 0; ///< Whose weights are shown and painted.
    Playback playback;

    std::optional<Implement> in_hand; ///< What a drag in the viewport does. With none, it poses.
    Brush brush;
    Pick pick = Pick::box;
    ToolSettings tools;
    bool smooth_everything = false;
    int smoothing_passes = 10;
    int limit = 4;

    Tone tone = Tone::plain;
    std::string reply;
    TextEdit answer;
};

/// The weights on one side of the Sandbox's comparison.
struct Contender {
    enum class Source : std::uint8_t { present, file, bind };

    Source source = Source::present;
    BindMethod method = BindMethod::automatic; ///< For a bind.
    bool operator==(const Contender&) const = default;
};

/// "present", "file", or the method's name.
std::string_view name_of(const Contender& contender);
std::vector<Contender> all_contenders();

/// What the Sandbox remembers besides.
struct SandboxState {
    std::size_t page = 0;            ///< Of the left panel.
    Tool rig_tool = Tool::preflight; ///< The one that the Rig page has open.
    BindMethod method = BindMethod::automatic;
    VoxelSettings voxel;
    int limit = 4;
    std::string solver; ///< Empty for the user's default.
    std::array<Contender, 2> sides;
    bool sides_chosen = false; ///< By the user. Until then each comparison starts with a pair that suits.
};

std::string text_of(const ScreenState& state);
std::string text_of(const ScreenState& state, const SandboxState& sandbox);

/// A text that is missing or damaged gives `opening`, and what is out of range is brought inside it.
ScreenState read_screen(std::string_view text, ScreenState opening, const Skeleton& skeleton);
SandboxState read_sandbox_state(std::string_view text);

/// The state with the first deforming joint at hand.
ScreenState opening_state(const Camera& camera, const Skeleton& skeleton);

} // namespace weightroom
