#pragma once

#include <concepts>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "pipeline/job/digest.h"

struct sqlite3;
struct sqlite3_stmt;

namespace kiln::pipeline {

/// The database is not what Kiln wrote. It is a cache, so the fix is to delete it.
class DatabaseDamaged : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The rows of a query. The same SQL cannot run again while this lives.
class Query {
public:
    explicit Query(sqlite3_stmt* statement) : statement_(statement) {}
    ~Query();
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;

    template <class... Values>
    explicit Query(sqlite3_stmt* statement, const Values&... values) : Query(statement) {
        (bind(values), ...);
    }

    /// Moves to the next row, and returns whether there is one.
    bool next();

    // Each of these takes the row's next column.
    std::int64_t number();
    std::string text();
    Digest digest();
    std::optional<Digest> optional_digest();

    /// Takes the next column too. The bytes are valid until the next call of `next`.
    Bytes blob();

private:
    void bind(std::int64_t value);
    void bind(std::string_view value);
    void bind(Bytes value);
    void bind(const Digest& value);
    void bind(const std::optional<Digest>& value);

    template <class Enum>
        requires std::is_enum_v<Enum>
    void bind(Enum value) {
        bind(static_cast<std::int64_t>(value));
    }

    sqlite3_stmt* statement_;
    int bound_ = 0;
    int column_ = 0;
};

/// One connection, for one thread at a time. Throws `DatabaseDamaged`, or `std::runtime_error` for
/// a fault of the disk.
class Database {
public:
    explicit Database(const std::string& path);

    /// Runs statements that take no values.
    void run_script(const std::string& sql);

    /// Starts a query, in which each `?` takes the next value. The SQL must be a literal, since it
    /// is compiled once.
    template <class... Values>
    Query query(const char* sql, const Values&... values) {
        return Query(prepare(sql), values...);
    }

    /// Runs a statement that gives no rows.
    template <class... Values>
    void run(const char* sql, const Values&... values) {
        query(sql, values...).next();
    }

    /// Returns the id of the row that was inserted last.
    std::int64_t last_id() const;

    /// Returns a number that changes whenever another connection has saved something.
    std::int64_t version_of_data();

    /// Keeps what was written so far, and starts a new transaction. What is not saved when the
    /// connection closes is lost. Until then, a connection that has read keeps others from saving.
    void save();

private:
    friend class SinglePass;

    struct Close {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    sqlite3_stmt* prepare(const char* sql);

    std::unique_ptr<sqlite3, Close> connection_;
    std::map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

/// Keeps SQLite's page cache small while it lives, for a query that reads each page once. Filling
/// the whole cache would take longer than the reading does, since all of its memory is new.
class SinglePass {
public:
    explicit SinglePass(Database& database);
    ~SinglePass();
    SinglePass(const SinglePass&) = delete;
    SinglePass& operator=(const SinglePass&) = delete;

private:
    sqlite3* connection_;
};

}  // namespace kiln::pipeline
