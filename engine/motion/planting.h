#pragma once

#include "engine/motion/contacts.h"
#include "engine/motion/puppet.h"

namespace weightroom::motion {

/// Holds each foot still and on the ground during its contacts, and above the ground between them. The body
/// has legs. With `move_hips`, the hips give way too, so that the legs keep their directions and can reach.
void plant_feet(std::vector<Puppet>& frames, const Physique& body, const Sided<FootContacts>& contacts,
                float frames_per_second, bool move_hips);

} // namespace weightroom::motion
