#pragma once

#include <vector>

#include "formats/xliff/inline_codes.h"
#include "formats/xliff/open_element.h"
#include "formats/xliff/segments.h"

namespace kiln::formats {

/// Reads the elements within a `<trans-unit>` or a `<unit>`. One object serves all units in turn.
/// Its functions throw `FormatError` past the limits of `read_xliff`.
class UnitReader {
public:
    /// Starts on a unit, which must stay in place until `finish`. `is_own` says that Kiln wrote its
    /// file.
    void start(XliffUnit& unit, bool is_own);

    /// Opens a child of `parent`, which is the unit or lies within it.
    OpenElement enter(const XmlElement& element, const OpenElement& parent);

    /// Closes an element that `enter` opened.
    void leave(const OpenElement& closed);

    /// Gives the unit its source and its target. Returns false if a pair of inline tags is left out
    /// because nothing tells what it stands for.
    bool finish(bool is_indented);

private:
    OpenElement enter_in_unit(const XmlElement& element, const OpenElement& parent);
    OpenElement enter_own_remark(const XmlElement& element, const OpenElement& parent);
    OpenElement enter_in_segment(const XmlElement& element);
    OpenElement enter_inline(const XmlElement& element, const OpenElement& parent);
    void add_code(InlineCode code);
    void lower_state(XliffState state);
    std::size_t length_of_text() const { return text_->text.size() + text_->codes.size(); }

    XliffUnit* unit_ = nullptr;
    bool is_own_ = false;
    std::vector<Segment> segments_;
    OriginalData data_;
    CodedText* text_ = nullptr;         ///< The source or the target that is being read.
    std::vector<InlineCode> closings_;  ///< For each open `<g>` or `<pc>`.
    std::size_t code_count_ = 0;
};

}  // namespace kiln::formats
