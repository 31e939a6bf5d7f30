#include "pipeline/job/digest.h"

#include <openssl/evp.h>

#include <charconv>
#include <stdexcept>

#include "formats/bytes/buffer.h"
#include "pipeline/os/file.h"

namespace kiln::pipeline {
namespace {

void start(EVP_MD_CTX* context) {
    // Fetched once: OpenSSL 3 would otherwise look the algorithm up for every digest.
    static const EVP_MD* const kSha256 = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    if (context == nullptr || EVP_DigestInit_ex(context, kSha256, nullptr) != 1) {
        throw std::runtime_error("OpenSSL offers no SHA-256");
    }
}

}  // namespace

std::string Digest::hex() const {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string text;
    text.reserve(bytes.size() * 2);
    for (const std::byte byte : bytes) {
        text += kDigits[std::to_integer<std::size_t>(byte) / 16];
        text += kDigits[std::to_integer<std::size_t>(byte) % 16];
    }
    return text;
}

Digest Digest::from_hex(std::string_view hex) {
    Digest digest;
    bool valid = hex.size() == digest.bytes.size() * 2;
    for (std::size_t index = 0; valid && index < digest.bytes.size(); ++index) {
        const char* pair = hex.data() + index * 2;
        std::uint8_t value = 0;
        valid = std::from_chars(pair, pair + 2, value, 16).ptr == pair + 2;
        digest.bytes[index] = std::byte{value};
    }
    if (!valid) {
        throw std::invalid_argument("not a SHA-256: " + std::string(hex));
    }
    return digest;
}

Hasher::Hasher() : context_(EVP_MD_CTX_new()) { start(context_); }

Hasher::~Hasher() { EVP_MD_CTX_free(context_); }

Hasher& Hasher::add_bytes(Bytes bytes) {
    EVP_DigestUpdate(context_, bytes.data(), bytes.size());
    return *this;
}

Hasher& Hasher::add(std::string_view text) { return add(text.size()).add_bytes(bytes_of(text)); }

Hasher& Hasher::add(std::uint64_t number) {
    return add_bytes(std::as_bytes(std::span(&number, 1)));
}

Digest Hasher::finish() {
    Digest digest;
    EVP_DigestFinal_ex(context_, reinterpret_cast<unsigned char*>(digest.bytes.data()), nullptr);
    start(context_);
    return digest;
}

Digest digest_of(Bytes bytes) { return Hasher().add_bytes(bytes).finish(); }

Digest digest_of_file(const std::string& path) {
    Hasher hasher;
    os::read_in_pieces(path, [&](Bytes piece) { hasher.add_bytes(piece); });
    return hasher.finish();
}

}  // namespace kiln::pipeline
