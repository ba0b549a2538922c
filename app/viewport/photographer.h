#pragma once

#include "app/session.h"
#include "engine/skin/backend.h"

namespace weightroom {

class Renderer;

/// Draws shots in the context that is current. Both arguments must outlive it.
Photographer photographer_with(Renderer& renderer, Backend& backend);

/// Draws the same pictures with no display, skinning on the CPU. It opens its context for the first shot, and
/// throws InputError then if it cannot.
Photographer headless_photographer();

} // namespace weightroom
