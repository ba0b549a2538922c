#include "progress/ownership.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace weightroom::progress {
namespace {

/// The tables' names are bare, and the columns are quoted lists.
struct ForeignKey {
    std::string child;
    std::string child_columns;
    std::string parent;
    std::string parent_columns;
};

std::string identifier(std::string_view name) {
    std::string text = "\"";
    for (const char letter : name) {
        text.append(letter == '"' ? 2 : 1, letter);
    }
    return text + '"';
}

void append(std::string& list, std::string_view separator, std::string_view item) {
    list.append(list.empty() ? "" : separator).append(item);
}

/// Every store has the same schema once it is open, so the main one speaks for any that is attached.
std::vector<ForeignKey> foreign_keys(const Database& database) {
    std::vector<ForeignKey> keys;
    // A key that names none of its parent's columns means the primary key.
    for (Rows rows = database.query(
             R"(SELECT child.name, key."from", key."table", coalesce(key."to",
                    (SELECT name FROM pragma_table_info(key."table") WHERE pk = key.seq + 1)), key.seq
                FROM main.sqlite_schema AS child, pragma_foreign_key_list(child.name) AS key
                WHERE child.type = 'table' ORDER BY child.name, key.id, key.seq)");
         rows.next();) {
        if (rows.integer(4) == 0) {
            keys.push_back({.child = rows.text(0), .parent = rows.text(2)});
        }
        append(keys.back().child_columns, ", ", identifier(rows.text(1)));
        append(keys.back().parent_columns, ", ", identifier(rows.text(3)));
    }
    return keys;
}

class Ownership {
public:
    Ownership(const Database& database, const std::string& schema)
        : schema_(identifier(schema)), keys_(foreign_keys(database)) {
        for (const ForeignKey& key : keys_) {
            condition_of(key.child);
        }
    }

    const std::vector<TableRows>& owned() const { return owned_; }

    std::vector<TableRows> borrowed() const {
        return lent([&](const ForeignKey& key) { return conditions_.at(key.child); });
    }

    std::vector<TableRows> unused() const {
        std::vector<TableRows> tables = lent([](const ForeignKey&) { return "1"; });
        for (TableRows& rows : tables) {
            rows.condition = fmt::format("({}) IS NOT TRUE", rows.condition);
        }
        return tables;
    }

private:
    TableRows rows_of(const std::string& table, std::string condition) const {
        return {schema_ + "." + identifier(table), identifier(table), std::move(condition)};
    }

    std::string matching(const std::string& columns, const std::string& other_columns,
                         const std::string& other, const std::string& condition) const {
        return fmt::format("({}) IN (SELECT {} FROM {}.{} WHERE {})", columns, other_columns, schema_,
                           identifier(other), condition);
    }

    /// Empty for a table that is nobody's.
    std::string condition_of(const std::string& table) {
        // The entry is there from the start, so that a table which refers to itself ends the search.
        const auto [entry, is_new] = conditions_.try_emplace(table);
        if (!is_new) {
            return entry->second;
        }
        std::string condition = table == "learners" ? "id = ?1" : "";
        for (const ForeignKey& key : keys_) {
            if (const std::string parent = key.child == table ? condition_of(key.parent) : "";
                !parent.empty()) {
                append(condition, " OR ",
                       matching(key.child_columns, key.parent_columns, key.parent, parent));
            }
        }
        if (!condition.empty()) {
            owned_.push_back(rows_of(table, condition));
        }
        return entry->second = condition;
    }

    /// For each table that is nobody's: the rows that those of the learners' tables which `filter` picks
    /// refer to.
    template <typename Filter>
    std::vector<TableRows> lent(const Filter& filter) const {
        std::map<std::string, std::string> conditions;
        for (const ForeignKey& key : keys_) {
            if (!conditions_.at(key.child).empty() && conditions_.at(key.parent).empty()) {
                append(conditions[key.parent], " OR ",
                       matching(key.parent_columns, key.child_columns, key.child, filter(key)));
            }
        }
        std::vector<TableRows> tables;
        tables.reserve(conditions.size());
        for (const auto& [table, condition] : conditions) {
            tables.push_back(rows_of(table, condition));
        }
        return tables;
    }

    std::string schema_;
    std::vector<ForeignKey> keys_;
    std::map<std::string, std::string> conditions_;
    std::vector<TableRows> owned_;
};

} // namespace

std::vector<TableRows> owned_rows(const Database& database, const std::string& schema) {
    return Ownership(database, schema).owned();
}

std::vector<TableRows> borrowed_rows(const Database& database, const std::string& schema) {
    return Ownership(database, schema).borrowed();
}

std::vector<TableRows> unused_rows(const Database& database) {
    return Ownership(database, "main").unused();
}

} // namespace weightroom::progress
