#include "assets/characters/skins.h"

namespace weightroom::modelling {

Mesh armoured_skin(const Cage& human) {
    return mesh_of(human);
}

} // namespace weightroom::modelling
