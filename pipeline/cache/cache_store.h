#pragma once

#include <memory>
#include <optional>
#include <string>

#include "formats/bytes/buffer.h"

namespace kiln::pipeline {

/// Files by names such as "cas/" and 64 digits. Threads may call it at once. A fault throws
/// `std::runtime_error`, whose message never holds the token.
class CacheStore {
public:
    virtual ~CacheStore() = default;

    /// Nothing if it is not there. No more than `most` bytes are taken.
    virtual std::optional<Buffer> get(const std::string& name, std::size_t most) = 0;
    virtual void put(const std::string& name, Bytes bytes) = 0;
};

bool is_url(const std::string& place);

/// A folder, or an HTTP URL.
std::unique_ptr<CacheStore> open_cache_store(const std::string& place);

/// Of the module `kiln-http.so`, which spares other builds the loading of libcurl.
extern "C" CacheStore* kiln_open_http_store(const char* url, const char* token);

}  // namespace kiln::pipeline
