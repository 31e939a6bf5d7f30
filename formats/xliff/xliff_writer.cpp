#include "formats/xliff/xliff_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <optional>
#include <utility>

#include "formats/charset/charset.h"
#include "formats/xliff/inline_codes.h"
#include "formats/xliff/own_codes.h"
#include "formats/xml/xml_text.h"

namespace kiln::formats {
namespace {

std::string xml_of(std::string_view text) {
    std::string xml;
    for (const char letter : with_visible_controls(text)) {
        switch (letter) {
            case '&': xml += "&amp;"; break;
            case '<': xml += "&lt;"; break;
            case '>': xml += "&gt;"; break;
            case '"': xml += "&quot;"; break;
            case '\r': xml += "&#13;"; break;
            default: xml += letter;
        }
    }
    return xml;
}

/// Many tools turn a CR into LF. A line break before a blank would look like indentation.
std::optional<XmlCharacter> leading_fragile_character(std::string_view text) {
    if (text.starts_with('\r') || text.starts_with("\n ") || text.starts_with("\n\t")) {
        return XmlCharacter{static_cast<char32_t>(text[0]), 1};
    }
    return leading_forbidden_character(text);
}

/// A tag's text must also survive as an attribute, where a parser turns blanks into spaces.
bool can_be_a_code(std::string_view text) {
    return text.size() <= kLongestXliffCode && with_visible_controls(text) == text &&
           text.find_first_of("\t\n\r") == std::string_view::npos;
}

/// Returns whether a program that indents may take the text for mere spacing.
bool is_only_spacing(std::string_view text) {
    constexpr auto kBlanks =
        std::to_array<std::string_view>({" ", "\t", "\n", "\u00a0", "\u2028", "\u202f", "\u3000"});
    while (!text.empty()) {
        const auto blank = std::ranges::find_if(
            kBlanks, [&](std::string_view it) { return text.starts_with(it); });
        if (blank == kBlanks.end()) {
            return false;
        }
        text.remove_prefix(blank->size());
    }
    return true;
}

/// The text of a lone tag, or those of a pair.
using CodePair = std::pair<std::string, std::string>;

/// Writes a source and then its target. A tag of the target gets the id of its twin in the source.
class InlineWriter {
public:
    /// Returns the content of a `<source>` or a `<target>`.
    std::string write(std::string_view element, const TaggedText& whole) {
        element_ = element;
        last_code_.clear();
        unused_ = std::exchange(used_, {});
        const std::string_view text = whole.text;
        const std::vector<CodePair> pairs = pairs_of(whole);
        std::vector<std::size_t> open;
        std::size_t done = 0;
        for (std::size_t index = 0; index < pairs.size(); ++index) {
            const XliffTag& tag = whole.tags[index];
            if (!can_be_a_code(pairs[index].first) || !can_be_a_code(pairs[index].second)) {
                continue;
            }
            add_text(text.substr(done, tag.start - done));
            done = tag.start + tag.size;
            if (tag.side == CodeSide::kClosing) {
                add_code("ept", open.back(), pairs[index].second);
                open.pop_back();
            } else if (tag.side == CodeSide::kOpening) {
                add_code("bpt", open.emplace_back(id_for(pairs[index])), pairs[index].first);
            } else {
                add_code("ph", id_for(pairs[index]), pairs[index].first);
            }
        }
        add_text(text.substr(done));
        note_gap("");
        return std::exchange(xml_, "");
    }

    /// Adds what each id stands for, in case a tool keeps nothing else of a tag, and the blanks
    /// between tags.
    void list_codes(XliffProperties& properties) const {
        properties.insert(gaps_.begin(), gaps_.end());
        for (std::size_t index = 0; index < codes_.size(); ++index) {
            const std::string id = std::to_string(index + 1);
            properties[property_of_code(id, CodeSide::kOpening)] = codes_[index].first;
            properties[property_of_code(id, CodeSide::kClosing)] = codes_[index].second;
        }
    }

private:
    static std::vector<CodePair> pairs_of(const TaggedText& whole) {
        std::vector<CodePair> pairs;
        std::vector<std::size_t> open;
        for (const XliffTag& tag : whole.tags) {
            std::string text = whole.text.substr(tag.start, tag.size);
            if (tag.side == CodeSide::kClosing) {
                pairs[open.back()].second = std::move(text);
                pairs.push_back(pairs[open.back()]);
                open.pop_back();
                continue;
            }
            if (tag.side == CodeSide::kOpening) {
                open.push_back(pairs.size());
            }
            pairs.emplace_back(std::move(text), "");
        }
        return pairs;
    }

    std::size_t id_for(const CodePair& code) {
        std::deque<std::size_t>& twins = unused_[code];
        if (twins.empty()) {
            codes_.push_back(code);
            twins.push_back(codes_.size());
        }
        const std::size_t id = used_[code].emplace_back(twins.front());
        twins.pop_front();
        return id;
    }

    void note_gap(std::string next_code) {
        const bool touches_code = !last_code_.empty() || !next_code.empty();
        if (touches_code && !last_run_.empty() && last_run_.size() <= kLongestGap &&
            is_only_spacing(last_run_)) {
            gaps_[property_of_gap(element_, last_code_, next_code)] =
                fmt::format("[{}]", last_run_);
        }
        last_code_ = std::move(next_code);
    }

    void add_run(std::string_view text) {
        xml_ += xml_of(text);
        last_run_ = text;
    }

    void add_code(std::string_view element, std::size_t id, std::string_view text) {
        note_gap(property_of_code(std::to_string(id),
                                  element == "ept" ? CodeSide::kClosing : CodeSide::kOpening));
        xml_ +=
            fmt::format(R"(<{0} id="{1}" equiv-text="{2}">{2}</{0}>)", element, id, xml_of(text));
    }

    void add_text(std::string_view text) {
        for (std::size_t at = 0; at < text.size();) {
            const std::optional<XmlCharacter> fragile = leading_fragile_character(text.substr(at));
            if (!fragile) {
                ++at;
                continue;
            }
            const std::string name = name_of_character(fragile->code);
            add_run(text.substr(0, at));
            add_code("ph", id_for({name, ""}), name);
            text.remove_prefix(std::exchange(at, 0) + fragile->size);
        }
        add_run(text);
    }

    std::string xml_;
    std::string_view element_;
    std::string last_code_;
    std::string_view last_run_;
    XliffProperties gaps_;
    std::vector<CodePair> codes_;  ///< The first has the id 1.
    std::map<CodePair, std::deque<std::size_t>> used_;
    std::map<CodePair, std::deque<std::size_t>> unused_;
};

std::string_view name_of_state(XliffState state) {
    switch (state) {
        case XliffState::kFinished: return "translated";
        case XliffState::kNeedsReview: return "needs-review-translation";
        case XliffState::kUnfinished: break;
    }
    return "needs-translation";
}

std::string unit_attributes(const OutgoingUnit& unit) {
    std::string xml =
        fmt::format(R"(id="{0}" resname="{0}" xml:space="preserve")", xml_of(unit.name));
    xml += unit.type.empty() ? "" : fmt::format(R"( restype="{}")", unit.type);
    xml += unit.translate ? "" : R"( translate="no")";
    xml += unit.max_chars == 0 ? ""
                               : fmt::format(R"( maxwidth="{}" size-unit="char")", unit.max_chars);
    xml += unit.max_bytes == 0 ? "" : fmt::format(R"( maxbytes="{}")", unit.max_bytes);
    return xml;
}

std::string write_note(const XliffNote& note) {
    return fmt::format("<note from=\"{}\">{}</note>\n", xml_of(note.from), xml_of(note.text));
}

std::string write_alternative(const XliffAlternative& it) {
    InlineWriter inlines;
    const std::string source = inlines.write("source", it.source);
    return fmt::format(
        "<alt-trans alttranstype=\"{}\"{} xml:space=\"preserve\">"
        "<source>{}</source><target>{}</target></alt-trans>\n",
        it.type,
        it.match_percent == 0 ? "" : fmt::format(R"( match-quality="{}%")", it.match_percent),
        source, inlines.write("target", it.target));
}

std::string write_properties(const XliffProperties& properties) {
    std::string xml;
    for (const auto& [name, value] : properties) {
        if (!value.empty()) {
            xml += fmt::format(R"(<context context-type="{}{}">{}</context>)", kPropertyStart, name,
                               xml_of(value));
        }
    }
    return xml.empty() ? ""
                       : fmt::format("<context-group purpose=\"x-kiln\">{}</context-group>\n", xml);
}

}  // namespace

// Nothing is indented, so the reader knows that any indentation is another program's.
XliffWriter::XliffWriter(const XliffHeading& heading)
    : xml_(fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="strings" datatype="plaintext" source-language="{}" target-language="{}" build-num="{}">
<header>
)",
                       xml_of(heading.source_language), xml_of(heading.target_language),
                       xml_of(heading.mark))) {
    xml_ += write_note({"Kiln", heading.mark});
    for (const std::string& note : heading.notes) {
        xml_ += write_note({"Kiln", note});
    }
    xml_ += "</header>\n<body>\n";
}

void XliffWriter::add(const OutgoingUnit& unit) {
    InlineWriter inlines;
    xml_ += fmt::format("<trans-unit {}>\n<source>{}</source>\n", unit_attributes(unit),
                        inlines.write("source", unit.source));
    xml_ += fmt::format("<target state=\"{}\">{}</target>\n", name_of_state(unit.state),
                        inlines.write("target", unit.target));
    for (const XliffNote& note : unit.notes) {
        xml_ += note.text.empty() ? "" : write_note(note);
    }
    for (const XliffAlternative& alternative : unit.alternatives) {
        xml_ += write_alternative(alternative);
    }
    XliffProperties properties = unit.properties;
    inlines.list_codes(properties);
    const bool has_codes = properties.size() > unit.properties.size();
    properties[kHadTarget] = has_codes && !unit.target.text.empty() ? "yes" : "";
    xml_ += write_properties(properties) + "</trans-unit>\n";
}

std::string XliffWriter::finish() { return std::move(xml_) + "</body>\n</file>\n</xliff>\n"; }

std::string with_visible_controls(std::string_view text) {
    constexpr char32_t kFirstSymbol = 0x2400;
    std::string visible;
    while (!text.empty()) {
        if (const std::optional<XmlCharacter> forbidden = leading_forbidden_character(text)) {
            visible +=
                code_point_to_utf8(forbidden->code < ' ' ? kFirstSymbol + forbidden->code : 0xfffd);
            text.remove_prefix(forbidden->size);
        } else {
            visible += text.front();
            text.remove_prefix(1);
        }
    }
    return visible;
}

}  // namespace kiln::formats
