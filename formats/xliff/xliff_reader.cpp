#include <algorithm>
#include <utility>

#include "formats/bytes/format_error.h"
#include "formats/charset/charset.h"
#include "formats/xliff/indentation.h"
#include "formats/xliff/inline_codes.h"
#include "formats/xliff/unit_reader.h"
#include "formats/xliff/xliff.h"
#include "formats/xml/xml_stream.h"

namespace kiln::formats {
namespace {

constexpr std::size_t kLargestXliff = 1 << 30;
constexpr std::size_t kMostItems = 2'000'000;
constexpr std::size_t kDeepestElement = 64;

/// Returns the line on which a text has Kiln's mark, from the mark on, or an empty text.
std::string mark_in(std::string_view text) {
    text.remove_prefix(std::min(text.find(kXliffMarkStart), text.size()));
    return std::string(text.substr(0, text.find('\n')));
}

/// What a file or a group hands down to the units in it.
struct Inherited {
    bool translate = true;
    bool counts_characters = false;  ///< The unit of `maxwidth` is pixels unless it is stated.
    std::uint32_t max_width = 0;
    std::uint32_t max_bytes = 0;
    std::optional<std::size_t> group;
};

class XliffReader : public XmlHandler {
public:
    Xliff take() { return std::move(document_); }

    void start(const XmlElement& element) override {
        if (open_.size() > kDeepestElement) {
            throw FormatError("this lies over 64 levels deep, the limit; nest it less");
        }
        flush_text(false);
        open_.push_back(enter(element));
    }

    void end(std::string_view /*name*/) override {
        flush_text(true);
        const OpenElement closed = open_.back();
        open_.pop_back();
        unit_reader_.leave(closed);
        if (closed.is_wrapper) {
            return;
        }
        if (closed.within == Within::kFile || closed.within == Within::kGroup) {
            inherited_.pop_back();
            is_own_ = is_own_ && closed.within == Within::kGroup;
        } else if (closed.within == Within::kUnit) {
            finish_unit();
        }
    }

    void text(std::string_view text) override {
        if (std::string* into = open_.back().text) {
            (is_own_ ? pending_ : *into).append(text);
        }
    }

private:
    XliffFile& file() { return document_.files.back(); }

    /// Only in Kiln's own files is it certain what is indentation.
    void flush_text(bool is_last) {
        if (!pending_.empty()) {
            open_.back().text->append(indentation_.strip(pending_, open_.size() - 1, is_last));
            pending_.clear();
        }
    }

    OpenElement enter(const XmlElement& element) {
        const OpenElement& parent = open_.back();
        switch (parent.within) {
            case Within::kDocument: return enter_root(element);
            case Within::kRoot:
                return element.name() == "file" ? enter_file(element) : OpenElement();
            case Within::kFile:
            case Within::kGroup: return enter_in_container(element);
            case Within::kUnit:
            case Within::kSegment: return unit_reader_.enter(element, parent);
            case Within::kText:
            case Within::kPair:
                return element.name() == "cp" ? read_code_point(element)
                                              : unit_reader_.enter(element, parent);
            case Within::kPlain:
                return element.name() == "cp" ? read_code_point(element) : parent.wrapper();
            case Within::kSkipped: break;
        }
        return {};
    }

    OpenElement enter_root(const XmlElement& element) {
        if (element.name() != "xliff") {
            throw FormatError("the file is not XLIFF; export it again");
        }
        of_root_ = {.line = element.line(),
                    .source_language = std::string(value_of(element, "srcLang").substr(0, 100)),
                    .target_language = std::string(value_of(element, "trgLang").substr(0, 100))};
        return {Within::kRoot, &before_file_};
    }

    OpenElement enter_file(const XmlElement& element) {
        count_item();
        XliffFile& added = document_.files.emplace_back(of_root_);
        if (added.source_language.empty()) {
            added.line = element.line();
            added.source_language = value_of(element, "source-language");
            added.target_language = value_of(element, "target-language");
        }
        added.id = value_of(element, "id");
        added.original = value_of(element, "original");
        added.datatype = value_of(element, "datatype");
        added.tool = value_of(element, "tool-id");
        added.mark = mark_in(value_of(element, "build-num"));
        indentation_ = Indentation(std::exchange(before_file_, ""));
        header_notes_.clear();
        check_name_size(added.id.size() + added.original.size());
        restricts_code_points_ = false;
        inherited_.push_back(inherit({}, element));
        return {Within::kFile};
    }

    OpenElement enter_in_container(const XmlElement& element) {
        const std::string_view name = element.name();
        if (name == "trans-unit" || name == "unit") {
            return enter_unit(element);
        }
        if (name == "group") {
            return enter_group(element);
        }
        if (name == "body") {
            file().mark = file().mark.empty() ? mark_in(header_notes_) : file().mark;
            is_own_ = !file().mark.empty();
        }
        if (name == "body" || name == "header") {
            return open_.back().wrapper();
        }
        if (name == "tool") {
            file().tool = value_of(element, "tool-id");
        } else if (name == "profiles") {
            restricts_code_points_ = value_of(element, "generalProfile") == "xliff:codepoints";
        } else if (name == "bin-unit") {
            document_.omissions.push_back(
                {element.line(),
                 "a <bin-unit> holds no text, so it is not read; put its file "
                 "under assets/, and delete it here"});
        } else if (const std::optional<std::size_t> group = inherited_.back().group) {
            return enter_remark(element, open_.back(), file().groups[*group]);
        } else if (name == "note") {
            return {Within::kPlain, &header_notes_.append("\n")};
        }
        return {};
    }

    Inherited inherit(Inherited values, const XmlElement& element) const {
        if (const auto translate = element.attribute("translate")) {
            values.translate = *translate != "no";
        }
        if (const auto size_unit = element.attribute("size-unit")) {
            values.counts_characters = *size_unit == "char";
        }
        if (const auto width = element.attribute("maxwidth")) {
            values.max_width = number_in(*width);
        }
        if (const auto bytes = element.attribute("maxbytes")) {
            values.max_bytes = number_in(*bytes);
        }
        // Version 2 has a module for this, whose value is "most" or "least,most".
        if (const auto size = element.attribute("sizeRestriction");
            size && restricts_code_points_) {
            values.counts_characters = true;
            values.max_width = number_in(size->substr(size->find(',') + 1));
        }
        return values;
    }

    Inherited read_item(const XmlElement& element, XliffItem& item) {
        count_item();
        const Inherited values = inherit(inherited_.back(), element);
        item.line = element.line();
        item.id = value_of(element, "id");
        item.name = element.attribute("resname").value_or(value_of(element, "name"));
        item.type = element.attribute("restype").value_or(value_of(element, "type"));
        item.translate = values.translate;
        item.max_chars = values.counts_characters ? values.max_width : 0;
        item.max_bytes = values.max_bytes;
        item.group = values.group;
        return values;
    }

    OpenElement enter_group(const XmlElement& element) {
        XliffItem& group = file().groups.emplace_back();
        inherited_.push_back(read_item(element, group));
        inherited_.back().group = file().groups.size() - 1;
        check_name_size(group.id.size() + group.name.size());
        return {Within::kGroup};
    }

    OpenElement enter_unit(const XmlElement& element) {
        XliffUnit& unit = file().units.emplace_back();
        read_item(element, unit);
        unit.is_approved = value_of(element, "approved") == "yes";
        unit_reader_.start(unit, is_own_);
        return {Within::kUnit};
    }

    /// A `<cp>` stands for a character that XML cannot hold.
    OpenElement read_code_point(const XmlElement& element) {
        text(code_point_to_utf8(number_in(value_of(element, "hex"), 16)));
        return {};
    }

    void finish_unit() {
        if (!unit_reader_.finish(indentation_.is_used())) {
            document_.omissions.push_back(
                {file().units.back().line,
                 "the file does not say what a pair of inline tags stands for, so the "
                 "text goes without them; export it with the tags' own text"});
        }
    }

    void count_item() {
        if (++item_count_ > kMostItems) {
            throw FormatError("the file has over 2,000,000 units and groups, the limit; split it");
        }
    }

    static void check_name_size(std::size_t size) {
        if (size > kLongestXliffCode) {
            throw FormatError("this name is over 4,096 bytes, the limit; shorten it");
        }
    }

    Xliff document_;
    XliffFile of_root_;  ///< Version 2 states the languages once, for all files.
    bool restricts_code_points_ = false;
    std::size_t item_count_ = 0;
    std::vector<OpenElement> open_{{Within::kDocument}};
    std::vector<Inherited> inherited_;
    UnitReader unit_reader_;

    // These serve a file that Kiln wrote.
    bool is_own_ = false;
    std::string before_file_;
    std::string header_notes_;
    Indentation indentation_;
    std::string pending_;  ///< The text since the last tag.
};

}  // namespace

Xliff read_xliff(Bytes file) {
    if (file.size() > kLargestXliff) {
        throw FormatError("the file is over 1 GB, the limit for XLIFF; split it");
    }
    XliffReader reader;
    stream_xml(file, reader);
    return reader.take();
}

}  // namespace kiln::formats
