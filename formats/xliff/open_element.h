// What the readers of a document and of its units share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "formats/bytes/numbers_in_text.h"
#include "formats/xliff/xliff.h"
#include "formats/xml/xml_stream.h"

namespace kiln::formats {

/// What an open element is, which decides how its children are read.
enum class Within {
    kDocument,
    kRoot,
    kFile,
    kGroup,
    kUnit,
    kSegment,
    kText,
    kPair,   ///< A `<g>` or a `<pc>`.
    kPlain,  ///< An element whose text counts, and whose children are only more text.
    kSkipped,
};

struct OpenElement {
    Within within = Within::kSkipped;
    std::string* text = nullptr;  ///< Where its character data goes.
    bool is_wrapper = false;      ///< It only holds children of the element around it.

    /// For a `<mrk>` around a segment of a target: how much the target held before it.
    std::optional<std::size_t> segment_start;

    /// Returns a child that only holds more children of this element.
    OpenElement wrapper() const { return {within, text, true}; }
};

/// Returns an attribute, which is empty if the element lacks it.
inline std::string_view value_of(const XmlElement& element, std::string_view attribute) {
    return element.attribute(attribute).value_or("");
}

/// Returns the number that a text holds, or 0 if it holds anything else.
inline std::uint32_t number_in(std::string_view text, int base = 10) {
    std::uint32_t number = 0;
    return read_only_number(text, number, base) ? number : 0;
}

/// Opens a note or a gettext context of a unit or a group. Any other element is skipped.
inline OpenElement enter_remark(const XmlElement& element, const OpenElement& parent,
                                XliffItem& item) {
    const std::string_view name = element.name();
    if (name == "notes" || name == "context-group") {
        return parent.wrapper();
    }
    if (name == "note") {
        item.notes += item.notes.empty() ? "" : "\n";
        return {Within::kPlain, &item.notes};
    }
    const std::string_view type = name == "context" ? value_of(element, "context-type") : "";
    if (type == "x-gettext-msgctxt" || type == "x-po-msgctxt") {
        return {Within::kPlain, &item.context};
    }
    return {};
}

}  // namespace kiln::formats
