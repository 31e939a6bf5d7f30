// SQLite notices damage to its own structures, but not to a value in a row, and one wrong byte in a
// name or a message would outlast every build. So each page ends in a checksum.
#pragma once

namespace kiln::pipeline {

/// What a new database must reserve in each page.
inline constexpr int kPageChecksumSize = 8;

/// Returns the name of an SQLite file system that writes the checksums, and answers a page that
/// does not match its own with `SQLITE_CORRUPT`. Other programs can still read such a database.
const char* file_system_with_checksums();

}  // namespace kiln::pipeline
