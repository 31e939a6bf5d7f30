#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

/// Frames as the artist's timeline numbers them, both included.
struct FrameRange {
    std::string name;
    int first = 0;
    int last = 0;
};

/// Reads "walk=1..30,run=31..50". Throws `std::invalid_argument`, with the cause.
std::vector<FrameRange> parse_frame_ranges(std::string_view text);

}  // namespace kiln::pipeline
