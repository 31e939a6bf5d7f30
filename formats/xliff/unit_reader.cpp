#include "formats/xliff/unit_reader.h"

#include <algorithm>
#include <utility>

#include "formats/bytes/format_error.h"
#include "formats/xliff/own_codes.h"

namespace kiln::formats {
namespace {

constexpr std::size_t kMostCodes = 1000;

XliffState state_named(std::string_view name) {
    if (name == "new" || name == "needs-translation" || name == "initial") {
        return XliffState::kUnfinished;
    }
    const bool needs_review = name.find("needs-") != std::string_view::npos;
    return needs_review ? XliffState::kNeedsReview : XliffState::kFinished;
}

std::optional<CodeSide> side_of(const XmlElement& element) {
    const std::string_view name = element.name();
    if (name == "bpt" || name == "bx" || name == "sc") {
        return CodeSide::kOpening;
    }
    if (name == "ept" || name == "ex" || name == "ec") {
        return CodeSide::kClosing;
    }
    if (name == "it") {
        return value_of(element, "pos") == "close" ? CodeSide::kClosing : CodeSide::kOpening;
    }
    return name == "x" || name == "ph" ? std::optional(CodeSide::kAlone) : std::nullopt;
}

}  // namespace

void UnitReader::start(XliffUnit& unit, bool is_own) {
    unit_ = &unit;
    is_own_ = is_own;
    segments_.clear();
    data_.clear();
    code_count_ = 0;
}

OpenElement UnitReader::enter(const XmlElement& element, const OpenElement& parent) {
    switch (parent.within) {
        case Within::kUnit: return enter_in_unit(element, parent);
        case Within::kSegment: return enter_in_segment(element);
        default: return enter_inline(element, parent);
    }
}

void UnitReader::leave(const OpenElement& closed) {
    if (closed.segment_start && *closed.segment_start == length_of_text()) {
        unit_->has_empty_segment = true;
    }
    if (closed.within == Within::kPair && !closed.is_wrapper) {
        add_code(std::move(closings_.back()));
        closings_.pop_back();
    }
}

bool UnitReader::finish(bool is_indented) {
    auto [source, target, has_gap] = join_segments(segments_);
    if (has_gap) {
        lower_state(XliffState::kUnfinished);
    }
    if (is_own_ && is_indented) {
        restore_gaps(source, target, unit_->properties);
    }
    if (is_own_) {
        refill_own_codes(source, target, unit_->properties);
    }
    return restore_codes(std::move(source), std::move(target), data_, *unit_);
}

/// Whatever else a unit holds, such as `alt-trans`, `seg-source` or `matches`, is skipped.
OpenElement UnitReader::enter_in_unit(const XmlElement& element, const OpenElement& parent) {
    const std::string_view name = element.name();
    if (name == "source" || name == "target") {
        segments_.resize(std::max<std::size_t>(segments_.size(), 1));
        return enter_in_segment(element);
    }
    if (name == "segment" || name == "ignorable") {
        segments_.push_back({.order = static_cast<std::uint32_t>(segments_.size() + 1),
                             .is_ignorable = name == "ignorable"});
        const XliffState detail = state_named(value_of(element, "subState"));
        const bool needs_review = detail == XliffState::kNeedsReview;
        lower_state(needs_review ? detail : state_named(value_of(element, "state")));
        return {Within::kSegment};
    }
    if (name == "originalData") {
        return parent.wrapper();
    }
    if (name == "data") {
        return {Within::kPlain, &data_[std::string(value_of(element, "id"))]};
    }
    return is_own_ ? enter_own_remark(element, parent) : enter_remark(element, parent, *unit_);
}

OpenElement UnitReader::enter_own_remark(const XmlElement& element, const OpenElement& parent) {
    if (element.name() == "note") {
        return {Within::kPlain,
                &unit_->own_notes.emplace_back(std::string(value_of(element, "from"))).text};
    }
    if (const std::string_view type = value_of(element, "context-type");
        type.starts_with(kPropertyStart)) {
        std::string& value = unit_->properties[std::string(type.substr(kPropertyStart.size()))];
        value.clear();
        return {Within::kPlain, &value};
    }
    return enter_remark(element, parent, *unit_);
}

OpenElement UnitReader::enter_in_segment(const XmlElement& element) {
    Segment& segment = segments_.back();
    if (element.name() == "source") {
        text_ = &segment.source;
    } else if (element.name() == "target" && !segment.target) {
        text_ = &segment.target.emplace();
        unit_->line = segments_.size() == 1 ? element.line() : unit_->line;
        lower_state(state_named(value_of(element, "state")));
        unit_->has_state = element.attribute("state").has_value();
        if (const auto order = element.attribute("order")) {
            segment.order = number_in(*order);
        }
    } else {
        return {};
    }
    return {Within::kText, &text_->text};
}

OpenElement UnitReader::enter_inline(const XmlElement& element, const OpenElement& parent) {
    const std::string_view name = element.name();
    if (name == "g" || name == "pc") {
        add_code(read_inline_code(element, CodeSide::kOpening));
        closings_.push_back(read_inline_code(element, CodeSide::kClosing));
        return {Within::kPair, &text_->text};
    }
    if (const std::optional<CodeSide> side = side_of(element)) {
        add_code(read_inline_code(element, *side));
        return {Within::kPlain, &text_->codes.back().content};
    }
    OpenElement mark = parent.wrapper();
    if (value_of(element, "mtype") == "seg" && text_ != &segments_.back().source) {
        mark.segment_start = length_of_text();
    }
    // Trados keeps the words that a reviewer deleted, under this mark.
    return value_of(element, "mtype") == "x-sdl-deleted" ? OpenElement() : mark;
}

void UnitReader::add_code(InlineCode code) {
    if (++code_count_ > kMostCodes && !is_own_) {
        throw FormatError("this unit has over 1,000 inline tags, the limit; split it");
    }
    code.at = text_->text.size();
    text_->codes.push_back(std::move(code));
}

void UnitReader::lower_state(XliffState state) { unit_->state = std::max(unit_->state, state); }

}  // namespace kiln::formats
