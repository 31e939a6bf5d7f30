// ECMA-376 part 1, 18.3.1. A row or a cell without `r` follows the one before it.
#include "formats/xlsx/cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "formats/bytes/format_error.h"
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

class CellHandler : public XmlHandler {
public:
    CellHandler(SharedParts& shared, Worksheet& sheet) : shared_(shared), sheet_(sheet) {}

    void start(const XmlElement& element) override {
        const std::string_view name = element.name();
        in_value_ = in_cell_ && name == "v";
        if (in_cell_) {
            has_formula_ = has_formula_ || name == "f";
            inline_text_.start(name);
        } else if (name == "row") {
            const auto number = element.attribute("r");
            place_ = {number ? parse_index(*number) : place_.row + 1, 0};
        } else if (name == "c") {
            start_cell(element);
        }
    }

    void end(std::string_view name) override {
        in_value_ = false;
        inline_text_.end(name);
        if (in_cell_ && name == "c") {
            in_cell_ = false;
            finish_cell();
        }
    }

    void text(std::string_view text) override {
        value_ += in_value_ ? text : "";
        inline_text_.add(text);
    }

private:
    void start_cell(const XmlElement& element) {
        const auto name = element.attribute("r");
        place_ = name ? parse_place(*name) : CellPlace{place_.row, place_.column + 1};
        if (place_.row == 0 || place_.row > kLastCell.row || place_.column > kLastCell.column) {
            throw_damaged("a cell lies outside its worksheet");
        }
        kind_ = element.attribute("t").value_or("n");
        style_ = parse_index(element.attribute("s").value_or("0"));
        value_.clear();
        has_formula_ = false;
        in_cell_ = true;
    }

    void finish_cell() {
        std::string text = inline_text_.take();
        CellType type = CellType::kText;
        if (!text.empty()) {
            value_.clear();  // Some programs store a number beside an inline string.
        } else if (kind_ == "s" && !value_.empty()) {
            text = shared_string(parse_index(value_));
        } else if (kind_ == "str") {
            text = decode_escapes(value_);
        } else if (has_formula_ && value_.empty()) {
            type = CellType::kError;
            text = "#N/A";  // Whatever wrote the file did not work the formula out.
        } else if (!value_.empty()) {
            type = value_type();
            text = as_shown(type, value_);
        }
        shared_.text_size += text.size();
        if (shared_.text_size > kLargestWorkbook) {
            throw_workbook_too_large();
        }
        sheet_.add(place_, std::move(text), type);
    }

    const std::string& shared_string(std::size_t index) const {
        if (index >= shared_.strings.size()) {
            throw_damaged(fmt::format("{} has a text that is not there", cell_name(place_)));
        }
        return shared_.strings[index];
    }

    CellType value_type() const {
        if (kind_ == "n" && !has_formula_) {
            return style_ < shared_.number_types.size() ? shared_.number_types[style_]
                                                        : CellType::kNumber;
        }
        static const std::map<std::string, CellType> kTypes{{"b", CellType::kBoolean},
                                                            {"d", CellType::kDate},
                                                            {"e", CellType::kError},
                                                            {"n", CellType::kFormula}};
        return kTypes.contains(kind_) ? kTypes.at(kind_) : CellType::kText;
    }

    SharedParts& shared_;
    Worksheet& sheet_;
    CellPlace place_;
    std::string kind_;
    std::size_t style_ = 0;
    std::string value_;
    RichText inline_text_;
    bool in_cell_ = false;
    bool in_value_ = false;
    bool has_formula_ = false;
};

}  // namespace

std::uint32_t parse_index(std::string_view text) {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) {
        throw_damaged(fmt::format("\"{}\" stands where a number should", text));
    }
    return number;
}

void read_cells(Package& package, const std::string& part, SharedParts& shared, Worksheet& sheet) {
    CellHandler handler(shared, sheet);
    package.stream(part, handler);
    if (!std::ranges::is_sorted(sheet.cells, {}, &Cell::place)) {
        std::ranges::sort(sheet.cells, {}, &Cell::place);
    }
    const auto twice = std::ranges::adjacent_find(sheet.cells, {}, &Cell::place);
    if (twice != sheet.cells.end()) {
        throw_damaged(fmt::format("the cell {} is there twice", cell_name(twice->place)));
    }
}

}  // namespace kiln::formats
