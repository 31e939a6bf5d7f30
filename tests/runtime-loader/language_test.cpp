#include <gtest/gtest.h>

#include <array>
#include <cstring>
#include <limits>

#include "formats/pack/manifest_entry.h"
#include "kiln/language_buffer.h"
#include "pipeline/kinds/text/entry/strings_entry.h"
#include "tests/runtime-loader/allocation_counter.h"
#include "tests/runtime-loader/sample_packs.h"

namespace kiln::testing {
namespace {

constexpr LanguageId kEnglish("en");
constexpr LanguageId kGerman("de");

/// A file that fails after so many reads.
struct Disc {
    Buffer file;
    int reads_left = 1000;

    Reader reader() {
        const auto read = [](void* context, std::uint64_t offset, std::span<std::byte> into) {
            Disc& disc = *static_cast<Disc*>(context);
            if (disc.reads_left-- <= 0 || offset + into.size() > disc.file.size()) {
                return false;
            }
            std::copy_n(&disc.file[offset], into.size(), into.begin());
            return true;
        };
        return {read, this};
    }
};

class Languages : public ::testing::Test {
protected:
    void SetUp() override { ASSERT_EQ(strings.load(packs(), kEnglish), Error::kNone); }

    PackSet packs() const { return PackSet({&pack, 1}); }
    Language german() const { return *Manifest::open_file(manifest)->find_language(kGerman); }
    std::string_view wolf() { return strings.format(kWolf, line).text; }

    Buffer bytes = sample_pack();
    Pack pack = *Pack::open(bytes);
    Buffer manifest = formats::write_manifest({{"a.kpak", pack}}, kEnglish);
    Buffer memory = Buffer(Manifest::open_file(manifest)->language_buffer_size());
    LanguageBuffer strings{memory};
    std::array<char, 100> line{};
};

TEST_F(Languages, BindArgumentsByTagAndLeaveStylesOut) {
    const Formatted hit = strings.format(
        kHit, line,
        {{kCount, -7}, {TagId("spare"), 0}, {kCreature, kWolf}, {kPlayer, "<count> %s"}});
    EXPECT_EQ(hit.error, Error::kNone);
    EXPECT_STREQ(line.data(), "<count> %s hits the wolf for -7");
    EXPECT_EQ(hit.needed, hit.text.size() + 1);
}

TEST_F(Languages, WriteTheLowestNumber) {
    const Argument lowest(kCount, std::numeric_limits<std::int64_t>::min());
    EXPECT_TRUE(strings.format(kHit, line, {lowest}).text.ends_with(" -9223372036854775808"));
}

TEST_F(Languages, ShowATagThatHasNoUsableValue) {
    const Formatted hit = strings.format(kHit, line, {{kCount, 1}, {kCreature, LabelId("Gone")}});
    EXPECT_EQ(hit.error, Error::kBadArgument);
    EXPECT_EQ(hit.text, "<player> hits <creature> for 1");
}

TEST_F(Languages, InsertAStringIntoItselfOnlyOnce) {
    const Formatted hit =
        strings.format(kHit, line, {{kPlayer, "A"}, {kCount, 1}, {kCreature, kHit}});
    EXPECT_EQ(hit.error, Error::kBadArgument);
    EXPECT_EQ(hit.text, "A hits A hits <creature> for 1 for 1");
}

TEST_F(Languages, NeverCutACharacterAtAnyBufferSize) {
    const std::string whole = "aß語😀 hits the wolf for 12";
    const std::array<std::size_t, 11> kept{0, 0, 1, 1, 3, 3, 3, 6, 6, 6, 6};
    for (std::size_t size = 0; size <= whole.size() + 1; ++size) {
        std::vector<char> buffer(size);
        const Formatted hit =
            strings.format(kHit, buffer, {{kPlayer, "aß語😀"}, {kCount, 12}, {kCreature, kWolf}});
        EXPECT_EQ(hit.text, whole.substr(0, size < kept.size() ? kept[size] : size - 1));
        EXPECT_EQ(std::strlen(hit.text.data()), hit.text.size());
        EXPECT_EQ(hit.needed, whole.size() + 1);
        EXPECT_EQ(hit.error, size > whole.size() ? Error::kNone : Error::kBufferTooSmall);
    }
}

TEST_F(Languages, MarkValuesAsIsolatesAndTellWhereTheStylesAre) {
    const std::array arguments{Argument(kPlayer, "Al"), Argument(kCount, 2),
                               Argument(kCreature, kWolf)};
    std::array<StyleSpan, 1> spans;
    ASSERT_EQ(strings.find_styles(kHit, spans, arguments), 1);
    EXPECT_EQ(spans[0].style, TagId("red"));
    EXPECT_EQ(strings.format(kHit, line, arguments)
                  .text.substr(spans[0].begin, spans[0].end - spans[0].begin),
              "hits");
    EXPECT_TRUE(strings.format(kHit, line, arguments, Isolates::kMarked)
                    .text.starts_with("\u2068Al\u2069 hits"));
}

TEST_F(Languages, SwitchFormatAndLayOutWithoutAllocating) {
    std::array<PlacedGlyph, 64> glyphs;
    Disc disc{bytes};
    const Language language = german();
    const std::size_t before = allocation_count();
    const Error from_disc = strings.load(language, disc.reader());
    const bool was_german = wolf() == "den großen Wolf";
    const Error from_memory = strings.load(packs(), kEnglish);
    const Formatted hit =
        strings.format(kHit, line, {{kPlayer, "A"}, {kCount, 1}, {kCreature, kWolf}});
    const TextLayout laid =
        strings.lay_out(kHit, glyphs, {{kPlayer, "A"}, {kCount, 1}, {kCreature, kWolf}});
    const bool is_found = static_cast<bool>(packs().get(kEnglish)->find(kWolf));
    EXPECT_EQ(allocation_count(), before);
    EXPECT_TRUE(is_found);
    EXPECT_EQ(laid.line_count, 2);

    EXPECT_GT(before, 0);
    EXPECT_EQ(from_disc, Error::kNone);
    EXPECT_TRUE(was_german);
    EXPECT_EQ(from_memory, Error::kNone);
    EXPECT_EQ(hit.text, "A hits the wolf for 1");
}

TEST_F(Languages, NeedThePackOnlyWhileLoading) {
    ASSERT_EQ(strings.load(packs(), kGerman), Error::kNone);
    bytes = Buffer();
    EXPECT_EQ(wolf(), "den großen Wolf");
    EXPECT_EQ(strings.language(), kGerman);
    EXPECT_EQ(strings.used(), strings.capacity());
}

TEST_F(Languages, KeepTheOldOneWhenTheNewIsDamagedOrMissing) {
    bytes[german().offset + german().size - 1] ^= std::byte{1};
    Disc disc{bytes};
    EXPECT_EQ(strings.load(packs(), kGerman), Error::kDamaged);
    EXPECT_EQ(strings.load(german(), disc.reader()), Error::kDamaged);
    EXPECT_EQ(strings.load(packs(), LanguageId("fr")), Error::kNotFound);
    EXPECT_EQ(wolf(), "the wolf");
}

TEST_F(Languages, KeepTheOldOneWhenTheNewIsTooNewOrUnreadable) {
    Disc disc{bytes};
    Language newer = german();
    ++newer.version;
    EXPECT_EQ(strings.load(newer, disc.reader()), Error::kTooNew);
    disc.reads_left = 0;
    EXPECT_EQ(strings.load(german(), disc.reader()), Error::kReadFailed);
    EXPECT_EQ(wolf(), "the wolf");
}

TEST_F(Languages, KeepTheOldOneWhenTheNewHasOutgrownTheBuffer) {
    LanguageBuffer small({memory.data(), memory.size() - 1});
    Disc disc{bytes};
    ASSERT_EQ(small.load(packs(), kEnglish), Error::kNone);
    EXPECT_EQ(small.load(packs(), kGerman), Error::kBufferTooSmall);
    EXPECT_EQ(small.load(german(), disc.reader()), Error::kBufferTooSmall);
    EXPECT_EQ(small.format(kWolf, line).text, "the wolf");
}

TEST_F(Languages, ShowNothingRatherThanHalfATable) {
    const int pages = static_cast<int>(german().size + 4095) / 4096;
    Disc disc{bytes, pages};
    EXPECT_EQ(strings.load(german(), disc.reader()), Error::kLanguageLost);
    EXPECT_EQ(strings.format(kWolf, line).error, Error::kNotFound);
    EXPECT_EQ(strings.language(), LanguageId());
}

TEST(LanguageBuffer, GivesAnOldGameItsOwnStringsFromDataWithOtherLabels) {
    pipeline::PackedStrings table{.strings = {{kWolf, {{"a wolf"}}}}};
    for (int number = 0; number < 2000; ++number) {
        table.strings.push_back(
            {LabelId("New" + std::to_string(number)), {{std::to_string(number)}}});
    }
    Disc disc{formats::write_pack(std::array{pipeline::strings_entry("en", table)})};
    const Buffer manifest = formats::write_manifest({{"a.kpak", *Pack::open(disc.file)}}, kEnglish);
    Buffer memory(1 << 16);
    LanguageBuffer strings(memory);
    ASSERT_EQ(strings.load(Manifest::open_file(manifest)->language(0), disc.reader()),
              Error::kNone);

    std::array<char, 16> line{};
    EXPECT_EQ(strings.format(kHit, line).error, Error::kNotFound);
    for (const pipeline::PackedString& string : table.strings) {
        ASSERT_EQ(strings.format(string.label, line).text, string.forms[0].text);
    }
}

TEST(Manifest, GivesAPlayerTheNearestLanguage) {
    std::vector<formats::OwnedEntry> tables;
    for (const char* tag : {"en", "en-XA", "ar-XB", "pt-PT", "zh-Hans", "zh-Hant", "sr", "sr-Latn",
                            "nb", "es", "es-MX"}) {
        tables.push_back(pipeline::strings_entry(tag, {}));
    }
    const Buffer pack = formats::write_pack(tables);
    const Buffer file = formats::write_manifest({{"a.kpak", *Pack::open(pack)}}, kEnglish);
    const Manifest manifest = *Manifest::open_file(file);
    for (const auto& [locale, tag] :
         std::initializer_list<std::pair<const char*, const char*>>{{"en_US.UTF-8", "en"},
                                                                    {"pt-BR", "pt-PT"},
                                                                    {"zh_CN", "zh-Hans"},
                                                                    {"zh_TW", "zh-Hant"},
                                                                    {"zh", "zh-Hans"},
                                                                    {"sr_RS@latin", "sr-Latn"},
                                                                    {"sr-RS", "sr"},
                                                                    {"no", "nb"},
                                                                    {"es_MX", "es-MX"},
                                                                    {"es-AR", "es"},
                                                                    {"ar", ""},
                                                                    {"ar-xb", "ar-XB"}}) {
        EXPECT_EQ(manifest.match_language(locale)->tag, tag) << locale;
    }
}

}  // namespace
}  // namespace kiln::testing
