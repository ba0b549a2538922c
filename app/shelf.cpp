#include "app/shelf.h"

#include "app/solver_settings.h"
#include "assets/characters/characters.h"
#include "engine/text.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

SandboxOpening reopen(progress::Store& store, progress::AttemptId id, Task& task) {
    const auto work = store.work(id);
    if (!work) {
        throw InputError("That work is no longer in the progress store. Open its file instead.");
    }
    return {reopen_sandbox(work->model, work->state, checkpoints_in(*work), task), work->header.model_name,
            work->position};
}

/// The same text however the file was named.
std::string whole_path(const fs::path& file) {
    std::error_code error;
    const fs::path whole = fs::canonical(file, error);
    return error ? file : whole;
}

/// Nothing when the work is damaged, and the file is then the way to start afresh.
std::optional<SandboxOpening> earlier_work(progress::Store& store, progress::AttemptId id, Task& task) {
    try {
        return reopen(store, id, task);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

std::function<Verdict(Task&)> SandboxSession::deciding(Action action, Binder binder) {
    return [this, action = std::move(action), binder = std::move(binder), before = sandbox_](Task& task) {
        Sandbox after = before;
        const Outcome outcome = after.apply(action, binder, task);
        return Verdict{outcome,
                       [this, after, entry = entry_for(action, outcome, before.bench(), after.bench()),
                        state = save_state(after)] {
                           sandbox_ = after;
                           record(entry, state);
                       }};
    };
}

Weights bind_for_user(const Workbench& bench, const action::Bind& bind, Task& task) {
    return bound_weights(bench, bind, solver_named, task);
}

std::string name_of_source(const std::string& source) {
    const auto character = source.starts_with(builtin_prefix)
                               ? value_named(all_characters, source.substr(builtin_prefix.size()))
                               : std::nullopt;
    return character ? std::string("Built-in ").append(noun_of(*character))
                     : fs::path(source).filename().string();
}

Shelf::Shelf(fs::path store, std::string learner)
    : file_(std::move(store)),
      learner_(std::move(learner)),
      store_(using_store([&] { return progress::Store(file_); })) {}

void Shelf::move_to(const fs::path& copy) {
    store_ = using_store([&] { return progress::Store(copy); });
    file_ = copy;
}

std::vector<progress::SandboxSummary> Shelf::recent() {
    return using_store([&] { return store_.sandboxes(learner_); });
}

void Shelf::remove(progress::AttemptId work) {
    using_store([&] { store_.unlist_sandbox(work); });
}

// An opener has a connection of its own, since a Store is for one thread and a model can be large.

SandboxOpener Shelf::from_source(const std::string& source) const {
    return [file = file_, learner = learner_, source](Task& task) {
        const auto character = builtin_character(source);
        const auto model = std::make_shared<const Model>(character ? model_of(make_character(*character))
                                                                   : read_any_model(source));
        task.report(0);
        std::string whole = character ? source : whole_path(source);
        Bytes bytes = save_model(*model);
        auto earlier = using_store([&] {
            progress::Store store(file);
            const auto id = store.find_sandbox(learner, whole, bytes);
            return id ? earlier_work(store, *id, task) : std::nullopt;
        });
        if (earlier) {
            return std::move(*earlier);
        }
        return SandboxOpening{Sandbox(model, task), name_of_source(source), std::nullopt, std::move(whole),
                              std::move(bytes)};
    };
}

SandboxOpener Shelf::from_store(progress::AttemptId work) const {
    return [file = file_, work](Task& task) {
        return using_store([&] {
            progress::Store store(file);
            return reopen(store, work, task);
        });
    };
}

std::unique_ptr<SandboxSession> Shelf::open(SandboxOpening opening) {
    return using_store([&] {
        if (opening.stored) {
            store_.list_sandbox(opening.stored->attempt);
        } else {
            opening.stored = store_.begin_sandbox(learner_, opening.name, opening.source, opening.model,
                                                  save_state(opening.sandbox));
        }
        const progress::Position position = *opening.stored;
        return std::make_unique<SandboxSession>(store_, position, std::move(opening));
    });
}

} // namespace weightroom
