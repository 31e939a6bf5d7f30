#include "pipeline/cache/action_result.h"

#include <cstdint>

namespace kiln::pipeline {
namespace {

/// A field's tag is its number and then three bits for its wire type. ActionResult has only these
/// two types.
constexpr std::uint64_t kVarintType = 0;
constexpr std::uint64_t kLengthType = 2;
constexpr std::uint64_t kStdoutRawTag = 5 << 3 | kLengthType;

void append_varint(Buffer& message, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        message.push_back(static_cast<std::byte>((number & 0x7f) | 0x80));
    }
    message.push_back(static_cast<std::byte>(number));
}

std::optional<std::uint64_t> take_varint(Bytes& rest) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64 && !rest.empty(); shift += 7) {
        const auto byte = std::to_integer<std::uint64_t>(rest.front());
        rest = rest.subspan(1);
        number |= (byte & 0x7f) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    return std::nullopt;
}

}  // namespace

Buffer to_action_result(Bytes content) {
    Buffer message;
    append_varint(message, kStdoutRawTag);
    append_varint(message, content.size());
    append(message, content);
    return message;
}

std::optional<Bytes> from_action_result(Bytes message) {
    while (const std::optional<std::uint64_t> tag = take_varint(message)) {
        const std::uint64_t type = *tag & 7;
        const std::optional<std::uint64_t> number = take_varint(message);
        if (number && type == kVarintType) {
            continue;
        }
        if (!number || type != kLengthType || *number > message.size()) {
            break;
        }
        if (*tag == kStdoutRawTag) {
            return message.first(*number);
        }
        message = message.subspan(*number);
    }
    return std::nullopt;
}

}  // namespace kiln::pipeline
