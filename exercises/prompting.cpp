#include "exercises/judge.h"

namespace weightroom {

Outcome rule(Judge& /*judge*/, const action::Prompt& /*prompt*/) {
    return refusal("The prompt box is not one of this lesson's tools.");
}

} // namespace weightroom
