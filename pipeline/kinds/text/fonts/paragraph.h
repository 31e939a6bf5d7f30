#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "pipeline/kinds/text/tags/markup.h"

namespace kiln::pipeline {

struct Character {
    char32_t code = 0;
    std::uint8_t level = 0;  ///< Odd for right to left.
    bool may_start_line = false;
    std::uint16_t font = 0;

    friend auto operator<=>(const Character&, const Character&) = default;
};

/// A value's tag. One character stands for it.
struct Slot {
    std::size_t index = 0;
    const Segment* tag = nullptr;
};

/// The characters from `begin` up to `end`, which have a reading above them. None is a slot.
struct Ruby {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string_view reading;
    std::uint16_t font = 0;  ///< The reading's.
};

/// A text without its styles, of which only the fonts and the rubies are left.
struct Paragraph {
    std::vector<Character> characters;
    std::vector<Slot> slots;
    std::vector<Ruby> rubies;

    /// Returns whether a character has a reading above it.
    bool has_ruby_at(std::size_t index) const;
};

enum class BaseDirection { kLeftToRight, kRightToLeft, kOfFirstLetter };

/// Finds bidi levels and the places where lines may break, with ICU.
class ParagraphAnalyzer {
public:
    /// `keeps_words` forbids a break between two Korean syllables. `digit` has the bidi class of
    /// the language's digits.
    ParagraphAnalyzer(const std::string& language, bool keeps_words, char32_t digit);
    ~ParagraphAnalyzer();

    /// Returns a text's characters with their bidi levels and line breaks. `fonts` has the font of
    /// each segment, or is empty if all are in `first_font`.
    Paragraph analyze(const Markup& markup, BaseDirection direction, std::uint16_t first_font,
                      std::span<const std::uint16_t> fonts = {});

    /// Sets the levels of characters that have none yet, taking each as it is.
    void find_levels(Paragraph& paragraph, BaseDirection direction);

private:
    struct Icu;

    void find_breaks(Paragraph& paragraph);

    std::unique_ptr<Icu> icu_;
    bool keeps_words_;
    char32_t digit_;
};

}  // namespace kiln::pipeline
