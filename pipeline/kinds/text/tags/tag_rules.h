#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kiln/layout/strings.h"
#include "kiln/number.h"
#include "pipeline/kinds/text/placeholders/syntaxes.h"
#include "pipeline/kinds/text/spec/tag_settings.h"
#include "pipeline/names/glob.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

/// What a style does besides aligning. Each field is empty or 0 unless the project sets it.
struct StyleRule {
    std::string font;
    int size = 0;
    double scale = 0;
    std::vector<std::string> values;

    /// Whether its value is a reading. Its font and size are then those of the reading.
    bool is_ruby = false;

    /// Returns whether the text within it may be in another font or size.
    bool changes_font() const { return !is_ruby && (!font.empty() || size > 0 || scale > 0); }
};

struct IconRule {
    std::vector<std::string> pictures;  ///< As kiln.toml gives them.
    std::string choice;                 ///< The tag whose word picks the image, if any.
    double height = 0;                  ///< In ems, or 0 for as much of one as the line holds.
    double descent = 0;                 ///< The share of its height below the baseline.
};

/// What the game passes for a tag. It comes from `[tags]`, or belongs to the strings that have it.
struct TagRule {
    TagType type = TagType::kText;

    /// Whether a translation may leave the tag out.
    bool is_optional = false;

    /// These are for a text. Both lists are empty unless the project gives them.
    std::size_t max_chars = default_of(text_settings::kTagMaxChars);
    std::u32string characters;
    std::u32string more_characters;
    bool has_names = default_of(text_settings::kTagNames);
    std::vector<std::string> genders;

    /// These are for a number.
    std::int64_t min = default_of(text_settings::kTagMin);
    std::int64_t max = text_settings::kLargestNumber;
    bool is_ordinal = false;

    /// The format by which forms are chosen, and which each use has unless it brings its own.
    NumberFormat format;

    /// The number tag whose argument is taken when the game passes none for this one, if any.
    std::string fallback_tag;

    /// These are for a choice: its words, as they were spelled, and whether the game passes others
    /// too. Then a row may name any word, and one must serve all the rest.
    std::vector<std::string> choices;
    bool is_open = false;

    /// These are for a list: the tag whose rule each item has, if any, and whether it is a `label`.
    std::string item_tag;
    bool lists_names = false;
    std::size_t max_items = 1;

    /// For a style: whether it puts its text into upper case, unless it leaves that as it is.
    std::optional<bool> is_upper;

    std::optional<Glob> labels;
    Alignment alignment = Alignment::kNone;

    /// How messages write the tag. If this is empty, they write `<name>`.
    std::string spelling;

    StyleRule style;
    IconRule icon;

    /// Returns the genders that the game may pass with a text.
    std::vector<std::string> passed_genders() const;

    /// Returns a choice's words in their canonical form, as rows are compared with them.
    std::vector<std::string> choice_words() const;

    /// Returns how messages write the tag that has this rule and this name.
    std::string spell(std::string_view name) const;

    /// Returns a style's alignment. A style that is named for an alignment has it, unless its rule
    /// gives another.
    Alignment alignment_of(std::string_view name) const;
};

/// Returns the rule of a tag that has nothing but its type. The rule is static.
const TagRule& plain_rule(TagType type);

/// The tags of one string, by name. The rules must outlive it. Two strings can have different rules
/// for one name.
using StringTags = std::map<std::string, const TagRule*, std::less<>>;

/// The project's `[tags]`, and what it says of the game's own placeholders.
struct TagRules {
    /// Without that table any tag will do, and one that its text closes is a style.
    bool declared = false;
    std::map<std::string, TagRule, std::less<>> by_name;

    PlaceholderRules placeholders;

    /// Only `intern` uses this.
    mutable std::map<std::string, TagRule> own_rules;

    /// Returns a lasting copy of the rule of a game's own placeholder. Equal rules share one.
    const TagRule& intern(const std::string& name, const TagRule& rule) const;

    /// Returns a tag's rule, or null if the tag is not declared.
    const TagRule* find(std::string_view name) const;

    /// Returns whether a tag is declared as a style, and so may have a value.
    bool declares_style(std::string_view name) const;

    /// Returns the rule of the choice that picks an icon's image, or null if it has no such choice.
    const TagRule* chooser_of(const TagRule& icon) const;

    /// Returns a tag's rule, or the defaults if the tag is not declared.
    const TagRule& get(std::string_view name) const;
};

/// Reads `[tags]` from the options of a combining step.
TagRules read_tag_rules(const Options& options);

}  // namespace kiln::pipeline
