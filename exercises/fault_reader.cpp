#include "exercises/toml_values.h"

namespace weightroom {
namespace {

constexpr float usual_wrong_sum = 0.98F;

void read_length(TomlTable& table, FaultRecipe& fault) {
    table.need("radius", fault.radius);
    table.require("radius", fault.radius > 0, "above 0");
}

void read_patch(TomlTable& table, FaultRecipe& fault) {
    table.need("at", fault.at);
    read_length(table, fault);
    table.may("count", fault.count);
    table.require("count", fault.count >= 0, "at least 0");
}

void read_patch_or_whole(TomlTable& table, FaultRecipe& fault) {
    table.may("radius", fault.radius);
    table.require("radius", fault.radius >= 0, "at least 0");
    if (fault.radius > 0) {
        table.need("at", fault.at);
    } else {
        table.may("at", fault.at);
    }
}

} // namespace

void read_value(const TomlTable& outer, const toml::node& node, FaultRecipe& fault) {
    TomlTable table = outer.inner(node);
    table.need("kind", fault.kind);
    if (!table.sound("kind")) {
        // Which of these belong depends on the kind, so none is held against it.
        table.may("joint", fault.joint);
        table.may("at", fault.at);
        table.may("radius", fault.radius);
        table.may("weight", fault.weight);
        table.may("count", fault.count);
        table.may("both_sides", fault.both_sides);
        return table.refuse_unknown_keys();
    }
    if (fault.kind == FaultKind::unweighted || fault.kind == FaultKind::not_normalized) {
        table.may("joint", fault.joint);
    } else if (fault.kind != FaultKind::too_many_influences) {
        table.need("joint", fault.joint);
    }
    switch (fault.kind) {
        case FaultKind::pinch:
            break;
        case FaultKind::volume_loss:
        case FaultKind::asymmetric:
            read_length(table, fault);
            break;
        case FaultKind::bleed:
        case FaultKind::unweighted:
            read_patch(table, fault);
            break;
        case FaultKind::too_many_influences:
            fault.weight = usual_stray_weight;
            fault.count = usual_mushy_count;
            table.may("count", fault.count);
            table.require("count", fault.count >= 2, "at least 2");
            read_patch_or_whole(table, fault);
            break;
        case FaultKind::not_normalized:
            fault.weight = usual_wrong_sum;
            read_patch_or_whole(table, fault);
            break;
        case FaultKind::torn_seam:
            read_patch_or_whole(table, fault);
            break;
    }
    table.may("weight", fault.weight);
    if (fault.kind == FaultKind::not_normalized) {
        table.require("weight", fault.weight > 0 && std::abs(fault.weight - 1) > sum_tolerance,
                      "a sum that is above 0, and is not 1");
    } else {
        table.require("weight", fault.weight > 0 && fault.weight <= 1, "above 0, and at most 1");
    }
    table.may("both_sides", fault.both_sides);
    table.require("both_sides", !fault.both_sides || fault.kind != FaultKind::asymmetric,
                  "left out of an asymmetry");
    table.refuse_unknown_keys();
}

} // namespace weightroom
