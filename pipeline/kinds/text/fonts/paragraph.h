#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "pipeline/kinds/text/tags/markup.h"

namespace kiln::pipeline {

struct Character {
    char32_t code = 0;
    std::uint8_t level = 0;  ///< Odd for right to left.
    bool may_start_line = false;

    friend auto operator<=>(const Character&, const Character&) = default;
};

/// A value's tag. One character stands for it.
struct Slot {
    std::size_t index = 0;
    const Segment* tag = nullptr;
};

/// A text without its styles, which change neither its shaping, its breaks nor its direction.
struct Paragraph {
    std::vector<Character> characters;
    std::vector<Slot> slots;
};

enum class BaseDirection { kLeftToRight, kRightToLeft, kOfFirstLetter };

/// Finds bidi levels and the places where lines may break, with ICU.
class ParagraphAnalyzer {
public:
    /// `keeps_words` forbids a break between two Korean syllables.
    ParagraphAnalyzer(const std::string& language, bool keeps_words);
    ~ParagraphAnalyzer();

    /// Returns a text's characters with their bidi levels and line breaks.
    Paragraph analyse(const Markup& markup, BaseDirection direction);

private:
    struct Icu;

    void find_breaks(Paragraph& paragraph);
    void find_levels(Paragraph& paragraph, BaseDirection direction);

    std::unique_ptr<Icu> icu_;
    bool keeps_words_;
};

}  // namespace kiln::pipeline
