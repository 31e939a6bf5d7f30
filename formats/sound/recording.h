#pragma once

#include <cstdint>
#include <vector>

namespace kiln::formats {

struct Recording {
    std::uint32_t rate = 0;
    std::uint32_t channels = 1;
    std::vector<float> samples;  ///< Frame by frame, from -1 to 1.

    /// The loop is in frames. Its end is 0 if the file marks no loop.
    std::uint32_t loop_start = 0;
    std::uint32_t loop_end = 0;

    /// Returns the number of samples in each channel.
    std::uint32_t frame_count() const {
        return static_cast<std::uint32_t>(samples.size() / channels);
    }
};

}  // namespace kiln::formats
