// UTF-8 that a program read in a code page, and saved again: "TschÃ¼ss" for "Tschüss".
#pragma once

#include <optional>
#include <string_view>

namespace kiln::pipeline {

struct Mojibake {
    std::string_view sample;     ///< The first garbled characters. They point into the text.
    std::string_view code_page;  ///< One that gives them, by its usual name.
};

/// Returns the first characters that are UTF-8 in some code page, and that no writer would have
/// typed. Characters that `reference` has too are skipped.
std::optional<Mojibake> find_mojibake(std::string_view text, std::string_view reference);

}  // namespace kiln::pipeline
