// The types of the settings `clips`, `events` and `joint-names`.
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

/// An event at a frame of the artist's timeline.
struct EventFrame {
    std::string clip;  ///< A pattern. It is empty for an event of every clip that has the frame.
    std::string name;
    double frame = 0;
};

struct EventFrames {
    static constexpr bool kIsValidWhenUnset = true;

    /// Checks items such as "step=3" and "walk=step=3". Throws `std::invalid_argument`.
    static void check(std::string_view key, std::string_view text);

    /// Reads a list that has passed its check.
    static std::vector<EventFrame> parse(std::string_view text);

    static constexpr void describe(SettingSpec& spec) {
        spec.type = SettingType::kNumberLists;
        spec.own_check = check;
        spec.own_syntax = "A table such as `{ step = [3, 15] }` or `{ walk.step = [3, 15] }`";
    }
};

struct JointName {
    std::string in_file;
    std::string packed;
};

struct JointNames {
    static constexpr bool kIsValidWhenUnset = true;

    /// Checks items such as "Hips=pelvis". Throws `std::invalid_argument`.
    static void check(std::string_view key, std::string_view text);

    /// Reads a list that has passed its check.
    static std::vector<JointName> parse(std::string_view text);

    static constexpr void describe(SettingSpec& spec) {
        spec.type = SettingType::kTextTable;
        spec.own_check = check;
        spec.own_syntax = R"(A table such as `{ Hips = "pelvis" }`)";
    }
};

}  // namespace kiln::pipeline
