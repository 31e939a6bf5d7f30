// XXH64, as Yann Collet's "xxHash fast digest algorithm" specifies it.
#include "kiln/checksum.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace kiln {
namespace {

constexpr std::uint64_t kPrime1 = 0x9e3779b185ebca87;
constexpr std::uint64_t kPrime2 = 0xc2b2ae3d27d4eb4f;
constexpr std::uint64_t kPrime3 = 0x165667b19e3779f9;
constexpr std::uint64_t kPrime4 = 0x85ebca77c2b2ae63;
constexpr std::uint64_t kPrime5 = 0x27d4eb2f165667c5;

template <class Word>
std::uint64_t read_word(const std::byte* bytes) {
    Word word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

std::uint64_t mix(std::uint64_t lane, std::uint64_t word) {
    return std::rotl(lane + word * kPrime2, 31) * kPrime1;
}

std::uint64_t merge(const std::array<std::uint64_t, 4>& lanes) {
    std::uint64_t hash = std::rotl(lanes[0], 1) + std::rotl(lanes[1], 7) + std::rotl(lanes[2], 12) +
                         std::rotl(lanes[3], 18);
    for (const std::uint64_t lane : lanes) {
        hash = (hash ^ mix(0, lane)) * kPrime1 + kPrime4;
    }
    return hash;
}

std::uint64_t add_tail(std::uint64_t hash, Bytes tail) {
    for (; tail.size() >= 8; tail = tail.subspan(8)) {
        hash ^= mix(0, read_word<std::uint64_t>(tail.data()));
        hash = std::rotl(hash, 27) * kPrime1 + kPrime4;
    }
    if (tail.size() >= 4) {
        hash ^= read_word<std::uint32_t>(tail.data()) * kPrime1;
        hash = std::rotl(hash, 23) * kPrime2 + kPrime3;
        tail = tail.subspan(4);
    }
    for (const std::byte byte : tail) {
        hash ^= std::to_integer<std::uint64_t>(byte) * kPrime5;
        hash = std::rotl(hash, 11) * kPrime1;
    }
    return hash;
}

}  // namespace

Checksum::Checksum() : lanes_{kPrime1 + kPrime2, kPrime2, 0, 0 - kPrime1} {}

void Checksum::add(Bytes bytes) {
    const auto pending_size = static_cast<std::size_t>(total_size_ % kStripeSize);
    total_size_ += bytes.size();
    if (pending_size > 0) {
        const std::size_t taken = std::min(kStripeSize - pending_size, bytes.size());
        std::copy_n(bytes.data(), taken, pending_.data() + pending_size);
        if (pending_size + taken < kStripeSize) {
            return;
        }
        add_stripes(pending_);
        bytes = bytes.subspan(taken);
    }
    const Bytes rest = bytes.last(bytes.size() % kStripeSize);
    add_stripes(bytes.first(bytes.size() - rest.size()));
    std::copy(rest.begin(), rest.end(), pending_.begin());
}

void Checksum::add_stripes(Bytes stripes) {
    // Bytes may alias the members, so only a local copy can stay in registers.
    auto [first, second, third, fourth] = lanes_;
    for (std::size_t at = 0; at < stripes.size(); at += kStripeSize) {
        const std::byte* stripe = stripes.data() + at;
        first = mix(first, read_word<std::uint64_t>(stripe));
        second = mix(second, read_word<std::uint64_t>(stripe + 8));
        third = mix(third, read_word<std::uint64_t>(stripe + 16));
        fourth = mix(fourth, read_word<std::uint64_t>(stripe + 24));
    }
    lanes_ = {first, second, third, fourth};
}

std::uint64_t Checksum::finish() const {
    const Bytes tail = Bytes(pending_).first(static_cast<std::size_t>(total_size_ % kStripeSize));
    std::uint64_t hash = total_size_ >= kStripeSize ? merge(lanes_) : kPrime5;
    hash = add_tail(hash + total_size_, tail);
    hash = (hash ^ (hash >> 33)) * kPrime2;
    hash = (hash ^ (hash >> 29)) * kPrime3;
    return hash ^ (hash >> 32);
}

std::uint64_t checksum(Bytes bytes) {
    Checksum sum;
    sum.add(bytes);
    return sum.finish();
}

}  // namespace kiln
