#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "kiln/layout/sound.h"

namespace kiln::formats {

/// The limit for all channels together, which is 46 minutes of stereo at 48 kHz.
inline constexpr std::int64_t kMostSamples = 1 << 28;

/// A loop, in frames. Its end is the frame after its last.
struct SoundLoop {
    std::uint32_t start = 0;
    std::uint32_t end = 0;
    LoopDirection direction{};
    std::uint32_t count = 0;  ///< How often it is played, or 0 for no limit.

    friend bool operator==(const SoundLoop&, const SoundLoop&) = default;
};

struct Recording {
    std::uint32_t rate = 0;
    std::uint32_t channels = 1;
    std::vector<float> samples;  ///< Frame by frame, from -1 to 1.
    std::optional<SoundLoop> loop;
    std::uint32_t speakers = usual_speakers(channels);  ///< As `Sound::speakers` has them.

    /// Returns the number of samples in each channel.
    std::uint32_t frame_count() const {
        return static_cast<std::uint32_t>(samples.size() / channels);
    }
};

}  // namespace kiln::formats
