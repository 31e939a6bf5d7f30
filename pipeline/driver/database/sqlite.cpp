#include "pipeline/driver/database/sqlite.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <cstring>

#include "formats/bytes/buffer.h"
#include "pipeline/driver/database/page_checksums.h"

namespace kiln::pipeline {
namespace {

/// A negative size is in KiB. `cache_spill` keeps changed pages in memory with either.
constexpr const char* kUsualCache = "PRAGMA cache_size = -32000";
constexpr const char* kSmallCache = "PRAGMA cache_size = -500";

void check(int status, sqlite3* connection) {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) {
        return;
    }
    const std::string message =
        fmt::format("cannot use the build's database: {}", sqlite3_errmsg(connection));
    // A missing table is a plain error, and rows that contradict one another break a constraint.
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR ||
        status == SQLITE_CONSTRAINT) {
        throw DatabaseDamaged(message);
    }
    throw std::runtime_error(status == SQLITE_IOERR ? message + "; the disk may be full" : message);
}

}  // namespace

Query::~Query() { sqlite3_reset(statement_); }

bool Query::next() {
    column_ = 0;
    const int status = sqlite3_step(statement_);
    check(status, sqlite3_db_handle(statement_));
    return status == SQLITE_ROW;
}

std::int64_t Query::number() { return sqlite3_column_int64(statement_, column_++); }

Bytes Query::blob() {
    const auto* start = static_cast<const std::byte*>(sqlite3_column_blob(statement_, column_));
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column_++))};
}

std::string Query::text() { return std::string(text_of(blob())); }

std::optional<Digest> Query::optional_digest() {
    const void* start = sqlite3_column_blob(statement_, column_);
    Digest digest;
    if (sqlite3_column_bytes(statement_, column_++) != sizeof digest) {
        return std::nullopt;
    }
    std::memcpy(digest.bytes.data(), start, sizeof digest);
    return digest;
}

Digest Query::digest() {
    if (const std::optional<Digest> digest = optional_digest()) {
        return *digest;
    }
    throw DatabaseDamaged("the build's database holds a digest of the wrong size");
}

void Query::bind(std::int64_t value) { sqlite3_bind_int64(statement_, ++bound_, value); }

void Query::bind(std::string_view value) {
    // A null pointer would bind NULL.
    sqlite3_bind_text64(statement_, ++bound_, value.empty() ? "" : value.data(), value.size(),
                        SQLITE_TRANSIENT, SQLITE_UTF8);
}

void Query::bind(Bytes value) {
    sqlite3_bind_blob64(statement_, ++bound_, value.data(), value.size(), SQLITE_TRANSIENT);
}

void Query::bind(const Digest& value) { bind(Bytes(value.bytes)); }

void Query::bind(const std::optional<Digest>& value) {
    if (value) {
        bind(*value);
    } else {
        sqlite3_bind_null(statement_, ++bound_);
    }
}

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close(connection); }

void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(const std::string& path) {
    sqlite3* connection = nullptr;
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    const int status =
        sqlite3_open_v2(path.c_str(), &connection, flags, file_system_with_checksums());
    connection_.reset(connection);
    check(status, connection);
    int reserved = kPageChecksumSize;
    sqlite3_file_control(connection, "main", SQLITE_FCNTL_RESERVE_BYTES, &reserved);
    // A write-ahead log needs memory that all users of the database share, which rules out a
    // project on a network file system. A rollback journal works anywhere.
    run_script(R"(
        PRAGMA busy_timeout = 60000;
        PRAGMA journal_mode = TRUNCATE;
        PRAGMA synchronous = NORMAL;
        PRAGMA foreign_keys = ON;
        PRAGMA cache_spill = -32000;
        BEGIN;)");
    run_script(kUsualCache);
}

void Database::run_script(const std::string& sql) {
    check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr),
          connection_.get());
}

std::int64_t Database::last_id() const { return sqlite3_last_insert_rowid(connection_.get()); }

std::int64_t Database::version_of_data() {
    Query row = query("PRAGMA data_version");
    return row.next() ? row.number() : 0;
}

void Database::save() { run_script("COMMIT; BEGIN;"); }

sqlite3_stmt* Database::prepare(const char* sql) {
    auto& statement = statements_[sql];
    if (!statement) {
        sqlite3_stmt* prepared = nullptr;
        check(sqlite3_prepare_v2(connection_.get(), sql, -1, &prepared, nullptr),
              connection_.get());
        statement.reset(prepared);
    }
    return statement.get();
}

SinglePass::SinglePass(Database& database) : connection_(database.connection_.get()) {
    database.run_script(kSmallCache);
}

/// If this fails, the database is only slower.
SinglePass::~SinglePass() { sqlite3_exec(connection_, kUsualCache, nullptr, nullptr, nullptr); }

}  // namespace kiln::pipeline
