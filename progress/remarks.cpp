#include "progress/remarks.h"

#include <cmath>

#include "progress/store_rows.h"

namespace weightroom::progress {

void put_remark(Store& store, std::string_view instructor, const StoredRemark& stored) {
    const auto& [student, about, remark] = stored;
    Database& database = store.database();
    Transaction transaction(database, Transaction::Access::write);
    database.run(
        "INSERT OR REPLACE INTO remarks (learner, student_name, student_id, student_email, student_key, "
        "pack, lesson, card, hundredths, comment, basis) "
        "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, CASE WHEN ?9 THEN ?10 END, ?11, ?12)",
        learner_id(database, instructor), student.name, student.student_id, student.email, student.key,
        about.pack, about.lesson, about.card, std::int64_t{remark.mark ? 1 : 0},
        static_cast<std::int64_t>(std::llround(remark.mark.value_or(0) * 100)), remark.comment, remark.basis);
    transaction.commit();
}

std::vector<StoredRemark> remarks_in(Store& store) {
    std::vector<StoredRemark> remarks;
    for (Rows rows = store.database().query(
             "SELECT student_name, student_id, student_email, student_key, pack, lesson, card, hundredths, "
             "comment, basis FROM remarks ORDER BY id");
         rows.next();) {
        remarks.push_back(
            {{rows.text(0), rows.text(1), rows.text(2), rows.text(3)},
             {rows.text(4), rows.text(5), rows.text(6)},
             {rows.is_null(7) ? std::nullopt : std::optional(static_cast<double>(rows.integer(7)) / 100),
              rows.text(8), rows.text(9)}});
    }
    return remarks;
}

} // namespace weightroom::progress
