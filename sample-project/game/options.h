#pragma once

#include <optional>
#include <span>

namespace demo {

/// Null for one that is not given.
struct Options {
    const char* packs = nullptr;
    const char* name = nullptr;
    const char* language = nullptr;
    const char* record = nullptr;
    const char* replay = nullptr;
    const char* screenshot = nullptr;
    bool is_feminine = false;
    bool is_headless = false;
    bool wants_help = false;
};

extern const char* const kUsage;

/// Says what is wrong with them, if anything is.
std::optional<Options> read_options(std::span<char*> words);

}  // namespace demo
