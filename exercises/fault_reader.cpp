#include "exercises/toml_values.h"

namespace weightroom {
namespace {

constexpr std::array plantable_kinds{FaultKind::pinch, FaultKind::bleed, FaultKind::unweighted};

} // namespace

void read_value(const TomlTable& outer, const toml::node& node, FaultRecipe& fault) {
    TomlTable table = outer.inner(node);
    table.need("kind", fault.kind);
    table.require("kind", value_named(plantable_kinds, name_of(fault.kind)).has_value(),
                  "one of: " + names_of(plantable_kinds));
    if (fault.kind == FaultKind::unweighted) {
        table.may("joint", fault.joint);
    } else {
        table.need("joint", fault.joint);
    }
    if (fault.kind != FaultKind::pinch) {
        table.need("at", fault.at);
        table.need("radius", fault.radius);
        table.require("radius", fault.radius > 0, "above 0");
    }
    table.may("weight", fault.weight);
    table.require("weight", fault.weight > 0 && fault.weight <= 1, "above 0, and at most 1");
    table.may("both_sides", fault.both_sides);
    table.refuse_unknown_keys();
}

} // namespace weightroom
