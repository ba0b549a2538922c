#include "app/screens/tab_screen.h"

namespace weightroom {
namespace {

class Blank final : public TabScreen {
public:
    std::optional<Request> draw(Rect /*rect*/) override { return std::nullopt; }
};

} // namespace

std::unique_ptr<TabScreen> make_class_screen(const Surroundings& /*around*/) {
    return std::make_unique<Blank>();
}

} // namespace weightroom
