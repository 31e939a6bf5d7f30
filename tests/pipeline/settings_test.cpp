#include <gmock/gmock.h>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/kinds/registry.h"
#include "pipeline/kinds/scene/spec/settings.h"
#include "pipeline/kinds/text/spec/font_settings.h"
#include "pipeline/kinds/text/spec/settings.h"
#include "pipeline/kinds/text/spec/tag_settings.h"
#include "pipeline/kinds/texture/spec/settings.h"
#include "pipeline/os/file.h"
#include "pipeline/settings/settings_file.h"
#include "pipeline/settings/settings_page.h"

namespace kiln::pipeline {
namespace {

using ::testing::HasSubstr;

std::string with_tables(const std::string& page) {
    return with_current_tables(page, registered_converters());
}

Settings parse(const std::string& text) {
    return parse_settings(text, "kiln.toml", registered_converters());
}

std::string complaint(const std::string& text) {
    try {
        parse(text);
    } catch (const SettingsError& error) {
        return error.what();
    }
    return "accepted";
}

Options given(const Settings& settings, const char* converter, Action action,
              const char* platform = "desktop", const char* path = "assets/UI/a.png") {
    return step_options(settings, find_converter(registered_converters(), converter), action,
                        matching_rules(settings, {platform}, path), platform);
}

template <class... Arguments>
std::string options(const Arguments&... arguments) {
    return given(arguments...).to_text();
}

TEST(Rules, CanTakeBackADefaultPatternWithAnEmptyOne) {
    const auto marks_collision = [](const std::string& text) {
        const Options given_options = given(parse(text), "scene", Action::kConvert);
        return given_options.get(scene_settings::kCollision).matches("collision_floor");
    };
    EXPECT_TRUE(marks_collision(""));
    EXPECT_FALSE(marks_collision("[[rule]]\nmatch = '**'\ncollision = ''"));
}

std::vector<SettingSpec> all_settings() {
    std::vector<SettingSpec> all;
    for (const ConverterSpec& converter : registered_converters()) {
        std::ranges::copy(converter.rule_settings, std::back_inserter(all));
    }
    for (const SectionSpec& section : all_sections(registered_converters())) {
        std::ranges::copy(section.settings, std::back_inserter(all));
    }
    return all;
}

TEST(Settings, TheLastMatchingRuleWinsForEachKey) {
    const Settings settings = parse(R"(
        rule = [{match = "**", format = "BC1", mips = false},
                {match = ["x", "ui/**"], format = "bc3"},
                {match = "**", platform = "Mobile", mips = true}])");
    EXPECT_EQ(options(settings, "texture", Action::kConvert),
              "channels-suffix=_packed\nduration=0.1\nflip=none\nformat=bc3\n"
              "grid-margin=0\ngrid-spacing=0\nmips=false\npadding=2\nquality=default\ntrim=true\n");
    EXPECT_EQ(options(settings, "texture", Action::kConvert, "mobile", "assets/b.png"),
              "channels-suffix=_packed\nduration=0.1\nflip=none\nformat=bc1\n"
              "grid-margin=0\ngrid-spacing=0\nmips=true\npadding=2\nquality=default\ntrim=true\n");
    EXPECT_EQ(options(settings, "scene", Action::kConvert),
              options(parse(""), "scene", Action::kConvert));
}

TEST(Settings, ReachOnlyTheStepsThatTheyAffect) {
    const Settings settings =
        parse("[strings]\nsource = 'DE'\nbuffer-size = 9\n[tags]\nRed = {type = 'style'}");
    EXPECT_EQ(options(settings, "text", Action::kConvert), "strings.source=de\n");
    EXPECT_EQ(options(settings, "text", Action::kCombine),
              "strings.source=de\ntags=true\ntags.red.optional=false\ntags.red.type=style\n");
}

TEST(Settings, AreReadAsTheirOwnTypes) {
    using namespace texture_settings;
    const Settings settings = parse("[[rule]]\nmatch = '**'\nflip = 'Both'\nhot-spot = [3, 4]");
    const Options texture = given(settings, "texture", Action::kConvert, "ios");
    EXPECT_EQ(texture.get(kFormat).family, FormatFamily::kAstc);
    EXPECT_EQ(texture.get(kFlip), Flip::kBoth);
    EXPECT_EQ(texture.get(kPadding), 2);
    EXPECT_TRUE(texture.get(kMips));
    EXPECT_FALSE(texture.get(kWrap));
    EXPECT_EQ(texture.get(kMaxSize), std::nullopt);
    EXPECT_EQ(texture.get(kHotSpot).value_or(HotSpot()).pixels.y, 4);
}

TEST(Settings, ANamedTableHasItsDefaultsAndALanguageItsOwnValues) {
    using namespace text_settings;
    const Settings settings =
        parse("[boxes.Menu]\nmax-chars = 9\npt.max-chars = 12\n[languages.ar]\ndigits = 'latin'");
    const Options text = given(settings, "text", Action::kCombine);
    EXPECT_THAT(text.names_in(kBoxes), ::testing::ElementsAre("menu"));
    EXPECT_EQ(text.get(kBoxLines, "menu"), 1);
    EXPECT_EQ(text.for_language("de").get(kBoxMaxChars, "menu"), 9);
    EXPECT_EQ(text.for_language("pt-BR").get(kBoxMaxChars, "menu"), 12);
    EXPECT_EQ(text.get_for_language(kLanguageDigits, "ar-EG"), Digits::kLatin);
    EXPECT_EQ(text.get_for_language(kLanguageDigits, "fa"), std::nullopt);
}

TEST(Settings, ReadingOneThatTheStepIsNotGivenThrows) {
    const Settings settings = parse("");
    const Options reading = given(settings, "text", Action::kConvert);
    EXPECT_THROW(reading.get(scene_settings::kLods), std::logic_error);
    EXPECT_THROW(reading.get(text_settings::kBufferSize), std::logic_error);
    EXPECT_THROW(reading.get(text_settings::kTagMin, "count"), std::logic_error);
    EXPECT_THROW(reading.names_in(text_settings::kTags), std::logic_error);
    EXPECT_THROW(settings.sections.get(texture_settings::kMips), std::logic_error);
}

TEST(Settings, ReadingOneOfANamedTableWithoutTheNameThrows) {
    EXPECT_THROW(parse("").sections.get(text_settings::kTagMin), std::logic_error);
}

TEST(Settings, EachDefaultIsAValidValueInItsOneSpelling) {
    for (const SettingSpec& setting : all_settings()) {
        for (const std::string_view value : {setting.default_value, setting.mobile_default}) {
            EXPECT_EQ(value.empty() ? "" : check_value(setting, value), value) << setting.path();
        }
    }
}

TEST(Settings, EachIsListedInItsOwnSectionAndRefersToKeysOfIt) {
    for (const SectionSpec& section : all_sections(registered_converters())) {
        for (const SettingSpec& setting : section.settings) {
            EXPECT_EQ(setting.section.name, section.name) << setting.path();
            for (const std::string_view other : {setting.needs, setting.not_above}) {
                EXPECT_EQ(std::ranges::count(section.settings, other, &SettingSpec::key),
                          other.empty() ? 0 : 1)
                    << setting.path();
            }
        }
    }
}

TEST(Settings, ABudgetCanCountTheKindsThatWereReleased) {
    const auto choices = project_settings::kBudgetKind.choices;
    EXPECT_THAT(std::vector(choices.begin(), choices.end()),
                ::testing::IsSupersetOf({"texture", "sprite", "scene", "clip", "map", "terrain",
                                         "table", "sound", "raw", "strings", "atlas"}));
    EXPECT_THAT(complaint("[budgets.a]\nlimit = 1\nkind = 'manifest'"), HasSubstr("cannot be"));
}

TEST(Settings, EveryFaultIsNamedWithItsLine) {
    EXPECT_EQ(
        complaint("[[rule]]\nmatch = '**'\nfromat = 'bc1'\n\n[string]\n"),
        "kiln.toml:3: error: \"fromat\" is not a setting of a rule; did you mean \"format\"?\n"
        "kiln.toml:5: error: \"string\" is not a setting; did you mean \"strings\"?");
}

TEST(Settings, EachKindOfSlipGetsItsFix) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"\n[[rule]", "kiln.toml:2"},
        {"[rule]\nmatch = '**'", "double brackets"},
        {"[[rule]]\nmips = false", "needs \"match\""},
        {"[[rule]]\nmatch = 'assets/ui/**'", "the path under assets/"},
        {"[[rule]]\nmatch = 'ui\\*'", "forward slashes"},
        {"[[rule]]\nmatch = '*.{png'", "do not pair up"},
        {"[[rule]]\nmatch = '**'\nmips = 'no'", "true or false"},
        {"[[rule]]\nmatch = '**'\nusage = 'colour'", "did you mean \"color\""},
        {"platforms = ['pc']\n[[rule]]\nmatch = '**'\nplatform = 'cp'", "did you mean \"pc\""},
        {"platforms = ['../up']", "cannot name a platform"},
        {"[strings]\nsource = 'english'", "language tag"},
        {"[strings]\nbuffer-size = -1", "from 1 to"},
        {"[tags]\nplayer = {}", "needs \"type\""},
        {"[tags]\nplayer = {type = 'text', max = 3}", "only for type = \"number\""},
        {"[tags]\n2nd = {type = 'text'}", "start with a letter"},
        {"[tags]\na = {type = 'text'}\nA = {type = 'text'}", "given twice"},
        {"[tags]\nn = {type = 'number', min = 5, max = 3}", "min above its max"},
        {"[tags]\np = {type = 'text', characters = '[a-'}", "a set such as"},
        {"[fonts.a]\nfaces = []\nsize = 9", "empty list"},
        {"[fonts.body]\nfaces = 'x'\nsize = 9\n[boxes.b]\nwidth = 9\nfont = 'bdy'",
         "kiln.toml:6: error: there is no [fonts.bdy]; did you mean"},
        {"[boxes.b]\nwidth = 9", "needs \"font\""},
        {"[boxes.b.de]\nlabels = 'A'", "cannot differ by language"},
        {"[languages.german]", "language tag"},
        {"[severity]\ntext-mising = 'error'", "did you mean \"text-missing\""},
        {"[severity]\nfile-unreadable = 'ignore'", "always an error"},
        {"# caf\xe9", "not UTF-8"}};
    for (const auto& [text, fix] : cases) {
        EXPECT_THAT(complaint(text), HasSubstr(fix));
    }
}

TEST(Settings, TheClosestLanguageSetsASeverity) {
    const Settings settings = parse(
        "[severity]\ntext-missing = 'error'\npt.text-missing = 'ignore'\n"
        "pt-PT.text-missing = 'warning'");
    std::vector<Diagnostic> faults;
    for (const char* language : {"de", "pt-BR", "pt-PT"}) {
        faults.push_back({.code = Code::kTextMissing, .language = language});
    }
    settle_severities(settings, false, faults);
    ASSERT_EQ(faults.size(), 2);
    EXPECT_EQ(faults[0].severity, Severity::kError);
    EXPECT_EQ(faults[1].severity, Severity::kWarning);
}

std::string page(const std::string& name) {
    return std::string(text_of(os::read_file(KILN_DOCS "/" + name)));
}

TEST(Manual, HasEveryDiagnosticWithItsSeverity) {
    const std::string manual = page("diagnostics.md");
    for (const CodeInfo& code : all_codes()) {
        const std::string severity =
            code.adjustable ? std::string(name_of(code.severity)) : "always an error";
        EXPECT_THAT(manual, HasSubstr("| `" + std::string(code.name) + "` | " + severity + " |"));
    }
}

TEST(Manual, HasTheSettingsAsTheyAreNow) {
    const std::string manual = page("settings.md");
    EXPECT_EQ(manual, with_tables(manual)) << "run `./dev docs`";
}

TEST(Manual, AStaleRowOfSettingsIsWrittenAnew) {
    const std::string mark = "<!-- table: voice -->\n";
    std::string stale = page("settings.md");
    stale.insert(stale.find(mark) + mark.size(), "| `gone` | | | |\n");
    const std::string current = with_tables(stale);
    EXPECT_EQ(current.find("`gone`"), std::string::npos);
    EXPECT_THAT(current,
                HasSubstr("| `at-once` | How many Mayas may run at once | 1 to 64 | `1` |"));
}

TEST(Manual, ATableOfSettingsCannotBeLeftOutOrMadeUp) {
    EXPECT_THROW(with_tables("# kiln.toml\n"), std::invalid_argument);
    EXPECT_THROW(with_tables(page("settings.md") + "<!-- table: hats -->\n"),
                 std::invalid_argument);
}

TEST(Manual, SaysWhatEachSettingMeans) {
    EXPECT_EQ(with_tables(page("settings.md")).find("` |  |"), std::string::npos);
}

}  // namespace
}  // namespace kiln::pipeline
