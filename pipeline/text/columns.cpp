#include "pipeline/text/columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "pipeline/core/asset_name.h"
#include "pipeline/core/language_tag.h"
#include "pipeline/core/unicode.h"

namespace kiln::pipeline {
namespace {

using formats::Cell;

/// Where a sheet has several of these, the earlier one holds the labels.
constexpr std::array<std::string_view, 3> kLabelHeadings{"label", "key", "id"};
constexpr std::array<std::string_view, 2> kTextHeadings{"text", "translation"};
constexpr std::size_t kLongestHeading = 64;

template <class Names>
bool is_one_of(const Names& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

std::string heading_of(const Cell& cell) {
    return cell.text.size() <= kLongestHeading ? canonical(trim(cell.text)) : "";
}

const Cell* find_heading(std::span<const Cell> row, std::string_view heading) {
    const auto found = std::ranges::find(row, heading, heading_of);
    return found == row.end() ? nullptr : &*found;
}

const Cell* find_label_heading(std::span<const Cell> row) {
    for (const std::string_view heading : kLabelHeadings) {
        if (const Cell* cell = find_heading(row, heading)) {
            return cell;
        }
    }
    return nullptr;
}

bool heads_texts(const Cell& cell) {
    const std::string heading = heading_of(cell);
    return is_one_of(kTextHeadings, heading) ||
           (!is_one_of(kLabelHeadings, heading) && parse_language(heading));
}

/// A column of numbers under "No" counts the rows, and is not Norwegian.
bool holds_only_numbers(const formats::Worksheet& sheet, const Cell& heading) {
    bool any = false;
    for (const Cell& cell : sheet.cells) {
        if (cell.place.column == heading.place.column && cell.place.row > heading.place.row) {
            if (cell.text.find_first_not_of("0123456789. ") != std::string::npos) {
                return false;
            }
            any = true;
        }
    }
    return any;
}

class HeadingRow {
public:
    HeadingRow(const formats::Worksheet& sheet, const SheetLanguages& languages,
               std::vector<Diagnostic>& faults)
        : sheet_(sheet), languages_(languages), faults_(faults) {}

    Columns read(std::span<const Cell> row, const Cell& label) {
        columns_ = {label.place.row, label.place.column, 0, {}};
        for (const Cell& cell : row) {
            if (&cell != &label) {
                read_heading(cell);
            }
        }
        // In a translator's own workbook, a column in the source language is there to be read.
        const auto source = texts_.find(languages_.source);
        const std::string own = languages_.of_file.value_or(languages_.source);
        if (own != languages_.source && texts_.contains(own) && source != texts_.end()) {
            columns_.source = columns_.source != 0 ? columns_.source : source->second->place.column;
            texts_.erase(source);
        }
        for (const auto& [language, cell] : texts_) {
            columns_.texts.push_back({cell->place.column, language});
        }
        return columns_;
    }

private:
    void read_heading(const Cell& cell) {
        const std::string heading = heading_of(cell);
        if (heading == "source") {
            columns_.source = cell.place.column;
        } else if (is_one_of(kTextHeadings, heading)) {
            read_text_heading(cell);
        } else if (is_one_of(kLabelHeadings, heading)) {
            if (!holds_only_numbers(sheet_, cell)) {
                report(Code::kColumnIgnored, cell,
                       "another column holds the labels, so this one is not read; rename it, and "
                       "if it is Indonesian, head it \"id-ID\"");
            }
        } else if (const std::optional<std::string> language = parse_language(heading)) {
            if (heading != "no" || !holds_only_numbers(sheet_, cell)) {
                add_text(cell, *language);
            }
        }
    }

    void read_text_heading(const Cell& cell) {
        if (languages_.of_file) {
            add_text(cell, *languages_.of_file);
        } else {
            report(Code::kLanguageUnknown, cell,
                   "nothing tells this column's language; put a language tag in the file's name, "
                   "as in de.xml or dialog.pt-BR.xml, or use one as the heading");
        }
    }

    void add_text(const Cell& cell, const std::string& language) {
        if (const auto [first, is_new] = texts_.emplace(language, &cell); !is_new) {
            report(
                Code::kHeadingsUnclear, cell,
                fmt::format(R"(both "{}" and "{}" would hold the text in {}; if one is the text )"
                            R"(that was translated, head it "Source")",
                            trim(first->second->text), trim(cell.text), language));
        }
    }

    void report(Code code, const Cell& cell, std::string message) {
        faults_.push_back({.code = code,
                           .message = std::move(message),
                           .sheet = sheet_.name,
                           .cell = formats::cell_name(cell.place)});
    }

    const formats::Worksheet& sheet_;
    const SheetLanguages& languages_;
    std::vector<Diagnostic>& faults_;
    Columns columns_;
    std::map<std::string, const Cell*> texts_;
};

}  // namespace

std::optional<std::string> language_of_path(std::string_view path) {
    for (std::string_view stem = file_name(without_extension(path)); !stem.empty();) {
        const std::size_t start = stem.rfind('.') + 1;
        if (auto language = parse_language(stem.substr(start))) {
            return language;
        }
        stem = stem.substr(0, std::max<std::size_t>(start, 1) - 1);
    }
    for (std::string_view folder = folder_of(path); !folder.empty(); folder = folder_of(folder)) {
        if (auto language = parse_language(file_name(folder))) {
            return language;
        }
    }
    return std::nullopt;
}

std::optional<Columns> find_columns(const formats::Worksheet& sheet,
                                    const SheetLanguages& languages,
                                    std::vector<Diagnostic>& faults) {
    const Cell* half_heading = nullptr;
    for (std::span<const Cell> rest = sheet.cells; !rest.empty();) {
        const std::span<const Cell> row = formats::take_row(rest);
        const Cell* label = find_label_heading(row);
        const auto text = std::ranges::find_if(row, heads_texts);
        if (label != nullptr && text != row.end()) {
            return HeadingRow(sheet, languages, faults).read(row, *label);
        }
        const bool has_text = text != row.end() && is_one_of(kTextHeadings, heading_of(*text));
        if (half_heading == nullptr && row.size() > 1 && row.data() == sheet.cells.data()) {
            half_heading = has_text ? &*text : label;
        }
    }
    if (half_heading != nullptr) {
        faults.push_back({.code = Code::kColumnIgnored,
                          .message =
                              "this worksheet is not read, because it needs both a column "
                              "headed \"Label\" and one headed \"Text\" or with a language tag",
                          .sheet = sheet.name,
                          .cell = formats::cell_name(half_heading->place)});
    }
    return std::nullopt;
}

}  // namespace kiln::pipeline
