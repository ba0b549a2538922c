#include "exercises/rigging/preparing.h"

#include <fmt/core.h>

#include "engine/error.h"
#include "engine/io/text_file.h"
#include "exercises/rigging/rigging.h"
#include "exercises/sandbox.h"

namespace weightroom {

RiggedCharacter prepared_character(Model model, const std::filesystem::path& preparation) {
    Task unwatched;
    Sandbox sandbox(std::make_shared<const Model>(std::move(model)), unwatched);
    const Binder binder = [](const Workbench& bench, const action::Bind& bind, Task& task) {
        if (bind.method == BindMethod::external) {
            throw InputError("A lesson runs no other program. Bind with a built-in method.");
        }
        return bound_weights(bench, bind, nullptr, task);
    };
    const auto take = [&](std::string_view line) {
        const Body& body = sandbox.bench().body();
        const Action action = parse_action(line, body.mesh, body.skeleton);
        if (const Outcome outcome = sandbox.apply(action, binder, unwatched); !outcome.accepted()) {
            throw InputError(fmt::format(R"("{}" is refused. {})", name_of(action), outcome.reply));
        }
    };
    if (!preparation.empty()) {
        for_each_action_line(read_text_file(preparation), preparation.string(), take);
    }
    if (!sandbox.why_not_bind().empty()) {
        throw InputError(fmt::format("{}: it leaves no joint that deforms, so the lesson cannot be bound.",
                                     preparation.string()));
    }
    const Workbench& bench = sandbox.bench();
    Rigging rigging = bench.rigging();
    rigging.refit = {};
    return {{bench.body().mesh, bench.body().skeleton, bench.weights()},
            std::make_shared<const Rigging>(std::move(rigging))};
}

} // namespace weightroom
