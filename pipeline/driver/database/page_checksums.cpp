#include "pipeline/driver/database/page_checksums.h"

#include <sqlite3.h>

#include <bit>
#include <cstring>
#include <new>

#include "formats/bytes/buffer.h"
#include "kiln/checksum.h"

namespace kiln::pipeline {
namespace {

/// This lies after SQLite's own record of an open file, whose `pMethods` then points to `own`.
struct Methods {
    sqlite3_io_methods own;
    const sqlite3_io_methods* system;
};

const sqlite3_io_methods& system_methods(const sqlite3_file* file) {
    return *reinterpret_cast<const Methods*>(file->pMethods)->system;
}

/// Other reads are of parts of the header, which is read again with its page.
bool is_page(int size) { return size >= 512 && std::has_single_bit(static_cast<unsigned>(size)); }

/// The checksum includes the offset, so that a valid page in the wrong place is found too.
std::uint64_t checksum_of(Bytes page, sqlite3_int64 offset) {
    return checksum(page.first(page.size() - kPageChecksumSize)) +
           static_cast<std::uint64_t>(offset);
}

int read_checked(sqlite3_file* file, void* into, int size, sqlite3_int64 offset) {
    const int status = system_methods(file).xRead(file, into, size, offset);
    if (status != SQLITE_OK || !is_page(size)) {
        return status;
    }
    const Bytes page(static_cast<const std::byte*>(into), size);
    const std::uint64_t sum = checksum_of(page, offset);
    const bool matches = std::memcmp(page.last(sizeof sum).data(), &sum, sizeof sum) == 0;
    return matches ? SQLITE_OK : SQLITE_CORRUPT;
}

int write_checked(sqlite3_file* file, const void* from, int size, sqlite3_int64 offset) try {
    const Bytes given(static_cast<const std::byte*>(from), size);
    Buffer page(given.begin(), given.end());
    if (is_page(size)) {
        const std::uint64_t sum = checksum_of(page, offset);
        std::memcpy(&page[page.size() - sizeof sum], &sum, sizeof sum);
    }
    return system_methods(file).xWrite(file, page.data(), size, offset);
} catch (const std::bad_alloc&) {
    return SQLITE_IOERR_NOMEM;
}

int open_file(sqlite3_vfs* /*own*/, const char* name, sqlite3_file* file, int flags, int* granted) {
    sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
    const int status = system->xOpen(system, name, file, flags, granted);

    // The journal has checksums of its own.
    if (status == SQLITE_OK && (flags & SQLITE_OPEN_MAIN_DB) != 0) {
        void* place = reinterpret_cast<std::byte*>(file) + system->szOsFile;
        auto* methods = new (place) Methods{*file->pMethods, file->pMethods};
        methods->own.xRead = read_checked;
        methods->own.xWrite = write_checked;
        file->pMethods = &methods->own;
    }
    return status;
}

const char* register_file_system() {
    static sqlite3_vfs own = *sqlite3_vfs_find(nullptr);
    own.zName = "kiln";
    own.szOsFile += sizeof(Methods);
    own.xOpen = open_file;
    sqlite3_vfs_register(&own, 0);
    return own.zName;
}

}  // namespace

const char* file_system_with_checksums() {
    static const char* const kName = register_file_system();
    return kName;
}

}  // namespace kiln::pipeline
