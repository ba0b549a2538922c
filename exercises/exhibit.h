#pragma once

// An exhibit of the failure gallery is one model, skinned twice: broken and fixed. It is a pack's data, and
// is *staged* by binding the model and planting its faults.

#include "engine/body.h"
#include "engine/skin/skinning.h"
#include "exercises/lesson.h"

namespace weightroom {

enum class Half : std::uint8_t { broken, fixed };
inline constexpr std::array both_halves{Half::broken, Half::fixed};

/// "Broken" or "Fixed".
std::string_view title_of(Half half);

/// One value for each half of an exhibit.
template <typename Value>
struct Halves {
    Value broken;
    Value fixed;

    Value& operator[](Half half) { return half == Half::broken ? broken : fixed; }
    const Value& operator[](Half half) const { return half == Half::broken ? broken : fixed; }
};

/// What one half does with the sound bind.
struct Treatment {
    std::string label; ///< What sets it apart: "Dual quaternions".
    Skinning skinning;
    std::vector<FaultRecipe> faults;
};

/// All its text is plain.
struct Exhibit {
    std::string id;
    std::string title;
    std::string origin; ///< Its file and line, to begin an error with.

    std::string model; ///< "builtin:NAME", or a file inside the pack.
    BindMethod bind = BindMethod::automatic;
    int limit = 4;
    std::vector<Movement> pose; ///< All turn together.
    Camera camera;              ///< For a square picture.
    Halves<Treatment> halves;

    View view = View::shaded; ///< The view that gives the fault away. With `shaded`, marked vertices do.
    std::string joint;        ///< Whose weights that view shows.
    bool wireframe = false;   ///< Whether the edges are part of what gives it away.

    std::string motion;  ///< What the pose does: "Raise the arm". It gives nothing away.
    std::string symptom; ///< What goes wrong, in a sentence.
    std::string reveal;  ///< How to read the view.
    std::string cause;
    std::optional<GateKind> gate;
    std::string check; ///< How the gate, or the learner, catches it.
    std::string fix;
    std::string lesson; ///< An id, or empty. No pack need have it.
};

/// The exhibits of each pack that has any, in order. Throws InputError naming the file, the line and the
/// cause.
std::vector<Exhibit> read_exhibits(std::span<const Pack> packs);

/// The place of the first with that id. Throws InputError, with the nearest id, when there is none.
std::size_t find_exhibit(std::span<const Exhibit> exhibits, std::string_view id);

struct StagedExhibit {
    Exhibit exhibit;
    std::shared_ptr<const Body> body;
    Halves<std::shared_ptr<const Weights>> weights;
    std::vector<Turn> turns;
    JointId joint = 0;
    /// The vertices that the full pose puts, in the broken half, visibly away from their places in the fixed.
    std::vector<VertexId> displaced;

    /// From rest at 0 to the full pose at 1.
    Pose pose_at(float share) const;
    /// Where one half's vertices are in that pose.
    std::vector<Vec3> posed(Half half, float share) const;
};

/// Binds each model once, for all the exhibits that use it. For one thread at a time.
class ExhibitStager {
public:
    /// Throws Cancelled; or InputError, beginning with the exhibit's origin, when its model cannot be read
    /// or lacks a joint that it names.
    StagedExhibit stage(const Exhibit& exhibit, Task& task);

private:
    struct Bound {
        std::shared_ptr<const Body> body;
        Weights weights;
    };

    const Bound& bound_for(const Exhibit& exhibit, Task& task);

    std::map<std::tuple<std::string, BindMethod, int>, Bound> binds_;
};

} // namespace weightroom
