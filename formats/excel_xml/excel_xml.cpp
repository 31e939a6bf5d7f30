// Microsoft's XML Spreadsheet Reference. Empty rows and cells are left out of the file, and the
// next one gives its place in `Index`.
#include "formats/excel_xml/excel_xml.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "formats/bytes/format_error.h"
#include "formats/workbook/number_format.h"
#include "formats/xml/xml_stream.h"

namespace kiln::formats {
namespace {

/// The way down to a cell's text. The `Data` of a comment, and furigana, lie off it.
constexpr std::array<std::string_view, 6> kPath{"Workbook", "Worksheet", "Table",
                                                "Row",      "Cell",      "Data"};
enum Level : std::size_t { kWorkbook, kWorksheet, kTable, kRow, kCell, kData };

std::uint32_t read_count(const XmlElement& element, std::string_view name, std::uint32_t absent) {
    const std::optional<std::string_view> text = element.attribute(name);
    if (!text) {
        return absent;
    }
    std::uint32_t count = 0;
    const auto [end, error] = std::from_chars(text->data(), text->data() + text->size(), count);
    if (error != std::errc() || count > kLastCell.row) {
        throw_damaged(fmt::format("{} is \"{}\"", name, *text));
    }
    return count;
}

/// Steps through rows, or through the cells of one row.
class Cursor {
public:
    /// `span_name` is the attribute that says how many further places the element covers.
    void advance(const XmlElement& element, std::string_view span_name, std::uint32_t last) {
        place_ = read_count(element, "Index", next_);
        if (place_ < next_ || place_ > last) {
            throw_damaged(fmt::format("a {} has the index {}", element.name(), place_));
        }
        next_ = place_ + 1 + read_count(element, span_name, 0);
    }

    std::uint32_t place() const { return place_; }

private:
    std::uint32_t place_ = 0;
    std::uint32_t next_ = 1;
};

class WorkbookHandler : public XmlHandler {
public:
    Workbook take() { return std::move(workbook_); }

    void start(const XmlElement& element) override {
        if (depth_ == level_ && level_ < kPath.size() && element.name() == kPath[level_]) {
            enter(element);
            ++level_;
        } else if (depth_ == 0) {
            throw FormatError(
                "this XML file is not a workbook; save it from Excel as \"XML Spreadsheet 2003\"");
        } else if (level_ == kWorksheet) {
            read_style(element);
        }
        ++depth_;
    }

    void end(std::string_view /*name*/) override {
        if (depth_ == level_) {
            --level_;
            if (level_ == kData) {
                finish_cell();
            }
        }
        --depth_;
    }

    /// Rich text is nested HTML, so all text below `Data` counts.
    void text(std::string_view text) override {
        if (level_ > kData) {
            cell_.text += text;
        }
    }

private:
    void enter(const XmlElement& element) {
        if (level_ == kWorksheet) {
            workbook_.sheets.push_back({std::string(element.attribute("Name").value_or("")), {}});
            rows_ = {};
        } else if (level_ == kRow) {
            rows_.advance(element, "Span", kLastCell.row);
            columns_ = {};
        } else if (level_ == kCell) {
            columns_.advance(element, "MergeAcross", kLastCell.column);
            style_ = element.attribute("StyleID").value_or("");
            has_formula_ = element.attribute("Formula").has_value();
        } else if (level_ == kData) {
            const CellType type = cell_type(element.attribute("Type").value_or(""));
            cell_ = {{rows_.place(), columns_.place()}, type, ""};
        }
    }

    void read_style(const XmlElement& element) {
        if (element.name() == "Style") {
            style_ = element.attribute("ID").value_or("");
            number_types_[style_] = number_type(element.attribute("Parent").value_or(""));
        } else if (const auto format = element.attribute("Format");
                   format && element.name() == "NumberFormat") {
            number_types_[style_] = type_of_number_format(*format);
        }
    }

    CellType number_type(std::string_view style) const {
        const auto found = number_types_.find(style);
        return found == number_types_.end() ? CellType::kNumber : found->second;
    }

    CellType cell_type(std::string_view name) const {
        if (name == "Number") {
            return has_formula_ ? CellType::kFormula : number_type(style_);
        }
        if (name == "DateTime") {
            return CellType::kDate;
        }
        if (name == "Boolean") {
            return CellType::kBoolean;
        }
        return name == "Error" ? CellType::kError : CellType::kText;
    }

    void finish_cell() {
        Worksheet& sheet = workbook_.sheets.back();
        if (!cell_.text.empty() && !sheet.cells.empty() &&
            sheet.cells.back().place == cell_.place) {
            throw_damaged(fmt::format("the cell {} has two values", cell_name(cell_.place)));
        }
        sheet.add(cell_.place, as_shown(cell_.type, std::move(cell_.text)), cell_.type);
    }

    Workbook workbook_;
    std::map<std::string, CellType, std::less<>> number_types_;
    std::size_t depth_ = 0;
    std::size_t level_ = 0;  ///< How many of the open elements follow `kPath`.
    Cursor rows_;
    Cursor columns_;
    std::string style_;
    bool has_formula_ = false;
    Cell cell_;
};

}  // namespace

Workbook read_excel_xml(Bytes file) {
    WorkbookHandler handler;
    stream_xml(file, handler);
    return handler.take();
}

}  // namespace kiln::formats
