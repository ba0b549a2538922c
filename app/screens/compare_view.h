#pragma once

#include "app/viewport/stage.h"
#include "app/widgets/ui.h"

namespace weightroom {

/// What the viewport's Compare tab shows: a lesson's wipe, or the Sandbox's two pictures side by side.
class CompareView {
public:
    struct Pane {
        const Figure* figure;
        Rect rect;
    };

    virtual ~CompareView() = default;

    virtual std::string_view tip() const = 0;
    /// Empty when there is something to compare.
    virtual std::string_view why_not() const = 0;
    virtual void start() = 0;
    /// Whether the view tabs colour the comparison. Otherwise they end it.
    virtual bool takes_views() const { return false; }
    /// The character under the pointer, if it can be posed there.
    virtual std::optional<Pane> pane_at(Rect /*picture*/, ImVec2 /*pointer*/) const { return std::nullopt; }
    /// The shape of the picture that the character has to fit.
    virtual float aspect_in(Rect picture) const { return picture.width() / picture.height(); }
    /// `framing` is that of the viewport's own picture.
    virtual void draw(Rect picture, const Shading& shading, const Framing& framing, bool moving) = 0;
};

} // namespace weightroom
