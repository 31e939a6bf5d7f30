// The loader's glyphs for a filled string, against HarfBuzz and ICU on the whole of it.
#include <gmock/gmock.h>
#include <unicode/ubidi.h>
#include <unicode/unistr.h>

#include <random>

#include "kiln/harfbuzz_shaper.h"
#include "pipeline/job/installed_fonts.h"
#include "tests/project/project.h"

namespace kiln::testing {
namespace {

using ::testing::IsEmpty;

constexpr TagId kPlayer("player");
constexpr TagId kCount("count");
constexpr TagId kCreature("creature");

/// Glyph ids with their origins, from left to right.
using Drawing = std::vector<std::tuple<std::uint32_t, float, float>>;

std::size_t shape_with_installed_font(void* language, const ShapingRequest& request,
                                      std::span<ShapedGlyph> glyphs) {
    const auto installed = pipeline::find_installed_font(std::string(request.face))
                               .value_or(pipeline::InstalledFont());
    hb_blob_t* blob = hb_blob_create_from_file(installed.path.c_str());
    hb_face_t* face = hb_face_create(blob, installed.index);
    const std::size_t count =
        shape_with_harfbuzz(face, *static_cast<std::string*>(language), request, glyphs);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return count;
}

Drawing whole_drawing(const std::string& text, const std::string& face, std::string language) {
    std::vector<ShapedGlyph> glyphs(text.size());
    glyphs.resize(shape_with_installed_font(
        &language, {text, face, 20, language == "ar" || language == "he"}, glyphs));
    Drawing drawing;
    float pen = 0;
    for (const ShapedGlyph& glyph : glyphs) {
        drawing.emplace_back(glyph.id, pen + glyph.x_offset, -glyph.y_offset);
        pen += glyph.advance;
    }
    return drawing;
}

Drawing drawing_of(const TextLayout& layout, const StringTable& table) {
    Drawing drawing;
    for (const PlacedGlyph& glyph : layout.glyphs) {
        drawing.emplace_back(glyph.image.id, glyph.x, glyph.y - table.font(0).ascent());
    }
    return drawing;
}

std::string settings(const std::string& language, const std::string& face) {
    return "strings.source = '" + language + "'\nfonts.a = {size = 20, faces = '" + face +
           "'}\nboxes.wide = {font = 'a', width = 9000, align = 'left', labels = 'T*'}\n" + kTags;
}

struct Script {
    std::string language;
    std::string face;
    std::string player;
    Words names;
    Words texts;
};

const std::vector<Script> kScripts{
    {"en",
     "Noto Sans",
     "AVATAR To",
     {"wolf", "Avatar V"},
     {"of<red>fice</red> “<player>”, <count>.", "f<creature>’s T<creature>."}},
    {"ar",
     "Noto Sans Arabic",
     "ليلى سعيد",
     {"الذئب", "جرذ عملاق", "ب"},
     {"أطاح <player> ب<red><creature></red>.", "ل<creature>ها وك<creature>",
      "مر<red>حبًا</red> ل<red>ا</red>"}},
    {"he",
     "DejaVu Sans",
     "דוד (לוי)",
     {"זאב", "עַכְבָּר גדול"},
     {"ה<creature> של <player>!", "שָׁ<red>לוֹם</red> <creature>."}},
    {"th",
     "Noto Sans Thai",
     "น้ำฝน",
     {"หมาป่า", "หนูยักษ์"},
     {"<player> ปราบ<red><creature></red>ได้แล้ว", "ที่<red>นั่น</red>ป<creature>"}},
    {"hi",
     "Noto Sans Devanagari",
     "लक्ष्मी",
     {"शेर", "राक्षस"},
     {"<player> ने <creature>ों को हराया।", "<red>क्</red>षत्रिय <creature>"}},
    {"ja",
     "Noto Sans CJK JP",
     "さくら",
     {"オオカミ", "大ネズミ"},
     {"<player>は<red><creature></red>を直した。", "ア<creature>ト<count>枚"}},
    {"ko",
     "Noto Sans CJK KR",
     "민준",
     {"늑대", "거대 곰"},
     {"<player>이(가) <red><creature></red>을(를) 직접 물리쳤다."}}};

void expect_as_whole(const Script& script) {
    SheetRows rows;
    for (const std::string& name : script.names) {
        rows.push_back({"Creature" + std::to_string(rows.size()), name});
    }
    for (const std::string& text : script.texts) {
        rows.push_back({"T" + std::to_string(rows.size()), text});
    }
    const Project project(settings(script.language, script.face),
                          {{"strings/" + script.language + ".xml", sheet(rows)}});
    ASSERT_THAT(project.build().messages, IsEmpty());
    LoadedStrings strings(project, script.language);
    std::string language = script.language;
    for (const SheetRow& text : std::span(rows).subspan(script.names.size())) {
        for (const SheetRow& name : std::span(rows).first(script.names.size())) {
            const std::array arguments{Argument(kPlayer, script.player), Argument(kCount, 1174),
                                       Argument(kCreature, LabelId(name[0]))};
            const TextLayout layout = strings.lay_out(
                text[0], arguments, {.shaper = {shape_with_installed_font, &language}});
            const std::string filled = strings.format(text[0], arguments);
            EXPECT_EQ(layout.error, Error::kNone) << filled;
            EXPECT_EQ(drawing_of(layout, strings.table),
                      whole_drawing(filled, script.face, language))
                << filled;
        }
    }
}

TEST(Shaping, OfAFilledStringIsThatOfTheWhole) { std::ranges::for_each(kScripts, expect_as_whole); }

TEST(Shaping, OfATypedArabicNameNeedsTheGamesShaper) {
    const Project project(settings("ar", "DejaVu Sans"),
                          {{"strings/ar.xml", sheet({{"T", "يا <player>"}})}});
    project.build();
    LoadedStrings strings(project, "ar");
    EXPECT_EQ(strings.lay_out("T", {{kPlayer, "ليلى"}}).error, Error::kNeedsShaper);
    EXPECT_EQ(strings.lay_out("T", {{kPlayer, "Ada"}}).error, Error::kNone);
}

std::string random_letters(std::mt19937& random) {
    const Words parts{"a", "k", "א", "ש", "1", "7", " ", ",", "!", "-"};
    std::string text = parts[random() % 6];
    for (auto count = random() % 6; count > 0; --count) {
        text += parts[random() % parts.size()];
    }
    return text + parts[random() % 6];
}

/// The characters from left to right, without the isolates' marks.
std::string icu_order(const std::string& marked) {
    const icu::UnicodeString text = icu::UnicodeString::fromUTF8(marked);
    const icu::LocalUBiDiPointer bidi(ubidi_open());
    UErrorCode status = U_ZERO_ERROR;
    ubidi_setPara(bidi.getAlias(), text.getBuffer(), text.length(), 1, nullptr, &status);
    std::u16string visual(text.length(), ' ');
    const int size = ubidi_writeReordered(bidi.getAlias(), visual.data(), text.length(),
                                          UBIDI_REMOVE_BIDI_CONTROLS, &status);
    std::string utf8;
    return icu::UnicodeString(visual.data(), size).toUTF8String(utf8);
}

TEST(Bidi, OrdersEachValueAsAnIsolate) {
    std::mt19937 random(11);
    SheetRows rows;
    for (int number = 0; number < 40; ++number) {
        rows.push_back({"Creature" + std::to_string(number), random_letters(random)});
        rows.push_back({"T" + std::to_string(number),
                        random_letters(random) + " <player>" + random_letters(random) +
                            "<creature>, <count>" + random_letters(random)});
    }
    const Project project(settings("he", "DejaVu Sans"), {{"strings/he.xml", sheet(rows)}});
    ASSERT_THAT(project.build().messages, IsEmpty());
    LoadedStrings strings(project, "he");
    for (int round = 0; round < 2000; ++round) {
        const std::string label = "T" + std::to_string(random() % 40);
        const std::string player = random_letters(random);
        const std::array arguments{
            Argument(kPlayer, player), Argument(kCount, static_cast<std::int64_t>(random() % 9999)),
            Argument(kCreature, LabelId("Creature" + std::to_string(random() % 40)))};
        const std::string text = strings.format(label, arguments);
        std::string order;
        for (const PlacedGlyph& glyph : strings.lay_out(label, arguments).glyphs) {
            order += text.substr(glyph.offset, text[glyph.offset] == "א"[0] ? 2 : 1);
        }
        ASSERT_EQ(order, icu_order(strings.format(label, arguments, Isolates::kMarked))) << player;
    }
}

TEST(Bidi, KeepsNumbersInOrderAroundTheirPunctuation) {
    const Project project(settings("he", "DejaVu Sans") + "all = {type = 'number', max = 9}",
                          {{"strings/he.xml", sheet({{"T", "א <count>/<all>"}})}});
    project.build();
    LoadedStrings strings(project, "he");
    const TextLayout layout = strings.lay_out("T", {{kCount, 1}, {TagId("all"), 2}});
    EXPECT_EQ(layout.glyphs.front().offset, std::string("א ").size());
}

TEST(Fonts, GiveEachLanguageItsOwnShapes) {
    const Project project(
        "fonts.a = {size = 20, faces = 'Noto Sans CJK SC', ja.faces = 'Noto Sans CJK JP'}\n"
        "boxes.b = {font = 'a', width = 99, labels = '*'}",
        {{"strings/all.xml", grid({{"Label", "en", "ja", "zh"}, {"A", "a", "直", "直"}})}});
    project.build();
    const auto picture = [&](const char* language) {
        project.kiln({"text", language, "A", "-o", "a.png"});
        return project.read("a.png");
    };
    EXPECT_NE(picture("ja"), picture("zh"));
    EXPECT_EQ(LoadedStrings(project, "ja").table.font(0).face_name(0), "Noto Sans CJK JP");
}

}  // namespace
}  // namespace kiln::testing
