// Through libsndfile.
#pragma once

#include <functional>

#include "formats/bytes/buffer.h"
#include "formats/sound/recording.h"

namespace kiln::formats {

/// Of all channels together: 46 minutes of stereo at 48 kHz.
inline constexpr std::int64_t kMostSamples = 1 << 28;
inline constexpr int kMostChannels = 8;

/// `announce` is told the number of samples before memory is taken for them. Throws `FormatError`.
Recording read_sound(Bytes file, const std::function<void(std::size_t)>& announce);

/// Of 16 bits.
Buffer write_wav(const Recording& recording);

/// Cuts off what lies past full scale.
std::vector<std::int16_t> to_16_bits(const std::vector<float>& samples);

}  // namespace kiln::formats
