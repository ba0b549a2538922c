#include "progress/evidence.h"

#include <utility>

#include "progress/store_rows.h"

namespace weightroom::progress {

AttemptPictures pictures_of(Store& store, AttemptId attempt) {
    AttemptPictures pictures;
    const auto set_aside = [&](std::optional<StoredPicture>& picture) {
        if (picture) {
            pictures.earlier.push_back(*std::exchange(picture, std::nullopt));
        }
    };
    for (Rows rows = store.database().query(
             "SELECT id, redrawn, length(png), role FROM screenshots WHERE attempt = ?1 ORDER BY id",
             attempt);
         rows.next();) {
        const bool is_before = rows.text(3) == "before";
        if (is_before) {
            set_aside(pictures.before);
        }
        set_aside(pictures.after);
        (is_before ? pictures.before : pictures.after) =
            StoredPicture{rows.integer(0), rows.integer(1) != 0, static_cast<std::size_t>(rows.integer(2))};
    }
    return pictures;
}

AttemptPictures lesson_pictures(Store& store, std::string_view learner, std::string_view pack,
                                std::string_view lesson) {
    AttemptPictures best;
    for (Rows rows = store.database().query("SELECT id FROM attempts WHERE learner = (SELECT id FROM "
                                            "learners WHERE name = ?1) AND pack = ?2 "
                                            "AND lesson = ?3 AND source IS NULL ORDER BY id DESC",
                                            learner, pack, lesson);
         rows.next();) {
        AttemptPictures pictures = pictures_of(store, rows.integer(0));
        if (pictures.before && pictures.after) {
            return pictures;
        }
        if (!best.before && !best.after) {
            best = std::move(pictures);
        }
    }
    return best;
}

Blob png_of(Store& store, PictureId picture) {
    Rows row = store.database().query("SELECT png FROM screenshots WHERE id = ?1", picture);
    return row.next() ? row.blob(0) : Blob{};
}

std::string state_of(Store& store, AttemptId attempt) {
    Rows row = store.database().query("SELECT state FROM attempts WHERE id = ?1", attempt);
    return row.next() ? row.text(0) : "";
}

std::vector<ActionRecord> actions_named(Store& store, AttemptId attempt, std::string_view name) {
    std::vector<ActionRecord> records;
    for (Rows rows = store.database().query(
             "SELECT at, json, outcome, reply, complete FROM actions WHERE attempt = ?1 "
             "AND CASE WHEN json_valid(json) THEN json_extract(json, '$.do') END = ?2 ORDER BY number",
             attempt, name);
         rows.next();) {
        records.push_back(action_in_row(rows));
    }
    return records;
}

} // namespace weightroom::progress
