#pragma once

#include <set>
#include <string>
#include <vector>

#include "pipeline/diagnostics/diagnostic.h"
#include "pipeline/kinds/text/placeholders/source_placeholders.h"
#include "pipeline/kinds/text/tags/markup.h"
#include "pipeline/kinds/text/tags/style_values.h"
#include "pipeline/kinds/text/tags/tag_rules.h"

namespace kiln::pipeline {

/// The tags that a label's translations may use, and those that they must show. It follows from the
/// source texts.
struct Signature {
    /// All that the game passes: the tags of any source form, and those that choose among them.
    StringTags tags;

    /// The styles that a translation may add, or null for none. They must outlive this.
    const StringTags* styles = nullptr;

    /// Every form must show these, and the numbers too unless it serves a single number. It may
    /// still leave out those that are styles or optional.
    std::set<std::string, std::less<>> required;
    std::set<std::string, std::less<>> numbers;

    /// The values that its styles have in any source form, and those that they have in every one.
    StyleValues style_values;
    StyleValues required_style_values;

    /// The game's own placeholders and markup. Those that Kiln fills are among `tags` too.
    SourcePlaceholders own;

    /// Whether a label tag inserts this string into others.
    bool is_name = false;

    /// While the source's own forms are read, any declared tag may choose among them.
    bool is_being_read = false;

    /// Against a faulty source, a valid translation would look wrong.
    bool is_valid = true;

    /// Returns the rule of one of the string's own tags or of a style that may be added, or null.
    const TagRule* find_rule(std::string_view name) const;
};

/// Adds the tags of one source text.
void add_tags(const Markup& source, const TagRules& rules, StringTags& tags);

/// These check the tags of one text, which must not hold the game's placeholders. Their diagnostics
/// have only a code and a message.
std::vector<Diagnostic> check_source_tags(const Markup& source, const Signature& signature,
                                          const TagRules& rules);
std::vector<Diagnostic> check_translated_tags(const Markup& translation,
                                              const Signature& signature);

}  // namespace kiln::pipeline
