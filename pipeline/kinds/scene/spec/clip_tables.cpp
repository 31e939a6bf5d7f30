#include "pipeline/kinds/scene/spec/clip_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include "formats/bytes/numbers_in_text.h"
#include "pipeline/names/unicode.h"
#include "pipeline/settings/setting_types.h"

namespace kiln::pipeline {
namespace {

std::string_view take_until(std::string_view& text, std::string_view end) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(taken.size() + end.size(), text.size()));
    return trim(taken);
}

bool read_frame(std::string_view text, int& frame) {
    constexpr int kFarthest = 1'000'000'000;
    const bool is_number = formats::read_only_number(text, frame);
    return is_number && frame > -kFarthest && frame < kFarthest;
}

/// Removes and returns what follows the last equals sign, or all of the text if it has none.
std::string take_last_part(std::string_view& text) {
    const std::size_t sign = text.rfind('=');
    const bool has_sign = sign != std::string_view::npos;
    const std::string_view part = trim(text.substr(has_sign ? sign + 1 : 0));
    text = text.substr(0, has_sign ? sign : 0);
    return std::string(part);
}

template <class Table>
void check_table(std::string_view key, std::string_view text) {
    try {
        Table::parse(text);
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(fmt::format("in {}, {}", key, error.what()));
    }
}

}  // namespace

std::vector<FrameRange> FrameRanges::parse(std::string_view text) {
    std::vector<FrameRange> ranges;
    while (!text.empty() || ranges.empty()) {
        std::string_view item = take_until(text, ",");
        FrameRange range{std::string(take_until(item, "="))};
        if (range.name.empty() || !read_frame(take_until(item, ".."), range.first) ||
            !read_frame(trim(item), range.last)) {
            throw std::invalid_argument(
                "each needs a name, and its first and last frame, as in { walk = [1, 30] }");
        }
        if (range.last < range.first) {
            throw std::invalid_argument(fmt::format("\"{}\" ends before it starts", range.name));
        }
        if (std::ranges::any_of(ranges, [&](const FrameRange& it) {
                return canonical(it.name) == canonical(range.name);
            })) {
            throw std::invalid_argument(fmt::format("\"{}\" is given twice", range.name));
        }
        ranges.push_back(std::move(range));
    }
    return ranges;
}

void FrameRanges::check(std::string_view key, std::string_view text) {
    check_table<FrameRanges>(key, text);
}

std::vector<EventFrame> EventFrames::parse(std::string_view text) {
    std::vector<EventFrame> events;
    for (const std::string& item : setting_types::split_list(text)) {
        std::string_view rest = item;
        const std::string frame = take_last_part(rest);
        EventFrame& event = events.emplace_back();
        event.name = take_last_part(rest);
        event.clip = trim(rest);
        const char* end = frame.data() + frame.size();
        const auto [stop, error] = std::from_chars(frame.data(), end, event.frame);
        if (event.name.empty() || error != std::errc() || stop != end ||
            !std::isfinite(event.frame)) {
            throw std::invalid_argument(
                "each needs a name and its frames, as in { step = [3, 15] }");
        }
        if (!event.clip.empty()) {
            Glob{event.clip};
        }
    }
    return events;
}

void EventFrames::check(std::string_view key, std::string_view text) {
    check_table<EventFrames>(key, text);
}

std::vector<JointName> JointNames::parse(std::string_view text) {
    std::vector<JointName> names;
    for (const std::string& item : setting_types::split_list(text)) {
        std::string_view rest = item;
        JointName& name = names.emplace_back();
        name.packed = take_last_part(rest);
        name.in_file = trim(rest);
        if (name.in_file.empty() || name.packed.empty()) {
            throw std::invalid_argument(R"(each needs two names, as in { Hips = "pelvis" })");
        }
        Glob{name.in_file};
    }
    return names;
}

void JointNames::check(std::string_view key, std::string_view text) {
    check_table<JointNames>(key, text);
}

}  // namespace kiln::pipeline
