#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "kiln/bytes.h"

struct evp_md_ctx_st;

namespace kiln::pipeline {

/// A SHA-256.
struct Digest {
    std::array<std::byte, 32> bytes{};

    /// Returns 64 hexadecimal digits.
    std::string hex() const;

    /// Reads what `hex` wrote. Throws `std::invalid_argument` for any other text.
    static Digest from_hex(std::string_view hex);

    friend auto operator<=>(const Digest&, const Digest&) = default;
};

struct DigestHash {
    std::size_t operator()(const Digest& digest) const noexcept {
        std::size_t start = 0;
        std::memcpy(&start, digest.bytes.data(), sizeof start);
        return start;
    }
};

class Hasher {
public:
    Hasher();
    ~Hasher();
    Hasher(const Hasher&) = delete;
    Hasher& operator=(const Hasher&) = delete;

    /// Adds bytes without their length.
    Hasher& add_bytes(Bytes bytes);

    /// Adds a text and its length, so that "ab", "c" differs from "a", "bc".
    Hasher& add(std::string_view text);
    Hasher& add(const Digest& digest) { return add_bytes(digest.bytes); }
    Hasher& add(std::uint64_t number);

    /// Returns the digest, and leaves the hasher ready for another, which is cheaper than a new
    /// hasher.
    Digest finish();

private:
    evp_md_ctx_st* context_;
};

/// Returns the SHA-256 of the bytes.
Digest digest_of(Bytes bytes);

/// Returns the SHA-256 of a file, which it reads in pieces. Throws `std::system_error`.
Digest digest_of_file(const std::string& path);

}  // namespace kiln::pipeline
