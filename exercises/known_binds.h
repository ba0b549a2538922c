#pragma once

#include <functional>
#include <memory>

#include "engine/bind/bind.h"
#include "engine/body.h"

namespace weightroom {

/// What `bind` returns, unless a body of the same mesh and skeleton was lately bound by this method. A study
/// asks for each bind again and again, and most lessons share a character. Safe from any thread.
Weights known_bind(const std::shared_ptr<const Body>& body, BindMethod method,
                   const std::function<Weights()>& bind);

} // namespace weightroom
