#include "app/viewport/outfit.h"

namespace weightroom {

std::shared_ptr<const Outfit> outfit_of(std::shared_ptr<const Model> model) {
    return std::make_shared<const Outfit>(Outfit{.model = std::move(model)});
}

} // namespace weightroom
