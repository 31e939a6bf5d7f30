#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

/// Plain text, or a tag.
struct Segment {
    enum class Kind { kText, kTag, kClosingTag };

    Kind kind = Kind::kText;

    /// Finished text (NFC, with entities decoded), or a tag's canonical name.
    std::string value;

    /// A tag's name as it was typed, for messages.
    std::string typed;

    friend bool operator==(const Segment& a, const Segment& b) {
        return a.kind == b.kind && a.value == b.value;
    }
};

using Markup = std::vector<Segment>;

/// A tag is a name that starts with a letter, in `<>` or `＜＞`, with or without spaces around it.
/// Any other bracket is text, so this cannot fail.
Markup parse_markup(std::string_view text);

}  // namespace kiln::pipeline
