#include "progress/store.h"
#include "progress/store_rows.h"

namespace weightroom::progress {
namespace {

AttemptHeader header_of(const Database& database, AttemptId attempt) {
    Rows row = database.query(
        "SELECT name, lesson, seed, pack, pack_version, judge_version, scripted, model_name, started_at "
        "FROM attempts JOIN learners ON learners.id = learner WHERE attempts.id = ?1",
        attempt);
    row.next();
    return {row.text(0),    row.text(1),         row.integer(2), row.text(3), row.text(4),
            row.integer(5), row.integer(6) != 0, row.text(7),    row.time(8)};
}

std::map<std::string, Time> criteria_met(const Database& database, AttemptId attempt) {
    std::map<std::string, Time> met;
    for (Rows rows =
             database.query("SELECT name, met, at FROM criteria WHERE attempt = ?1 ORDER BY action", attempt);
         rows.next();) {
        if (rows.integer(1) != 0) {
            met[rows.text(0)] = rows.time(2);
        } else {
            met.erase(rows.text(0));
        }
    }
    return met;
}

AttemptSummary summary_of(const Database& database, AttemptId attempt) {
    AttemptSummary summary{.position = {attempt, 0}, .header = header_of(database, attempt)};
    summary.updated = summary.header.started;
    for (Rows rows =
             database.query("SELECT at, complete FROM actions WHERE attempt = ?1 ORDER BY number", attempt);
         rows.next();) {
        ++summary.position.actions;
        summary.updated = rows.time(0);
        summary.complete = rows.integer(1) != 0;
        if (summary.complete && !summary.first_complete) {
            summary.first_complete = summary.updated;
        }
    }
    summary.met = criteria_met(database, attempt);
    summary.screenshots =
        database.integer("SELECT count(*) FROM screenshots WHERE attempt = ?1", attempt).value_or(0);
    for (Rows rows = database.query(
             "SELECT question, answer FROM reflections WHERE attempt = ?1 ORDER BY action", attempt);
         rows.next();) {
        summary.reflections.push_back({rows.text(0), rows.text(1)});
    }
    return summary;
}

} // namespace

ActionRecord action_in_row(const Rows& row) {
    return {row.time(0), row.text(1), row.text(2), row.text(3), row.integer(4) != 0};
}

bool has_begun(const Database& database, std::string_view learner) {
    return database
        .integer(
            "SELECT 1 FROM learners WHERE name = ?1 AND ("
            "id IN (SELECT learner FROM drill_answers) OR "
            "id IN (SELECT learner FROM attempts JOIN actions ON attempt = attempts.id))",
            learner)
        .has_value();
}

std::filesystem::path file_of(Store& store) {
    Rows row = store.database().query("SELECT file FROM pragma_database_list WHERE name = 'main'");
    row.next();
    return row.text(0);
}

std::vector<std::string> Store::learners() {
    std::vector<std::string> names;
    for (Rows rows = database_.query("SELECT name FROM learners ORDER BY id"); rows.next();) {
        names.push_back(rows.text(0));
    }
    return names;
}

std::vector<AttemptSummary> Store::attempts(const std::optional<std::string>& learner) {
    const Transaction snapshot(database_, Transaction::Access::read);
    std::vector<AttemptSummary> summaries;
    for (Rows rows =
             database_.query("SELECT attempts.id FROM attempts JOIN learners ON learners.id = learner "
                             "WHERE source IS NULL AND (?1 OR name = ?2) ORDER BY started_at, attempts.id",
                             !learner.has_value(), learner.value_or(""));
         rows.next();) {
        summaries.push_back(summary_of(database_, rows.integer(0)));
    }
    return summaries;
}

std::optional<SavedWork> Store::latest_work(std::string_view learner, std::string_view pack,
                                            std::string_view lesson) {
    // By time and not by row, as an import can bring in older work. Two branches of an attempt began
    // together.
    const auto latest = database_.integer(
        "SELECT id FROM attempts WHERE learner = (SELECT id FROM learners WHERE name = ?1) "
        "AND pack = ?2 AND lesson = ?3 AND source IS NULL "
        "ORDER BY started_at DESC, (SELECT max(at) FROM actions WHERE attempt = id) DESC, id DESC",
        learner, pack, lesson);
    return latest ? work(*latest) : std::nullopt;
}

std::vector<SandboxSummary> Store::sandboxes(std::string_view learner) {
    std::vector<SandboxSummary> summaries;
    for (Rows rows = database_.query(
             "SELECT id, model_name, source, opened_at FROM attempts WHERE opened_at IS NOT NULL "
             "AND learner = (SELECT id FROM learners WHERE name = ?1) ORDER BY opened_at DESC, id DESC",
             learner);
         rows.next();) {
        summaries.push_back({rows.integer(0), rows.text(1), rows.text(2), rows.time(3)});
    }
    return summaries;
}

std::optional<AttemptId> Store::find_sandbox(std::string_view learner, std::string_view source,
                                             const Blob& model) {
    return database_.integer(
        "SELECT max(attempts.id) FROM attempts JOIN models ON models.id = model "
        "WHERE source = ?2 AND bytes = ?3 AND learner = (SELECT id FROM learners WHERE name = ?1)",
        learner, source, model);
}

std::optional<SavedWork> Store::work(AttemptId attempt) {
    const Transaction snapshot(database_, Transaction::Access::read);
    Rows row = database_.query(
        "SELECT (SELECT count(*) FROM actions WHERE attempt = ?1), "
        "(SELECT bytes FROM models WHERE id = model), state FROM attempts WHERE id = ?1",
        attempt);
    if (!row.next()) {
        return std::nullopt;
    }
    SavedWork work{{attempt, row.integer(0)}, header_of(database_, attempt), row.blob(1), row.text(2), {}};
    for (Rows rows = database_.query("SELECT number, weights FROM checkpoints WHERE attempt = ?1", attempt);
         rows.next();) {
        work.checkpoints[rows.integer(0)] = rows.blob(1);
    }
    return work;
}

std::vector<ActionRecord> Store::actions(AttemptId attempt) {
    std::vector<ActionRecord> records;
    for (Rows rows = database_.query(
             "SELECT at, json, outcome, reply, complete FROM actions WHERE attempt = ?1 ORDER BY number",
             attempt);
         rows.next();) {
        records.push_back(action_in_row(rows));
    }
    return records;
}

std::vector<Screenshot> Store::screenshots(AttemptId attempt) {
    std::vector<Screenshot> shots;
    for (Rows rows = database_.query(
             "SELECT role, pose, camera, redrawn, png FROM screenshots WHERE attempt = ?1 ORDER BY id",
             attempt);
         rows.next();) {
        shots.push_back({rows.text(0), rows.text(1), rows.text(2), rows.integer(3) != 0, rows.blob(4)});
    }
    return shots;
}

std::string Store::screen(AttemptId attempt) {
    Rows row = database_.query("SELECT screen FROM attempts WHERE id = ?1", attempt);
    return row.next() ? row.text(0) : "";
}

Settings Store::settings(std::string_view learner) {
    Settings settings;
    for (Rows rows = database_.query(
             "SELECT key, value FROM settings JOIN learners ON learners.id = learner WHERE name = ?1",
             learner);
         rows.next();) {
        settings[rows.text(0)] = rows.text(1);
    }
    return settings;
}

} // namespace weightroom::progress
