#pragma once

#include "formats/bytes/buffer.h"
#include "formats/sound/recording.h"
#include "kiln/sound.h"

namespace kiln::pipeline {

struct OpusPackets {
    Buffer bytes;
    std::vector<std::uint32_t> ends;
    std::uint32_t lead_in = 0;
    OpusLayout layout;  ///< Only more than two channels have this.
};

/// Encodes a recording that is at `kOpusRate`. Throws `FormatError`.
OpusPackets encode_opus(const formats::Recording& recording, int bits_per_second);

/// Returns the samples of a `kOpus` sound. Throws `FormatError`.
std::vector<float> decode_opus(const Sound& sound);

}  // namespace kiln::pipeline
