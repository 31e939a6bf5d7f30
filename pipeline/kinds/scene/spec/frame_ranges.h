#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pipeline/settings/setting_spec.h"

namespace kiln::pipeline {

/// Frames as the artist's timeline numbers them, both included.
struct FrameRange {
    std::string name;
    int first = 0;
    int last = 0;
};

/// The type of a setting that names ranges of frames.
struct FrameRanges {
    /// Reads "walk=1..30,run=31..50". Throws `std::invalid_argument`, with the cause.
    static std::vector<FrameRange> parse(std::string_view text);

    /// Throws `std::invalid_argument`, with the key and the cause, unless `text` can be read.
    static void check(std::string_view key, std::string_view text);

    static constexpr void describe(SettingSpec& spec) {
        spec.type = SettingType::kRanges;
        spec.own_check = check;
        spec.own_syntax = "A table such as `{ walk = [1, 30] }`, or a text";
    }
};

}  // namespace kiln::pipeline
