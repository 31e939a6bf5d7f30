#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kiln/layout/strings.h"
#include "pipeline/kinds/text/spec/settings.h"
#include "pipeline/names/glob.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

struct TagRule {
    TagType type = TagType::kText;

    /// These are for a text. Both lists are empty unless the project gives them.
    std::size_t max_chars = default_of(text_settings::kTagMaxChars);
    std::u32string characters;
    std::vector<std::string> genders;

    /// These are for a number.
    std::int64_t min = default_of(text_settings::kTagMin);
    std::int64_t max = text_settings::kLargestNumber;
    bool grouped = default_of(text_settings::kTagGrouped);

    std::optional<Glob> labels;
    Alignment alignment = Alignment::kNone;

    /// Returns the genders that the game may pass with a text.
    std::vector<std::string> passed_genders() const;
};

/// The project's `[tags]`.
struct TagRules {
    /// Without that table any tag will do, and one that its text closes is a style.
    bool declared = false;
    std::map<std::string, TagRule, std::less<>> by_name;

    /// Returns a tag's rule, or null if the tag is not declared.
    const TagRule* find(std::string_view name) const;

    /// Returns a tag's rule, or the defaults if the tag is not declared.
    const TagRule& get(std::string_view name) const;

    /// Returns a style's alignment. A style that is named for an alignment has it, unless its rule
    /// gives another.
    Alignment alignment_of(std::string_view style) const;
};

/// Reads `[tags]` from the options of a combining step.
TagRules read_tag_rules(const Options& options);

}  // namespace kiln::pipeline
