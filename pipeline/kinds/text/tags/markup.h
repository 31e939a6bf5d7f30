#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/layout/strings.h"
#include "kiln/number.h"

namespace kiln::pipeline {

struct NumberStandIn;
struct TagRule;
struct TagRules;

/// Plain text, or a tag.
struct Segment {
    enum class Kind { kText, kTag, kClosingTag };

    Kind kind = Kind::kText;

    /// Finished text (NFC, with entities decoded), or a tag's canonical name.
    std::string value;

    /// The case that a tag asks for: "genitive" in `<creature:genitive>`.
    std::string case_name;

    /// A tag's name as it was typed, for messages.
    std::string typed;

    /// A tag's type and rule, once it has been checked.
    TagType type = TagType::kText;
    const TagRule* rule = nullptr;

    /// How this use of a tag shows a number, and pads a text.
    NumberFormat format;

    /// For a name, the number tag whose plural it takes, and for an icon, the choice that picks its
    /// image. It is empty if there is none. The rule is that tag's.
    std::string counter;
    const TagRule* counter_rule = nullptr;

    /// Whether the tag is one of the game's own placeholders, which Kiln fills. It has its own
    /// format.
    bool is_placeholder = false;

    /// A style's value, finished as a text is: "shop" in `<link=shop>`. It is empty if there is
    /// none.
    std::string style_value;

    /// These are set only just before a table is packed: what this use has besides its format, and
    /// for a number with signs, what stands for it while its text is ordered.
    layout::UseRecord use;
    std::shared_ptr<const NumberStandIn> stand_in;

    /// Whether it stands in a list's pattern for each item. It has the name of the list's `of`.
    bool is_list_item = false;

    /// Returns the `label` tag whose names it inserts, alone or in a list, or else an empty text.
    std::string_view name_tag() const;

    bool is_tag() const { return kind != Kind::kText; }
    bool is_value() const { return kind == Kind::kTag && type != TagType::kStyle; }

    /// Returns whether it is a ruby's tag with its reading. The tag must have been checked.
    bool starts_ruby() const;

    friend bool operator==(const Segment& a, const Segment& b) {
        return a.kind == b.kind && a.value == b.value && a.case_name == b.case_name &&
               a.style_value == b.style_value;
    }
};

using Markup = std::vector<Segment>;

/// How a text is parsed. The defaults suit Kiln's own texts, and not those of another library.
struct MarkupOptions {
    /// Whether the plain text stays as it is, without entities or normalization.
    bool is_literal = false;

    /// If this is set, it tells by its canonical name whether a tag is only text.
    std::function<bool(const std::string&)> is_text;

    /// The styles that these declare may have a value. Any other tag with one is only text.
    const TagRules* rules = nullptr;
};

/// Splits a text into tags and plain text. A tag is a name that starts with a letter, in `<>` or
/// `＜＞`, with or without spaces around it. Any other bracket is text, so this cannot fail.
Markup parse_markup(std::string_view text, const MarkupOptions& options = {});

/// A tag, and the part of its text that spells it.
struct TypedTag {
    std::string_view typed;
    Segment tag;
};

/// Returns the tags of a text with their places, which `parse_markup` does not tell. The result
/// points into the text.
std::vector<TypedTag> find_typed_tags(std::string_view text, const TagRules& rules);

/// Returns false only for a text without tags. It is much quicker than parsing.
bool may_hold_tags(std::string_view text);

}  // namespace kiln::pipeline
