// Through libsndfile.
#pragma once

#include <functional>

#include "formats/bytes/buffer.h"
#include "formats/sound/recording.h"

namespace kiln::formats {

/// The limit for all channels together, which is 46 minutes of stereo at 48 kHz.
inline constexpr std::int64_t kMostSamples = 1 << 28;
inline constexpr int kMostChannels = 8;

/// Decodes a sound file. It tells `announce` the number of samples before it allocates them. Throws
/// `FormatError`.
Recording read_sound(Bytes file, const std::function<void(std::size_t)>& announce);

/// Returns a 16-bit WAV file of the recording.
Buffer write_wav(const Recording& recording);

/// Converts samples to 16 bits, and clips those past full scale.
std::vector<std::int16_t> to_16_bits(const std::vector<float>& samples);

}  // namespace kiln::formats
