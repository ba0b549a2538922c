#pragma once

// The same thing on the other side of a body that is symmetric, or nearly. What has no twin stays as it is.

#include "engine/body.h"
#include "exercises/action.h"
#include "exercises/lesson.h"

namespace weightroom {

/// Its movements and recipes alone. Throws InputError for a joint that the body lacks.
Variant mirror_image_of(const Variant& variant, const Body& body);

Action mirror_image_of(Action action, const Body& body);

} // namespace weightroom
