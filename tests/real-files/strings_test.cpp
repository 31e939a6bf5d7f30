#include <gmock/gmock.h>

#include <map>

#include "formats/bytes/lines.h"
#include "formats/charset/charset.h"
#include "formats/csv/csv.h"
#include "formats/po/plural_formula.h"
#include "formats/po/po.h"
#include "formats/xlsx/xlsx_reader.h"
#include "tests/real-files/real_files.h"

namespace kiln::testing {
namespace {

using namespace formats;

/// A few of the catalogs are not in UTF-8.
PoFile read_catalog(const Path& path) { return read_po(decode_po(content_of(path))); }

TEST(RealCatalogs, HoldTheTranslationsThatMsgfmtCompiles) {
    for (const Path& path : real_files("gettext-doc", {".po"})) {
        std::map<std::string, std::string> translations;
        for (const PoEntry& entry : read_catalog(path).entries) {
            if (!entry.fuzzy && !entry.obsolete && !entry.translations.at(0).text.empty()) {
                translations[entry.id] = entry.translations[0].text;
            }
        }
        std::string listed;
        for (const auto& [source, translation] : translations) {
            listed.append(source).append("|").append(translation).append("|\n");
        }
        EXPECT_EQ(listed, reference_text("po", path)) << path;
    }
}

TEST(RealCatalogs, PickThePluralFormsThatGettextDoes) {
    std::map<std::string, Path> formulas;
    for (const Path& path : real_files("gettext-doc", {".po"})) {
        formulas[read_catalog(path).field("Plural-Forms")] = path;
    }
    formulas.erase("");
    ASSERT_GE(formulas.size(), 10);
    for (const auto& [formula, path] : formulas) {
        const PluralFormula cases = read_plural_formula(formula);
        std::vector<std::int64_t> forms;
        for (std::uint64_t n = 0; n < 1000; ++n) {
            forms.push_back(plural_index(cases, n));
        }
        EXPECT_EQ(forms, reference_numbers("plurals", path)) << formula;
    }
}

std::map<std::string, std::string> texts_by_cell(const Worksheet& sheet) {
    std::map<std::string, std::string> texts;
    for (const Cell& cell : sheet.cells) {
        texts[cell_name(cell.place)] = cell.text;
    }
    return texts;
}

Workbook real_workbook(const std::string& name) {
    return read_xlsx(content_of(real_file("xlsx2csv/" + name + ".xlsx")));
}

/// The package has each workbook beside the CSV that its own reader makes of it.
TEST(RealWorkbooks, HoldTheCellsOfTheirCsvFiles) {
    for (const std::string name : {"empty_row", "last-column-empty", "namespace", "no_cell_ids",
                                   "twolettercolumns", "utf8", "xlsx2csv-test-file"}) {
        std::string csv = decode_text_file(content_of(real_file("xlsx2csv/" + name + ".csv")), "");
        normalize_line_ends(csv);
        EXPECT_EQ(texts_by_cell(real_workbook(name).sheets.at(0)), texts_by_cell(read_csv(csv, {})))
            << name;
    }
}

TEST(RealWorkbooks, TellDatesAndBooleansFromText) {
    // Its CSV is: 29-Mar-1940,25-Jul-2008,08-07-25,08-Apr-2009,test,FALSE
    const Workbook workbook = real_workbook("junk-small");
    std::vector<CellType> types;
    for (const Cell& cell : workbook.sheets.at(0).cells) {
        types.push_back(cell.type);
    }
    using enum CellType;
    EXPECT_THAT(types, ::testing::ElementsAre(kDate, kDate, kDate, kDate, kText, kBoolean));
}

TEST(RealWorkbooks, ListTheirSheetsInTheOrderOfTheirCsvFiles) {
    for (const std::string name : {"sheets", "sheets_order"}) {
        const Buffer csv = content_of(real_file("xlsx2csv/" + name + ".csv"));
        std::string_view rest = text_of(csv);
        for (const Worksheet& sheet : real_workbook(name).sheets) {
            const std::size_t heading = rest.find(" - " + sheet.name);
            ASSERT_NE(heading, std::string_view::npos) << name << ": " << sheet.name;
            rest.remove_prefix(heading + 1);
        }
        EXPECT_EQ(rest.find("--------"), std::string_view::npos) << name;
    }
}

}  // namespace
}  // namespace kiln::testing
