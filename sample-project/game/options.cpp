#include "options.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <string_view>

namespace demo {
namespace {

struct ValueOption {
    std::string_view word;
    const char* Options::* value;
};

struct Flag {
    std::string_view word;
    bool Options::* value;
};

constexpr std::array kValueOptions{ValueOption{"--name", &Options::name},
                                   ValueOption{"--language", &Options::language},
                                   ValueOption{"--record", &Options::record},
                                   ValueOption{"--replay", &Options::replay},
                                   ValueOption{"--screenshot", &Options::screenshot},
                                   ValueOption{"--view", &Options::view},
                                   ValueOption{"--asset", &Options::asset},
                                   ValueOption{"--width", &Options::width}};
constexpr std::array kFlags{Flag{"--feminine", &Options::is_feminine},
                            Flag{"--headless", &Options::is_headless},
                            Flag{"--help", &Options::wants_help}};

std::nullopt_t refuse(const char* word, const char* fault) {
    std::fprintf(stderr, "%s %s; --help lists the options\n", word, fault);
    return std::nullopt;
}

}  // namespace

const char* const kUsage = R"(usage: kiln-demo [OPTION...] [PACKS]
  --name NAME          The hero's name, of up to 12 Latin letters. --feminine sets its gender
  --language LOCALE    The language to start in
  --record FILE        Write all input there
  --replay FILE        Take all input from there, and end with it
  --screenshot PREFIX  Write PREFIX1.bmp and so on at each F12, and when a replay ends
  --view FOLDER        Start in the viewer, with the packs of any project
  --asset NAME         Start in the viewer, at this scene, clip or texture
  --width PIXELS       The width of the window and of screenshots, from 320 to 7680; 1280 by default
  --headless           Replay at full speed, with no display or sound. With --asset alone, draw it once
)";

std::optional<Options> read_options(std::span<char*> words) {
    Options options;
    for (std::size_t at = 1; at < words.size(); ++at) {
        const std::string_view word = words[at];
        if (const auto flag = std::ranges::find(kFlags, word, &Flag::word); flag != kFlags.end()) {
            options.*flag->value = true;
        } else if (const auto option = std::ranges::find(kValueOptions, word, &ValueOption::word);
                   option != kValueOptions.end()) {
            if (at + 1 == words.size()) {
                return refuse(words[at], "needs a value");
            }
            options.*option->value = words[++at];
        } else if (word.starts_with('-') || options.packs != nullptr) {
            return refuse(words[at], "is not an option");
        } else {
            options.packs = words[at];
        }
    }
    if (options.replay != nullptr && options.record != nullptr) {
        return refuse("--record", "cannot go with --replay");
    }
    if (options.replay == nullptr && options.asset == nullptr && options.is_headless) {
        return refuse("--headless", "needs --replay or --asset");
    }
    options.packs = options.packs != nullptr ? options.packs : "out/desktop";
    return options;
}

}  // namespace demo
