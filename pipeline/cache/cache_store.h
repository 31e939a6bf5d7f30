#pragma once

#include <memory>
#include <optional>
#include <string>

#include "formats/bytes/buffer.h"
#include "pipeline/cache/time_allowance.h"

namespace kiln::pipeline {

/// Files by names such as "cas/" and 64 digits. Threads may call it at once, and none waits past
/// the allowance. A fault throws `std::runtime_error`, whose message never holds a secret.
class CacheStore {
public:
    virtual ~CacheStore() = default;

    /// Returns a file, or nothing if it is not there. A file of more than `most` bytes comes back
    /// empty.
    virtual std::optional<Buffer> get(const std::string& name, std::size_t most) = 0;

    /// Stores a file. Returns false if it is too large for this store, which may still take others.
    virtual bool put(const std::string& name, Buffer bytes) = 0;
};

/// Opens the store at a folder or an HTTP URL.
std::unique_ptr<CacheStore> open_cache_store(const std::string& place, bool is_read_only,
                                             TimeAllowance& allowance);

/// Opens a store that is a folder.
std::unique_ptr<CacheStore> open_folder_store(const std::string& folder, bool is_read_only,
                                              TimeAllowance& allowance);

/// Opens an HTTP store, which the caller then owns. This is in the module `kiln-http.so`, which
/// spares other builds the loading of libcurl.
extern "C" CacheStore* kiln_open_http_store(const char* url, const char* token,
                                            TimeAllowance& allowance);

}  // namespace kiln::pipeline
