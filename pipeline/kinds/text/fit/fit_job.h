#pragma once

#include <string>

#include "pipeline/kinds/text/fit/box_rules.h"

namespace kiln::pipeline {

/// What shaping and the fit check both work from.
struct FitJob {
    const Catalog& catalog;
    const BoxRules& rules;
    const std::vector<Room>& rooms;  ///< One for each of the catalog's strings.
    const Options& options;

    /// Returns the language of the texts, which for a pseudo-language is the source language.
    const std::string& written_in() const { return catalog.grammars.front().language; }

    /// Returns whether a font of this language is the same as that of a language that it falls back
    /// to.
    bool shares_font(std::size_t font, std::size_t origin) const {
        font = rules.fonts[font].resized_from.value_or(font);
        return read_box_rules(options, catalog.grammars[origin].language).fonts[font] ==
               rules.fonts[font];
    }
};

}  // namespace kiln::pipeline
