#pragma once

#include "engine/motion/retarget.h"

namespace weightroom::motion {

/// Makes a file's performance fit to retarget. The skeleton gets tips and motions, and a rest pose that
/// stands on +Y and faces +Z. The take loses a calibration frame and any rate above 60, and starts where the
/// skeleton stands. Unless `floor_known`, its floor is found from the feet.
Performance cleaned_up(Performance raw, bool floor_known);

} // namespace weightroom::motion
