#pragma once

#include <cstddef>
#include <cstdint>

#include "kiln/layout/array.h"

namespace kiln {

enum class SoundEncoding : std::uint16_t { kPcm16 = 1, kOpus = 2 };

/// Opus is always at this rate, and each of its packets gives so many frames.
inline constexpr std::uint32_t kOpusRate = 48000;
inline constexpr std::uint32_t kOpusPacketFrames = 960;

namespace layout {

/// A frame is one sample of each channel.
struct SoundHeader {
    static constexpr std::size_t kBareSize = 48;

    SoundEncoding encoding{};
    std::uint16_t channels = 0;
    std::uint32_t rate = 0;
    std::uint32_t frame_count = 0;
    std::uint32_t lead_in = 0;
    std::uint32_t loop_start = 0;
    std::uint32_t loop_end = 0;
    Array<std::int16_t> samples;
    Array<std::byte> packets;
    Array<std::uint32_t> packet_ends;
};

}  // namespace layout
}  // namespace kiln
