#include "progress/schema.h"

#include <fmt/core.h>

#include <array>

namespace weightroom::progress {
namespace {

/// "WtRm", in the file's header.
constexpr std::int64_t application_id = 0x5774526D;

// Times are milliseconds since 1970, UTC. All that an Action adds carries its number, so an attempt can be
// stepped through.
constexpr const char* first_schema = R"sql(
CREATE TABLE learners (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE settings (
    learner INTEGER NOT NULL REFERENCES learners,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (learner, key)
) STRICT;

CREATE TABLE models (
    id INTEGER PRIMARY KEY,
    digest INTEGER NOT NULL,
    bytes BLOB NOT NULL
) STRICT;
CREATE INDEX models_by_digest ON models (digest);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners,
    lesson TEXT NOT NULL,
    seed INTEGER NOT NULL,
    pack TEXT NOT NULL,
    pack_version TEXT NOT NULL,
    judge_version INTEGER NOT NULL,
    scripted INTEGER NOT NULL,
    model INTEGER NOT NULL REFERENCES models,
    model_name TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    screen TEXT NOT NULL,
    state TEXT NOT NULL
) STRICT;
CREATE INDEX attempts_by_lesson ON attempts (learner, lesson);

CREATE TABLE actions (
    attempt INTEGER NOT NULL REFERENCES attempts,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    json TEXT NOT NULL,
    outcome TEXT NOT NULL,
    reply TEXT NOT NULL,
    complete INTEGER NOT NULL,
    PRIMARY KEY (attempt, number)
) STRICT;

CREATE TABLE checkpoints (
    attempt INTEGER NOT NULL,
    action INTEGER NOT NULL,
    number INTEGER NOT NULL,
    weights BLOB NOT NULL,
    PRIMARY KEY (attempt, number),
    FOREIGN KEY (attempt, action) REFERENCES actions
) STRICT;

CREATE TABLE screenshots (
    id INTEGER PRIMARY KEY,
    attempt INTEGER NOT NULL,
    action INTEGER NOT NULL,
    role TEXT NOT NULL,
    pose TEXT NOT NULL,
    camera TEXT NOT NULL,
    redrawn INTEGER NOT NULL,
    png BLOB NOT NULL,
    FOREIGN KEY (attempt, action) REFERENCES actions
) STRICT;
CREATE INDEX screenshots_by_attempt ON screenshots (attempt, action);

CREATE TABLE reflections (
    attempt INTEGER NOT NULL,
    action INTEGER NOT NULL,
    question TEXT NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (attempt, action),
    FOREIGN KEY (attempt, action) REFERENCES actions
) STRICT;

-- One row each time that a criterion is met, or stops being met.
CREATE TABLE criteria (
    attempt INTEGER NOT NULL,
    action INTEGER NOT NULL,
    name TEXT NOT NULL,
    met INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (attempt, name, action),
    FOREIGN KEY (attempt, action) REFERENCES actions
) STRICT;
)sql";

// Work in the Sandbox is kept as an attempt is, so it is a row of `attempts` that has a source: the path of
// its file. It is among the recent files while it has an `opened_at`.
constexpr const char* sandbox_columns = R"sql(
ALTER TABLE attempts ADD COLUMN source TEXT;
ALTER TABLE attempts ADD COLUMN opened_at INTEGER;
)sql";

// `sitting` numbers a learner's checks from 1, and is null in an ordinary drill. `taken` is in milliseconds.
constexpr const char* drill_tables = R"sql(
CREATE TABLE drill_answers (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners,
    at INTEGER NOT NULL,
    model TEXT NOT NULL,
    seed INTEGER NOT NULL,
    planted TEXT NOT NULL,
    strength TEXT NOT NULL,
    answered TEXT NOT NULL,
    correct INTEGER NOT NULL,
    confidence INTEGER NOT NULL CHECK (confidence BETWEEN 0 AND 2),
    taken INTEGER NOT NULL,
    sitting INTEGER,
    UNIQUE (learner, sitting, seed)
) STRICT;
)sql";

// One answer to a reflection card. It has a grade and a `rated_at` once the learner has rated it.
constexpr const char* review_tables = R"sql(
CREATE TABLE card_reviews (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners,
    pack TEXT NOT NULL,
    lesson TEXT NOT NULL,
    card TEXT NOT NULL,
    question TEXT NOT NULL,
    answer TEXT NOT NULL,
    confidence INTEGER NOT NULL CHECK (confidence BETWEEN 0 AND 2),
    answered_at INTEGER NOT NULL,
    grade INTEGER CHECK (grade BETWEEN 1 AND 4),
    rated_at INTEGER
) STRICT;
CREATE INDEX card_reviews_by_learner ON card_reviews (learner);
)sql";

// An instructor's mark and comment on a student's lesson, or with a `card` on their answer to it. `learner`
// is the instructor. The student is whoever a hand-in says that it is from, and need not be in the store.
constexpr const char* remark_tables = R"sql(
CREATE TABLE remarks (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners,
    student_name TEXT NOT NULL,
    student_id TEXT NOT NULL,
    student_email TEXT NOT NULL,
    student_key TEXT NOT NULL,
    pack TEXT NOT NULL,
    lesson TEXT NOT NULL,
    card TEXT NOT NULL,
    hundredths INTEGER,
    comment TEXT NOT NULL,
    basis TEXT NOT NULL,
    UNIQUE (student_name, student_id, student_email, student_key, pack, lesson, card)
) STRICT;
)sql";

constexpr std::array all_migrations{first_schema, sandbox_columns, drill_tables, review_tables,
                                    remark_tables};

std::size_t version_of(const Database& database, std::size_t newest) {
    // One statement, so that another program's migration is seen whole or not at all.
    Rows header = database.query(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
        "FROM pragma_application_id, pragma_user_version");
    header.next();
    const std::int64_t version = header.integer(1);
    const bool blank = header.integer(0) == 0 && version == 0 && header.integer(2) == 0;
    if (!blank && (header.integer(0) != application_id || version < 1)) {
        database.fail_as_foreign();
    }
    if (static_cast<std::size_t>(version) > newest) {
        database.fail(
            fmt::format("was saved by a newer Weightroom (store version {}; this one reads up to {}), and "
                        "was left as it is. Update Weightroom, or name another file with --db.",
                        version, newest),
            StoreError::Cause::newer);
    }
    return static_cast<std::size_t>(version);
}

} // namespace

Migrations store_migrations() {
    return all_migrations;
}

void require_known(const Database& database, Migrations migrations) {
    version_of(database, migrations.size());
}

void migrate(Database& database, Migrations migrations) {
    if (version_of(database, migrations.size()) == migrations.size()) {
        return;
    }
    Transaction transaction(database, Transaction::Access::write);
    // Asked again, as another program may have done the work while this one waited.
    for (const char* script : migrations.subspan(version_of(database, migrations.size()))) {
        database.script(script);
    }
    // A pragma takes no bound values.
    database.script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, migrations.size())
            .c_str());
    transaction.commit();
}

} // namespace weightroom::progress
