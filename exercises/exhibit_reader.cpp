#include <fmt/core.h>

#include <algorithm>

#include "exercises/dealing.h"
#include "exercises/exhibit.h"
#include "exercises/pack_reading.h"
#include "exercises/toml_values.h"

namespace weightroom {
namespace {

/// The legend of influences has room for no more bands.
constexpr int largest_limit = 8;

/// Past half a turn, dual quaternions jump to the short way round.
constexpr float most_degrees = 180;

/// One joint's part in the pose: a Movement with no camera of its own.
struct PoseEntry {
    Movement movement;
};

void read_value(const TomlTable& outer, const toml::node& node, PoseEntry& entry) {
    TomlTable table = outer.inner(node);
    table.need("joint", entry.movement.joint);
    table.may("axis", entry.movement.axis);
    table.need("degrees", entry.movement.degrees);
    table.require("degrees", entry.movement.degrees != 0 && std::abs(entry.movement.degrees) <= most_degrees,
                  "from -180 to 180, and not 0");
    table.refuse_unknown_keys();
}

} // namespace

// These are found by the type of what is read, which an unnamed namespace would hide.

static void read_value(const TomlTable& outer, const toml::node& node, Treatment& treatment) {
    TomlTable table = outer.inner(node);
    table.need("label", treatment.label);
    table.may("faults", treatment.faults);
    const bool dual = table.one_of("method", {"lbs", "dqs"}) == 1;
    bool raw = false;
    table.may("raw_weights", raw);
    treatment.skinning = {dual ? SkinMethod::dual_quaternion : SkinMethod::linear,
                          raw ? WeightUse::raw : WeightUse::normalized};
    table.refuse_unknown_keys();
}

static void read_scene(TomlTable& table, Exhibit& exhibit) {
    table.need("model", exhibit.model);
    read_model_key(table, exhibit.model);
    table.may("bind", exhibit.bind);
    table.require("bind", exhibit.bind != BindMethod::external,
                  "a built-in method, as an exhibit runs no other program");
    table.may("limit", exhibit.limit);
    table.require("limit", exhibit.limit >= 1 && exhibit.limit <= largest_limit, "from 1 to 8");
    std::vector<PoseEntry> pose;
    table.need("pose", pose);
    table.require("pose", !pose.empty(), "a list of at least one turn");
    for (PoseEntry& entry : pose) {
        exhibit.pose.push_back(std::move(entry.movement));
    }
    table.need("camera", exhibit.camera);
    table.need("broken", exhibit.halves.broken);
    table.need("fixed", exhibit.halves.fixed);
    table.may("view", exhibit.view);
    table.may("joint", exhibit.joint);
    table.may("wireframe", exhibit.wireframe);
}

static void read_value(const TomlTable& outer, const toml::node& node, Exhibit& exhibit) {
    TomlTable table = outer.inner(node);
    const toml::source_region& source = node.source();
    exhibit.origin = fmt::format("{}, line {}", source.path ? *source.path : "", source.begin.line);
    table.need("id", exhibit.id);
    table.require(
        "id",
        std::ranges::all_of(exhibit.id,
                            [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; }),
        "made of letters, digits, _ and -");
    table.need("title", exhibit.title);
    read_scene(table, exhibit);
    table.need("motion", exhibit.motion);
    table.need("symptom", exhibit.symptom);
    table.need("reveal", exhibit.reveal);
    table.need("cause", exhibit.cause);
    table.may("gate", exhibit.gate);
    table.need("check", exhibit.check);
    table.need("fix", exhibit.fix);
    table.may("lesson", exhibit.lesson);
    table.refuse_unknown_keys();
}

std::vector<Exhibit> read_exhibits(const Pack& pack, ReadingLog& log) {
    std::vector<Exhibit> exhibits;
    const auto document = pack.gallery.empty() ? std::nullopt : read_toml(pack.gallery, log);
    if (!document) {
        return exhibits;
    }
    TomlTable table(*document, pack.gallery, pack.folder, &log);
    table.may("exhibit", exhibits);
    table.refuse_unknown_keys();
    for (auto exhibit = exhibits.begin(); exhibit != exhibits.end(); ++exhibit) {
        if (std::ranges::count(exhibits.begin(), exhibit, exhibit->id, &Exhibit::id) > 0) {
            log.problems.push_back(
                problem_from(fmt::format("{}: an exhibit above has the id \"{}\" too. Change one of them.",
                                         exhibit->origin, exhibit->id),
                             pack.gallery));
        }
    }
    return exhibits;
}

std::vector<Exhibit> read_exhibits(std::span<const Pack> packs) {
    std::vector<Exhibit> all;
    for (const Pack& pack : packs) {
        ReadingLog log;
        for (Exhibit& exhibit : read_exhibits(pack, log)) {
            // A bare id is that of the first pack to have it.
            if (std::ranges::count(all, exhibit.id, &Exhibit::id) > 0) {
                exhibit.id = pack.id + "-" + exhibit.id;
            }
            const auto own = std::ranges::find(pack.lessons, exhibit.lesson, &Lesson::id);
            if (&pack != packs.data() && own != pack.lessons.end()) {
                exhibit.lesson = full_id(**own);
            }
            all.push_back(std::move(exhibit));
        }
        log.throw_first();
    }
    return all;
}

} // namespace weightroom
