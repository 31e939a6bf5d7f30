#pragma once

#include <optional>

#include "formats/bytes/byte_reader.h"

namespace kiln::formats {

/// What stands before a PSD's merged image, and tells how to read it.
struct PsdFacts {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t sample_size = 1;

    /// The colors come first, then any transparency, saved alpha channels, and spot colors.
    std::uint32_t channel_count = 0;
    std::uint32_t color_count = 0;
    bool has_transparency = false;
    std::uint32_t saved_count = 0;

    Bytes palette;  ///< 256 reds, then as many greens and blues.
    std::optional<std::uint32_t> clear_index;
};

/// Reads all that precedes the merged image, and leaves the reader there. Throws `FormatError`.
PsdFacts read_psd_facts(ByteReader& reader);

}  // namespace kiln::formats
