#include <gmock/gmock.h>

#include <map>

#include "formats/bytes/buffer.h"
#include "formats/excel_xml/excel_xml.h"
#include "formats/html/entities.h"
#include "formats/workbook/number_format.h"
#include "tests/formats/refusal.h"
#include "tests/support/samples.h"

namespace kiln::testing {
namespace {

using namespace formats;
using ::testing::HasSubstr;
using Cells = std::map<std::string, std::string>;

Cells cells_of(const std::string& file) {
    const Workbook workbook = read_excel_xml(bytes_of(file));
    Cells cells;
    for (const Cell& cell : workbook.sheets.at(0).cells) {
        cells[cell_name(cell.place)] = cell.text;
    }
    return cells;
}

Cells cells_in_rows(const std::string& rows) {
    return cells_of(workbook_xml(worksheet_xml("S", rows)));
}

TEST(ExcelXml, CountsTheRowsAndCellsThatAreLeftOut) {
    EXPECT_EQ(cells_in_rows(R"(<Row ss:Span="2"/>
        <Row><Cell ss:MergeAcross="2"><Data>a</Data></Cell><Cell><Data>b</Data></Cell></Row>
        <Row ss:Index="9"><Cell/><Cell><Data>c</Data></Cell><Cell ss:Index="28"><Data>d</Data></Cell></Row>)"),
              (Cells{{"A4", "a"}, {"D4", "b"}, {"B9", "c"}, {"AB9", "d"}}));
}

TEST(ExcelXml, TakesRichTextButNotCommentsOrFurigana) {
    EXPECT_EQ(cells_in_rows(R"(<Row><Cell><PhoneticText>no</PhoneticText>
        <ss:Data><B>a</B> <I><U>b</U></I>&#13;c&#13;&#10;<![CDATA[<d>]]></ss:Data>
        <Comment><ss:Data>no</ss:Data></Comment></Cell></Row>)"),
              (Cells{{"A1", "a b\nc\n<d>"}}));
}

TEST(ExcelXml, FollowsTheDeclaredEncodingAndDecodesNames) {
    const std::string file =
        "<?xml version='1.0' encoding='ISO-8859-1'?><Workbook>"
        "<Worksheet Name='a &amp; \xe4'/></Workbook>";
    EXPECT_EQ(read_excel_xml(bytes_of(file)).sheets.at(0).name, "a & ä");
}

TEST(ExcelXml, KnowsWhatTheSpreadsheetMadeOfANumber) {
    const std::string styles = R"(<Styles><Style ss:ID="p"><NumberFormat ss:Format="0%"/></Style>
                                  <Style ss:ID="q" ss:Parent="p"/></Styles>)";
    const std::string row = R"(<Row><Cell ss:StyleID="q"><Data ss:Type="Number">0.5</Data></Cell>
                               <Cell><Data ss:Type="Number">1.1100000000000001</Data></Cell></Row>)";
    const Workbook workbook =
        read_excel_xml(bytes_of(workbook_xml(styles + worksheet_xml("S", row))));
    const std::vector<Cell>& cells = workbook.sheets.at(0).cells;
    EXPECT_EQ(cells.at(0).type, CellType::kPercentage);
    EXPECT_EQ(cells.at(1).type, CellType::kNumber);
    EXPECT_EQ(cells.at(1).text, "1.11");
}

TEST(ExcelXml, RefusesEntitiesOfAnyKind) {
    const std::string file =
        "<!DOCTYPE Workbook [<!ENTITY e SYSTEM 'other.txt'>]><Workbook>&e;</Workbook>";
    EXPECT_THAT(refusal([&] { cells_of(file); }), HasSubstr("DOCTYPE"));
}

TEST(ExcelXml, RefusesOtherXmlAndImpossiblePlaces) {
    EXPECT_THAT(refusal([] { cells_of("<resources/>"); }), HasSubstr("XML Spreadsheet 2003"));
    EXPECT_THAT(refusal([] { cells_in_rows(R"(<Row ss:Index="3"/><Row ss:Index="2"/>)"); }),
                HasSubstr("index 2"));
    EXPECT_THAT(refusal([] { cells_in_rows(R"(<Row ss:Index="99999999999"/>)"); }),
                HasSubstr("99999999999"));
}

TEST(ExcelXml, RefusesACellWithTwoValues) {
    const std::string row = "<Row><Cell/><Cell><Data>a</Data><Data>b</Data></Cell></Row>";
    EXPECT_THAT(refusal([&] { cells_in_rows(row); }), HasSubstr("B1 has two values"));
}

TEST(ExcelXml, RefusesAFileThatIsCutAnywhereOrIsNotInItsEncoding) {
    const std::string file = sheet({{"A", "ä"}});
    for (std::size_t size = 0; size + 1 < file.size(); ++size) {
        ASSERT_NE(refusal([&] { cells_of(file.substr(0, size)); }), "accepted") << size;
    }
    EXPECT_THAT(refusal([] { cells_of(sheet({{"A", "\xe4 b"}})); }), HasSubstr("UTF-8"));
}

TEST(NumberFormat, TellsPlainNumbersFromRetypedText) {
    const std::map<std::string, CellType> cases{
        {"General", CellType::kNumber},        {"#,##0.00;[Red]\\-#,##0.00", CellType::kNumber},
        {"0_р_.", CellType::kNumber},          {"@", CellType::kNumber},
        {"0.0%", CellType::kPercentage},       {"\"$\"#,##0", CellType::kCurrency},
        {"0\\ [$€-407]", CellType::kCurrency}, {"# ?/?", CellType::kFraction},
        {"[$-409]d\\-mmm", CellType::kDate},   {"Short Date", CellType::kDate}};
    for (const auto& [format, type] : cases) {
        EXPECT_EQ(type_of_number_format(format), type) << format;
    }
}

TEST(Entities, AreDecodedOnceAndOnlyIfReal) {
    EXPECT_EQ(decode_entities("&nbsp;&hellip;&#33;&#x1F600;&amp;lt;"), "\u00a0…!😀&lt;");
    const std::string plain = "R&D; a & b &#0; &#xD800; &#-1; &#; &amp";
    EXPECT_EQ(decode_entities(plain), plain);
}

}  // namespace
}  // namespace kiln::testing
