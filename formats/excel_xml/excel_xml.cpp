// Microsoft's XML Spreadsheet Reference. Empty rows and cells are left out of the file, and the
// next one gives its place in `Index`.
#include "formats/excel_xml/excel_xml.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "formats/bytes/buffer.h"
#include "formats/bytes/format_error.h"
#include "formats/bytes/numbers_in_text.h"
#include "formats/excel_xml/control_characters.h"
#include "formats/workbook/column_formats.h"
#include "formats/workbook/number_format.h"
#include "formats/xml/xml_stream.h"

namespace kiln::formats {
namespace {

/// The elements from the root down to a cell's text. The `Data` of a comment and furigana have
/// other paths.
constexpr std::array<std::string_view, 6> kPath{"Workbook", "Worksheet", "Table",
                                                "Row",      "Cell",      "Data"};
enum Level : std::size_t { kWorkbook, kWorksheet, kTable, kRow, kCell, kData };

std::uint32_t read_count(const XmlElement& element, std::string_view name, std::uint32_t absent) {
    const std::optional<std::string_view> text = element.attribute(name);
    if (!text) {
        return absent;
    }
    std::uint32_t count = 0;
    if (!read_leading_number(*text, count) || count > kLastCell.row) {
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
    std::uint32_t last_covered() const { return next_ - 1; }

private:
    std::uint32_t place_ = 0;
    std::uint32_t next_ = 1;
};

/// The number formats of the workbook's styles.
class Styles {
public:
    void read(const XmlElement& element) {
        if (element.name() == "Style") {
            current_ = &by_id_[std::string(element.attribute("ID").value_or(""))];
            *current_ = {std::string(element.attribute("Parent").value_or(kDefault))};
        } else if (element.name() == "NumberFormat" && current_ != nullptr) {
            current_->format = make_number_format(element.attribute("Format").value_or(""));
        }
    }

    SharedFormat format_of(std::string_view id) const {
        constexpr int kMostParents = 16;
        auto style = by_id_.find(id);
        for (int count = 0; style != by_id_.end() && count <= kMostParents; ++count) {
            if (const std::optional<SharedFormat>& format = style->second.format) {
                return *format;
            }
            if (style->first == kDefault) {
                break;
            }
            style = by_id_.find(style->second.parent);
        }
        return nullptr;
    }

    static constexpr std::string_view kDefault = "Default";

private:
    struct Style {
        std::string parent;
        std::optional<SharedFormat> format;
    };

    std::map<std::string, Style, std::less<>> by_id_;
    Style* current_ = nullptr;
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
            styles_.read(element);
        } else if (level_ == kRow && element.name() == "Column") {
            read_column(element);
        }
        ++depth_;
    }

    void end(std::string_view /*name*/) override {
        if (depth_ == level_) {
            --level_;
            if (level_ == kData) {
                finish_data();
            } else if (level_ == kCell && formula_ && !has_result_) {
                add({place(), CellType::kUncalculated, std::string(kNoResult)});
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
    CellPlace place() const { return {rows_.place(), columns_.place()}; }

    void enter(const XmlElement& element) {
        if (level_ == kWorksheet) {
            workbook_.sheets.push_back({std::string(element.attribute("Name").value_or("")), {}});
            rows_ = {};
        } else if (level_ == kTable) {
            table_format_ =
                styles_.format_of(element.attribute("StyleID").value_or(Styles::kDefault));
            column_formats_ = {};
            last_column_ = 0;
        } else if (level_ == kRow) {
            rows_.advance(element, "Span", kLastCell.row);
            row_style_ = element.attribute("StyleID");
            columns_ = {};
        } else if (level_ == kCell) {
            enter_cell(element);
        } else if (level_ == kData) {
            enter_data(element.attribute("Type").value_or(""));
        }
    }

    void read_column(const XmlElement& element) {
        const std::uint32_t first = read_count(element, "Index", last_column_ + 1);
        last_column_ = first + read_count(element, "Span", 0);
        if (const std::optional<std::string_view> style = element.attribute("StyleID")) {
            column_formats_.set(first, last_column_, styles_.format_of(*style));
        }
    }

    void enter_cell(const XmlElement& element) {
        columns_.advance(element, "MergeAcross", kLastCell.column);
        const CellPlace last{rows_.place() + read_count(element, "MergeDown", 0),
                             columns_.last_covered()};
        if (last != place()) {
            workbook_.sheets.back().merges.push_back({place(), last});
        }
        style_ = element.attribute("StyleID");
        formula_ = element.attribute("Formula");
        if (formula_ && formula_->starts_with('=')) {
            formula_->erase(0, 1);
        }
        has_result_ = false;
    }

    void enter_data(std::string_view type) {
        cell_ = {place()};
        if (type == "Number") {
            const std::optional<std::string>& style = style_ ? style_ : row_style_;
            cell_.format = style ? styles_.format_of(*style)
                                 : column_formats_.of(place().column, table_format_);
            cell_.type = type_of_number(cell_.format, formula_);
        } else if (type == "DateTime") {
            cell_.type = CellType::kDate;
        } else if (type == "Boolean") {
            cell_.type = CellType::kBoolean;
        } else if (type == "Error") {
            cell_.type = CellType::kError;
        }
    }

    void finish_data() {
        has_result_ = has_result_ || cell_.type == CellType::kText || !cell_.text.empty();
        cell_.text = stored_as_text(cell_.type, std::move(cell_.text));
        add(std::move(cell_));
    }

    void add(Cell cell) {
        Worksheet& sheet = workbook_.sheets.back();
        if (!cell.text.empty() && !sheet.cells.empty() && sheet.cells.back().place == cell.place) {
            throw_damaged(fmt::format("the cell {} has two values", cell_name(cell.place)));
        }
        sheet.add(std::move(cell));
    }

    Workbook workbook_;
    Styles styles_;
    std::size_t depth_ = 0;
    std::size_t level_ = 0;  ///< How many of the open elements follow `kPath`.
    Cursor rows_;
    Cursor columns_;

    /// A cell without a style takes its row's, or else its column's, or else its table's.
    std::optional<std::string> row_style_;
    ColumnFormats column_formats_;
    std::uint32_t last_column_ = 0;
    SharedFormat table_format_;

    std::optional<std::string> style_;
    std::optional<std::string> formula_;
    bool has_result_ = false;
    Cell cell_;
};

Workbook parse_workbook(Bytes file) {
    WorkbookHandler handler;
    stream_xml(file, handler);
    return handler.take();
}

Workbook parse_masked_workbook(const std::string& document) {
    Workbook workbook = parse_workbook(bytes_of(document));
    for (Worksheet& sheet : workbook.sheets) {
        for (Cell& cell : sheet.cells) {
            unmask_control_characters(cell.text);
        }
    }
    return workbook;
}

}  // namespace

Workbook read_excel_xml(Bytes file) {
    try {
        return parse_workbook(file);
    } catch (const FormatError&) {
        if (const std::optional<std::string> masked = mask_control_characters(file)) {
            return parse_masked_workbook(*masked);
        }
        throw;
    }
}

}  // namespace kiln::formats
