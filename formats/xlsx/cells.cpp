// ECMA-376 part 1, 18.3.1. A row or a cell without `r` follows the one before it.
#include "formats/xlsx/cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/bytes/format_error.h"
#include "formats/bytes/numbers_in_text.h"
#include "formats/workbook/column_formats.h"
#include "formats/workbook/number_format.h"
#include "formats/xlsx/rich_text.h"

namespace kiln::formats {
namespace {

CellPlace parse_place(std::string_view name) {
    const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
    const std::optional<std::uint32_t> column = parse_column(name.substr(0, digits));
    if (!column) {
        throw_damaged(fmt::format("a cell is at \"{}\"", name));
    }
    return {parse_index(name.substr(digits)), *column};
}

/// Parses "C2:C3". A single cell is a range too.
CellRange parse_range(std::string_view name) {
    const std::size_t colon = name.find(':');
    return {parse_place(name.substr(0, colon)), parse_place(name.substr(colon + 1))};
}

/// What the file holds of one cell.
struct StoredCell {
    std::string kind;
    std::optional<std::uint32_t> style;
    std::optional<std::string> formula;
    std::optional<std::string> value;
};

class CellHandler : public XmlHandler {
public:
    CellHandler(SharedParts& shared, Worksheet& sheet) : shared_(shared), sheet_(sheet) {}

    void start(const XmlElement& element) override {
        const std::string_view name = element.name();
        gathered_ = nullptr;
        if (in_cell_) {
            if (name == "v" || name == "f") {
                gathered_ = &(name == "v" ? stored_.value : stored_.formula).emplace();
            }
            inline_text_.start(name);
        } else if (name == "c") {
            start_cell(element);
        } else if (name == "row") {
            place_ = {index_in(element, "r").value_or(place_.row + 1), 0};
            row_style_ = is_set(element, "customFormat") ? index_in(element, "s") : std::nullopt;
        } else if (name == "col" && element.attribute("style")) {
            column_formats_.set(index_in(element, "min").value_or(0),
                                index_in(element, "max").value_or(0),
                                format_of(index_in(element, "style").value_or(0)));
        } else if (name == "mergeCell") {
            sheet_.merges.push_back(parse_range(element.attribute("ref").value_or("")));
        }
    }

    void end(std::string_view name) override {
        gathered_ = nullptr;
        inline_text_.end(name);
        if (in_cell_ && name == "c") {
            in_cell_ = false;
            finish_cell();
        }
    }

    void text(std::string_view text) override {
        if (gathered_ != nullptr) {
            *gathered_ += text;
        }
        inline_text_.add(text);
    }

    /// Adds the cells that were held back. A script that calculates nothing stores 0 or an empty
    /// text for each formula. Those are results only in a column where other formulas have one.
    void finish() {
        for (Cell& cell : doubtful_) {
            const bool is_result = calculated_columns_.contains(cell.place.column);
            sheet_.add(is_result ? std::move(cell) : uncalculated(cell.place));
        }
    }

private:
    static std::optional<std::uint32_t> index_in(const XmlElement& element, std::string_view name) {
        const std::optional<std::string_view> text = element.attribute(name);
        return text ? std::optional(parse_index(*text)) : std::nullopt;
    }

    static Cell uncalculated(CellPlace place) {
        return {place, CellType::kUncalculated, std::string(kNoResult)};
    }

    void start_cell(const XmlElement& element) {
        const auto name = element.attribute("r");
        place_ = name ? parse_place(*name) : CellPlace{place_.row, place_.column + 1};
        if (place_.row == 0 || place_.row > kLastCell.row || place_.column > kLastCell.column) {
            throw_damaged("a cell lies outside its worksheet");
        }
        stored_ = {std::string(element.attribute("t").value_or("n")), index_in(element, "s")};
        in_cell_ = true;
    }

    void finish_cell() {
        Cell cell = read_cell();
        shared_.text_size += cell.text.size();
        if (shared_.text_size > kLargestWorkbook) {
            throw_workbook_too_large();
        }
        if (stored_.formula && shared_.may_lack_results && cell.type != CellType::kUncalculated) {
            if (cell.text.empty() || cell.text == "0") {
                doubtful_.push_back(std::move(cell));
                return;
            }
            calculated_columns_.insert(place_.column);
        }
        sheet_.add(std::move(cell));
    }

    Cell read_cell() {
        // Some programs store a number beside an inline string.
        if (std::string text = inline_text_.take(); !text.empty()) {
            return {place_, CellType::kText, std::move(text)};
        }
        if (stored_.kind == "str" && stored_.value) {
            return {place_, CellType::kText, decode_escapes(*stored_.value)};
        }
        if (!stored_.value || stored_.value->empty()) {
            return stored_.formula ? uncalculated(place_) : Cell{place_};
        }
        if (stored_.kind == "s") {
            return {place_, CellType::kText, shared_string(parse_index(*stored_.value))};
        }
        SharedFormat format = stored_.kind == "n" ? cell_format() : nullptr;
        const CellType type = value_type(format);
        return {place_, type, stored_as_text(type, *stored_.value), std::move(format)};
    }

    const std::string& shared_string(std::size_t index) const {
        if (index >= shared_.strings.size()) {
            throw_damaged(fmt::format("{} has a text that is not there", cell_name(place_)));
        }
        return shared_.strings[index];
    }

    SharedFormat format_of(std::uint32_t style) const {
        return style < shared_.formats.size() ? shared_.formats[style] : nullptr;
    }

    SharedFormat cell_format() const {
        if (stored_.style || shared_.is_from_excel) {
            return format_of(stored_.style.value_or(0));
        }
        return row_style_ ? format_of(*row_style_)
                          : column_formats_.of(place_.column, format_of(0));
    }

    CellType value_type(const SharedFormat& format) const {
        if (stored_.kind == "n") {
            return type_of_number(format, stored_.formula);
        }
        static const std::map<std::string, CellType> kTypes{
            {"b", CellType::kBoolean}, {"d", CellType::kDate}, {"e", CellType::kError}};
        return kTypes.contains(stored_.kind) ? kTypes.at(stored_.kind) : CellType::kText;
    }

    SharedParts& shared_;
    Worksheet& sheet_;
    ColumnFormats column_formats_;
    std::optional<std::uint32_t> row_style_;
    CellPlace place_;
    bool in_cell_ = false;
    StoredCell stored_;
    std::string* gathered_ = nullptr;  ///< Where character data goes.
    RichText inline_text_;
    std::vector<Cell> doubtful_;
    std::set<std::uint32_t> calculated_columns_;
};

}  // namespace

std::uint32_t parse_index(std::string_view text) {
    std::uint32_t number = 0;
    if (!read_only_number(text, number)) {
        throw_damaged(fmt::format("\"{}\" stands where a number should", text));
    }
    return number;
}

bool is_set(const XmlElement& element, std::string_view attribute) {
    const std::optional<std::string_view> value = element.attribute(attribute);
    return value == "1" || value == "true";
}

void read_cells(Package& package, const std::string& part, SharedParts& shared, Worksheet& sheet) {
    CellHandler handler(shared, sheet);
    package.stream(part, handler);
    handler.finish();
    if (!std::ranges::is_sorted(sheet.cells, {}, &Cell::place)) {
        std::ranges::sort(sheet.cells, {}, &Cell::place);
    }
    const auto twice = std::ranges::adjacent_find(sheet.cells, {}, &Cell::place);
    if (twice != sheet.cells.end()) {
        throw_damaged(fmt::format("the cell {} is there twice", cell_name(twice->place)));
    }
}

}  // namespace kiln::formats
