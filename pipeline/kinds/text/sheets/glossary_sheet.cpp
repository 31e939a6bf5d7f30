#include "pipeline/kinds/text/sheets/glossary_sheet.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "formats/bytes/lines.h"
#include "pipeline/kinds/text/placeholders/scanning.h"
#include "pipeline/kinds/text/quality/dismissal.h"
#include "pipeline/kinds/text/quality/words.h"
#include "pipeline/kinds/text/sheets/country_codes.h"
#include "pipeline/kinds/text/sheets/headings.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/path.h"

namespace kiln::pipeline {
namespace {

using GlossaryCells = std::span<const formats::Cell>;

constexpr int kMostGlossaryTitles = 20;

enum class TermRole { kUnknown, kTerm, kKeep, kTranslate, kTranslation, kNotes, kLabel, kNoEffect };

struct TermHeading {
    TermRole role = TermRole::kUnknown;
    std::string language;
    std::string code;  ///< See `Heading`.
};

/// Returns the role of a heading that only glossaries have. It is quick.
TermRole own_role_of(std::string_view typed) {
    using enum TermRole;
    static const std::map<std::string_view, TermRole> kRoles{
        {"term", kTerm},           {"terms", kTerm},          {"sourceterm", kTerm},
        {"keep", kKeep},           {"donottranslate", kKeep}, {"dnt", kKeep},
        {"untranslatable", kKeep}, {"translate", kTranslate}, {"translatable", kTranslate},
        {"definition", kNotes},    {"meaning", kNotes},       {"partofspeech", kNotes}};
    std::string letters;
    for (typed = typed.substr(0, typed.find('(')); !typed.empty();) {
        letters += take_word(typed);
    }
    const auto found = kRoles.find(fold_case(letters));
    return found != kRoles.end() ? found->second : kUnknown;
}

TermHeading read_term_heading(std::string_view typed) {
    if (const TermRole role = own_role_of(typed); role != TermRole::kUnknown) {
        return {role};
    }
    Heading heading = read_heading(typed);
    if (heading.role == Role::kOther || heading.role == Role::kUnclearLanguage) {
        heading = read_loose_heading(typed);
    }
    switch (heading.role) {
        case Role::kText: return {TermRole::kTranslation, heading.language, heading.code};
        case Role::kNotes: return {TermRole::kNotes};
        case Role::kLabel: return {TermRole::kLabel};
        case Role::kStatus:
        case Role::kNoEffect: return {TermRole::kNoEffect};
        default: return {};
    }
}

/// Returns the last word of more than two letters, in lower case. A capital starts a word.
std::string last_long_word(std::string_view name) {
    const auto is_capital = [](char it) { return it >= 'A' && it <= 'Z'; };
    const auto is_small = [](char it) { return it >= 'a' && it <= 'z'; };
    std::string last;
    while (!name.empty()) {
        take_while(name, std::not_fn(is_ascii_letter));
        std::string word(take_while(name, is_capital));
        word += take_while(name, is_small);
        last = word.size() > 2 ? canonical(word) : last;
    }
    return last;
}

/// "GameTerms", "terms_de" and "terminology" are such names. "midterm" and "terms_of_use" are not.
bool is_named_as_glossary(std::string_view path) {
    const std::string last = last_long_word(without_extension(file_name(path)));
    const std::string lower = canonical(file_name(path));
    const auto is_in_name = [&](const char* it) { return lower.find(it) != std::string::npos; };
    return last == "term" || last == "terms" ||
           std::ranges::any_of(std::array{"glossar", "termbase", "terminolog", "termlist"},
                               is_in_name);
}

std::vector<std::string> texts_of_cells(GlossaryCells row) {
    std::vector<std::string> texts;
    std::ranges::transform(row, std::back_inserter(texts), &formats::Cell::text);
    return texts;
}

bool is_term_heading(std::string_view typed) { return own_role_of(typed) == TermRole::kTerm; }

bool tells_translations(const TermHeading& it) {
    return it.role == TermRole::kTranslation || it.role == TermRole::kKeep ||
           it.role == TermRole::kTranslate;
}

/// A worksheet's headings by their columns, and the cells under them.
struct GlossaryTable {
    GlossaryCells heading_cells;
    std::map<std::uint32_t, TermHeading> headings;
    GlossaryCells body;

    template <class Test>
    bool has(const Test& test) const {
        return std::ranges::any_of(headings, [&](const auto& it) { return test(it.second); });
    }
    bool has_role(TermRole role) const {
        return has([&](const TermHeading& it) { return it.role == role; });
    }
};

bool heads_terms(GlossaryTable& table, const formats::Worksheet& sheet, const FileContext& file) {
    const auto is_source = [&](const TermHeading& it) {
        return !it.language.empty() && is_same_written_language(it.language, file.source_language);
    };
    const bool is_named = is_named_as_glossary(file.path) || is_named_as_glossary(sheet.name);
    auto& [column, first] = *table.headings.begin();
    if (is_named && column == 1 && is_source(first) && !table.has_role(TermRole::kTerm)) {
        first = {TermRole::kTerm};
    }
    const bool may_be_godots =
        sheet.separator != 0 && (table.has(is_source) || language_of_path(file.path));
    return table.has_role(TermRole::kTerm) && table.has(tells_translations) &&
           !table.has_role(TermRole::kLabel) && (is_named || !may_be_godots);
}

std::optional<GlossaryTable> find_glossary_table(const formats::Worksheet& sheet,
                                                 const FileContext& file) {
    const bool is_named = is_named_as_glossary(file.path) || is_named_as_glossary(sheet.name);
    std::vector<GlossaryCells> titles;
    for (GlossaryCells rest = sheet.cells; !rest.empty() && titles.size() < kMostGlossaryTitles;) {
        const GlossaryCells row = formats::take_row(rest);
        const bool may_head = std::ranges::any_of(row, is_term_heading, &formats::Cell::text) ||
                              (is_named && !read_heading(row[0].text).language.empty());
        GlossaryTable table{.heading_cells = row, .body = rest};
        for (const formats::Cell& cell : may_head ? row : GlossaryCells()) {
            table.headings[cell.place.column] = read_term_heading(cell.text);
        }
        if (may_head && heads_terms(table, sheet, file)) {
            const auto heads_strings = [](GlossaryCells it) {
                return are_string_headings(texts_of_cells(it));
            };
            return std::ranges::none_of(titles, heads_strings) ? std::optional(table)
                                                               : std::nullopt;
        }
        titles.push_back(row);
    }
    return std::nullopt;
}

class GlossaryReader {
public:
    GlossaryReader(const formats::Worksheet& sheet, GlossaryTable table,
                   std::vector<Diagnostic>& faults)
        : sheet_(sheet), table_(std::move(table)), faults_(faults) {}

    void settle_languages(const std::optional<std::string>& of_file) {
        for (auto& [column, heading] : table_.headings) {
            if (is_ambiguous_code(heading.code)) {
                heading.language = read_country_code(heading.code, sample_of(column)).language;
            } else if (heading.role == TermRole::kTranslation && heading.language.empty()) {
                heading.language = of_file.value_or("");
                heading.role = of_file ? heading.role : TermRole::kUnknown;
            }
        }
    }

    void read(std::vector<GlossaryRow>& rows) {
        for (GlossaryCells rest = table_.body; !rest.empty();) {
            const GlossaryCells cells = formats::take_row(rest);
            if (std::ranges::equal(cells, table_.heading_cells, {}, &formats::Cell::text,
                                   &formats::Cell::text)) {
                continue;
            }
            GlossaryRow row;
            for (const formats::Cell& cell : cells) {
                read_cell(cell, row);
            }
            if (!row.term.empty()) {
                rows.push_back(std::move(row));
            } else if (!row.translations.empty()) {
                warn(Code::kEntryIgnored, cells[0],
                     "this row of the glossary has no term, so it is not used; give it its term");
            }
        }
    }

private:
    std::string sample_of(std::uint32_t column) const {
        std::string sample;
        for (const formats::Cell& cell : table_.body) {
            sample += cell.place.column == column ? cell.text : "";
        }
        return sample;
    }

    void read_cell(const formats::Cell& cell, GlossaryRow& row) {
        const std::string_view text = trim(cell.text);
        if (text.empty()) {
            return;
        }
        if (cell.type == formats::CellType::kError ||
            cell.type == formats::CellType::kUncalculated) {
            warn(Code::kEntryIgnored, cell,
                 "this cell of the glossary is a formula without a result; type its text");
            return;
        }
        const TermHeading& heading = table_.headings[cell.place.column];
        switch (heading.role) {
            case TermRole::kTerm: formats::append_line(row.term, text); break;
            case TermRole::kTranslation:
                formats::append_line(row.translations[heading.language], text);
                break;
            case TermRole::kNotes: formats::append_line(row.notes, text); break;
            case TermRole::kKeep: row.is_kept = is_ticked(text); break;
            case TermRole::kTranslate: row.is_kept = !is_ticked(text); break;
            case TermRole::kUnknown: report_column(cell); break;
            default: break;
        }
    }

    void report_column(const formats::Cell& cell) {
        if (unread_columns_.insert(cell.place.column).second) {
            warn(Code::kColumnIgnored, cell,
                 "this column of the glossary is not read; head it with a language tag, with Keep "
                 "or with Notes, and otherwise start its heading with _");
        }
    }

    void warn(Code code, const formats::Cell& cell, std::string message) {
        faults_.push_back({.code = code,
                           .message = std::move(message),
                           .sheet = sheet_.name,
                           .cell = formats::cell_name(cell.place)});
    }

    const formats::Worksheet& sheet_;
    GlossaryTable table_;
    std::vector<Diagnostic>& faults_;
    std::set<std::uint32_t> unread_columns_;
};

}  // namespace

bool are_glossary_headings(std::span<const std::string> fields) {
    return std::ranges::any_of(fields, is_term_heading) &&
           std::ranges::any_of(fields, tells_translations, read_term_heading);
}

std::vector<formats::Worksheet> take_glossaries(formats::Workbook& workbook,
                                                const FileContext& file) {
    std::vector<formats::Worksheet> glossaries;
    for (formats::Worksheet& sheet : std::exchange(workbook.sheets, {})) {
        const bool is_glossary = find_glossary_table(sheet, file).has_value();
        (is_glossary ? glossaries : workbook.sheets).push_back(std::move(sheet));
    }
    return glossaries;
}

void read_glossary(const formats::Worksheet& sheet, const FileContext& file,
                   const std::optional<std::string>& language, std::vector<GlossaryRow>& rows,
                   std::vector<Diagnostic>& faults) {
    if (std::optional<GlossaryTable> table = find_glossary_table(sheet, file)) {
        GlossaryReader reader(sheet, std::move(*table), faults);
        reader.settle_languages(language ? language : parse_language(sheet.name));
        reader.read(rows);
    }
}

}  // namespace kiln::pipeline
