#include "options.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <string_view>

namespace demo {
namespace {

constexpr const char* kUsage = R"(usage: kiln-demo [OPTION...] [PACKS]
  --name NAME          The hero's name; --feminine gives the grammar for it
  --language LOCALE    The language to start in
  --record FILE        Write all input there
  --replay FILE        Take all input from there, and end with it
  --screenshot PREFIX  Write PREFIX1.bmp and so on at each F12, and at the end of a replay
  --headless           Replay at full speed, with no display or sound
)";

struct Valued {
    std::string_view word;
    const char* Options::* value;
};

constexpr std::array kValued{
    Valued{"--name", &Options::name}, Valued{"--language", &Options::language},
    Valued{"--record", &Options::record}, Valued{"--replay", &Options::replay},
    Valued{"--screenshot", &Options::screenshot}};

}  // namespace

std::optional<Options> read_options(std::span<char*> words) {
    Options options;
    bool is_right = true;
    for (std::size_t at = 1; at < words.size(); ++at) {
        const std::string_view word = words[at];
        const auto* valued = std::ranges::find(kValued, word, &Valued::word);
        if (valued != kValued.end() && at + 1 < words.size()) {
            options.*valued->value = words[++at];
        } else if (word == "--feminine") {
            options.is_feminine = true;
        } else if (word == "--headless") {
            options.is_headless = true;
        } else {
            options.packs = words[at];
            is_right = is_right && !word.starts_with('-');
        }
    }
    if (!is_right ||
        (options.replay != nullptr ? options.record != nullptr : options.is_headless)) {
        std::fputs(kUsage, stderr);
        return std::nullopt;
    }
    return options;
}

}  // namespace demo
