// The settings of `[strings]`, `[languages]` and `[dismissed]`. Reading a file of strings needs no
// section but the first, so a change to any other reads no file again.
#pragma once

#include <algorithm>
#include <limits>

#include "kiln/layout/strings.h"
#include "pipeline/kinds/text/spec/dialect.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline::text_settings {

using namespace setting_types;

inline constexpr Setting<Flag> kNamespaces{
    project_settings::kStrings,
    {.key = "namespaces",
     .description = "Whether each label starts with its file's name, so that files may reuse a key",
     .see = "string-files.md#namespaces",
     .effect = Effect::kCombining}};

inline constexpr Setting<Flag> kPseudo{project_settings::kStrings,
                                       {.key = "pseudo",
                                        .description = "Whether to add the two pseudo-languages",
                                        .see = "localization.md#fonts-and-the-fit-check"}};

inline constexpr OptionalSetting<Integer> kBufferSize{
    project_settings::kStrings,
    {.key = "buffer-size",
     .description = "Pins the language buffer, in bytes, to leave room for expansions. A larger "
                    "language fails the build",
     .unset = "The largest language, rounded up",
     .least = 1,
     .most = std::numeric_limits<std::uint32_t>::max(),
     .effect = Effect::kLinking}};

inline constexpr auto kFilledSyntaxes =
    std::to_array<Keyword<Syntax>>({{"printf", Syntax::kPrintf},
                                    {"braces", Syntax::kBraces},
                                    {"double-braces", Syntax::kDoubleBraces},
                                    {"icu", Syntax::kIcu},
                                    {"percent-name", Syntax::kPercentName},
                                    {"percent-digit", Syntax::kPercentDigit}});

inline constexpr auto kAllSyntaxes = [] {
    std::array<Keyword<Syntax>, kFilledSyntaxes.size() + 2> all{
        {{"bbcode", Syntax::kBbcode}, {"markup", Syntax::kMarkup}}};
    std::ranges::copy(kFilledSyntaxes, all.begin() + 2);
    return all;
}();

inline constexpr OptionalSetting<Choices<kFilledSyntaxes>> kPlaceholders{
    project_settings::kStrings,
    {.key = "placeholders",
     .description = "The game's own placeholders that Kiln fills and fits, as it does its tags",
     .unset = "None: they reach the game as typed",
     .see = "existing-game.md#let-kiln-fill-them",
     .effect = Effect::kCombining,
     .may_be_empty = true}};

inline constexpr OptionalSetting<Choices<kAllSyntaxes>> kSyntaxes{
    project_settings::kStrings,
    {.key = "syntaxes",
     .description = "The game's own placeholders and markup that Kiln checks, besides those that "
                    "it fills and those that a file states",
     .unset = "Whatever is unmistakable in each source text",
     .see = "existing-game.md#placeholders",
     .effect = Effect::kCombining,
     .may_be_empty = true}};

enum class Digits { kLatin, kNative };

inline constexpr auto kDigits =
    std::to_array<Keyword<Digits>>({{"latin", Digits::kLatin}, {"native", Digits::kNative}});

inline constexpr auto kCalendars =
    std::to_array<Keyword<layout::Calendar>>({{"gregorian", layout::Calendar::kGregorian},
                                              {"buddhist", layout::Calendar::kBuddhist},
                                              {"persian", layout::Calendar::kPersian}});

inline constexpr Section kLanguages{"languages", Naming::kLanguages};

inline constexpr Setting<Names> kLanguageGenders{
    kLanguages,
    {.key = "genders",
     .description = "The words that a `Gender` cell may hold, and that exports have rows for",
     .unset = "`masculine`, `feminine`, `neuter`, `common`, `animate`, `inanimate` or `personal`; "
              "rows for CLDR's",
     .effect = Effect::kCombining}};

inline constexpr Setting<Names> kLanguageCases{
    kLanguages,
    {.key = "cases",
     .description = "The cases that names may have, and that exports have rows for",
     .unset = "Any; rows for CLDR's",
     .effect = Effect::kCombining}};

inline constexpr OptionalSetting<Choice<kDigits>> kLanguageDigits{
    kLanguages,
    {.key = "digits",
     .description = "The digits that numbers are written in",
     .unset = "CLDR's choice",
     .effect = Effect::kCombining}};

inline constexpr OptionalSetting<Choice<kCalendars>> kLanguageCalendar{
    kLanguages,
    {.key = "calendar",
     .description = "The calendar that dates are shown in",
     .unset = "CLDR's choice if it is one of these, and else `gregorian`",
     .see = "values.md#calendars",
     .effect = Effect::kCombining}};

inline constexpr Setting<Flag> kLanguageKeepWords{
    kLanguages,
    {.key = "keep-words",
     .description = "Whether Korean lines break only at spaces",
     .effect = Effect::kCombining}};

inline constexpr Section kDismissed{"dismissed"};

/// Returns the setting that lists the labels for which one warning is dismissed.
consteval Setting<Patterns> dismissal_of(std::string_view code) {
    return {kDismissed,
            {.key = code,
             .description = "The labels that do not get this warning",
             .see = "localization.md#dismissing-a-warning",
             .effect = Effect::kCombining,
             .may_be_empty = true,
             .by_language = true}};
}

inline constexpr Setting<Patterns> kDismissedBreaks = dismissal_of("break-lost");
inline constexpr Setting<Patterns> kDismissedNumbers = dismissal_of("number-differs");
inline constexpr Setting<Patterns> kDismissedMarks = dismissal_of("punctuation-lost");
inline constexpr Setting<Patterns> kDismissedTerms = dismissal_of("term-differs");
inline constexpr Setting<Patterns> kDismissedCopies = dismissal_of("text-copied");
inline constexpr Setting<Patterns> kDismissedInconsistencies = dismissal_of("text-inconsistent");

}  // namespace kiln::pipeline::text_settings
