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

    std::string hex() const;

    /// Throws `std::invalid_argument` unless given 64 hexadecimal digits.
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

    Hasher& add_bytes(Bytes bytes);

    /// Adds the length too, so that "ab", "c" differs from "a", "bc".
    Hasher& add(std::string_view text);
    Hasher& add(const Digest& digest) { return add_bytes(digest.bytes); }
    Hasher& add(std::uint64_t number);

    /// Leaves the hasher ready for another digest, which is cheaper than a new one.
    Digest finish();

private:
    evp_md_ctx_st* context_;
};

Digest digest_of(Bytes bytes);

/// Reads the file in pieces. Throws `std::system_error`.
Digest digest_of_file(const std::string& path);

}  // namespace kiln::pipeline
