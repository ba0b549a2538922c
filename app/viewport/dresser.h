#pragma once

#include <list>

#include "app/viewport/gl_outfit.h"
#include "app/viewport/overlays.h"

namespace weightroom {

/// Draws what a figure wears: its own colours, and its props. An outfit is uploaded once for all the figures
/// that wear it.
class Dresser {
public:
    /// Frees what was uploaded for outfits that are gone.
    void forget_unused();

    /// What hides all behind it: the props, and the skin too if the figure is painted. Blending is off.
    void draw_solid(const Scene& scene, const Lens& lens);
    /// What can be seen through, over all else. Blending is on, and depth is not written.
    void draw_sheer(const Scene& scene, const Lens& lens);
    /// The props as grey glass, which no one takes for skin and which hides none of its colours. Likewise.
    void draw_ghosts(const Scene& scene, const Lens& lens);

private:
    enum class Pass : std::uint8_t { solid, sheer, ghost };

    struct Held {
        explicit Held(const std::shared_ptr<const Outfit>& source) : outfit(source), uploaded(*source) {}
        std::weak_ptr<const Outfit> outfit;
        GlOutfit uploaded;
    };

    /// One pass over one mesh.
    struct Drawing {
        const Scene& scene;
        const Lens& lens;
        Pass pass;
        GlOutfit& uploaded;
        Affine matrix;
    };

    GlOutfit& uploaded(const std::shared_ptr<const Outfit>& outfit);
    /// A software renderer pays for every line of a shader, so each need has a form of outfit.frag to itself.
    const Program& program(bool textured, bool see_through);
    void draw(const Scene& scene, const Lens& lens, Pass pass);
    void draw_patches(const Drawing& drawing, const Paintwork& paintwork);

    std::list<Held> held_;
    std::map<std::pair<bool, bool>, Program> programs_;
};

} // namespace weightroom
