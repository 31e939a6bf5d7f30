// The settings of `[tags]`.
#pragma once

#include <limits>

#include "kiln/layout/strings.h"
#include "pipeline/kinds/text/spec/font_settings.h"

namespace kiln::pipeline::text_settings {

enum class NumberKind { kCardinal, kOrdinal, kPercent };

inline constexpr auto kTagTypes = std::to_array<Keyword<TagType>>({{"text", TagType::kText},
                                                                   {"number", TagType::kNumber},
                                                                   {"label", TagType::kLabel},
                                                                   {"style", TagType::kStyle},
                                                                   {"choice", TagType::kChoice},
                                                                   {"date", TagType::kDate},
                                                                   {"time", TagType::kTime},
                                                                   {"list", TagType::kList},
                                                                   {"icon", TagType::kIcon}});

inline constexpr auto kNumberKinds =
    std::to_array<Keyword<NumberKind>>({{"cardinal", NumberKind::kCardinal},
                                        {"ordinal", NumberKind::kOrdinal},
                                        {"percent", NumberKind::kPercent}});

inline constexpr auto kDateLengths =
    std::to_array<Keyword<Notation>>({{"short", Notation::kShortDate},
                                      {"medium", Notation::kMediumDate},
                                      {"long", Notation::kLongDate},
                                      {"full", Notation::kFullDate}});

inline constexpr auto kConjunctions =
    std::to_array<Keyword<Notation>>({{"and", Notation::kAndList}, {"or", Notation::kOrList}});

inline constexpr std::int64_t kLargestNumber = std::numeric_limits<std::int64_t>::max();

inline constexpr Section kTags{"tags", Naming::kNames};

inline constexpr Setting<Choice<kTagTypes>> kTagType{
    kTags,
    {.key = "type",
     .description = "What the game puts here. A `label` is another string, a `style` is "
                    "closed, as in `<red>…</red>`, and a `choice` is a word that picks a row",
     .effect = Effect::kCombining,
     .required = true}};

inline constexpr Setting<Flag> kTagOptional{
    kTags,
    {.key = "optional",
     .description = "Whether a translation may leave it out, as it always may a style",
     .default_value = "false",
     .effect = Effect::kCombining}};

inline constexpr Setting<Integer> kTagMaxChars{
    kTags,
    {.key = "max-chars",
     .description = "The most characters that the game puts here",
     .default_value = "32",
     .least = 1,
     .most = 10000,
     .effect = Effect::kCombining,
     .only_for = "text"}};

inline constexpr OptionalSetting<Characters> kTagCharacters{
    kTags,
    {.key = "characters",
     .description = "The characters that a player may type",
     .unset = "ASCII and the letters of names in the language, as far as the font has them",
     .see = "fonts.md#what-a-player-can-type",
     .effect = Effect::kCombining,
     .only_for = "text"}};

inline constexpr OptionalSetting<Characters> kTagMoreCharacters{
    kTags,
    {.key = "more-characters",
     .description = "Further characters that a player may type, as far as the font has them",
     .effect = Effect::kCombining,
     .only_for = "text"}};

inline constexpr Setting<Flag> kTagNames{
    kTags,
    {.key = "names",
     .description = "Without `characters`, whether it takes those of names besides the language's "
                    "own letters. They triple a Chinese or Japanese atlas",
     .default_value = "true",
     .effect = Effect::kCombining,
     .only_for = "text"}};

inline constexpr Setting<Names> kTagGenders{
    kTags,
    {.key = "genders",
     .description = "The genders that the game passes with it. Exports get rows for them",
     .unset = "`masculine` and `feminine`, without such rows",
     .effect = Effect::kCombining,
     .only_for = "text"}};

inline constexpr Setting<Integer> kTagMin{kTags,
                                          {.key = "min",
                                           .description = "The least that the game puts here",
                                           .default_value = "0",
                                           .least = -kLargestNumber,
                                           .most = kLargestNumber,
                                           .effect = Effect::kCombining,
                                           .only_for = "number",
                                           .not_above = "max"}};

inline constexpr OptionalSetting<Integer> kTagMax{
    kTags,
    {.key = "max",
     .description = "The largest that the game puts here",
     .unset = "Any of 64 bits",
     .least = 0,
     .most = kLargestNumber,
     .effect = Effect::kCombining,
     .only_for = "number"}};

inline constexpr Setting<Flag> kTagGrouped{
    kTags,
    {.key = "grouped",
     .description = "Whether its digits are grouped, which those of a year or a code are not",
     .default_value = "true",
     .effect = Effect::kCombining,
     .only_for = "number"}};

inline constexpr Setting<Integer> kTagDecimals{
    kTags,
    {.key = "decimals",
     .description = "The digits that it always shows after the decimal sign",
     .default_value = "0",
     .least = 0,
     .most = 15,
     .effect = Effect::kCombining,
     .only_for = "number"}};

inline constexpr Setting<Integer> kTagMinDigits{
    kTags,
    {.key = "min-digits",
     .description = "The least digits before the decimal sign. With 2, five is `05`",
     .default_value = "1",
     .least = 1,
     .most = 20,
     .effect = Effect::kCombining,
     .only_for = "number"}};

inline constexpr Setting<Choice<kNumberKinds>> kTagStyle{
    kTags,
    {.key = "style",
     .description =
         "Whether it counts things, gives a place, as in 1st and 2nd, or a share: 0.25 is 25%",
     .default_value = "cardinal",
     .effect = Effect::kCombining,
     .only_for = "number"}};

inline constexpr Setting<Choice<kDateLengths>> kTagLength{
    kTags,
    {.key = "length",
     .description = "Which of CLDR's forms it has, from 3/4/31 to Tuesday, March 4, 2031",
     .default_value = "medium",
     .see = "values.md#dates-and-times",
     .effect = Effect::kCombining,
     .only_for = "date"}};

inline constexpr Setting<Flag> kTagSeconds{kTags,
                                           {.key = "seconds",
                                            .description = "Whether it shows the seconds",
                                            .default_value = "false",
                                            .effect = Effect::kCombining,
                                            .only_for = "time"}};

inline constexpr Setting<Choice<kConjunctions>> kTagJoin{
    kTags,
    {.key = "join",
     .description = "The word before its last item, as each language has it",
     .default_value = "and",
     .see = "values.md#lists",
     .effect = Effect::kCombining,
     .only_for = "list"}};

inline constexpr OptionalSetting<Name> kTagOf{
    kTags,
    {.key = "of",
     .description = "The `text` or `label` tag whose settings each item has",
     .unset = "The items are texts with the default settings",
     .effect = Effect::kCombining,
     .only_for = "list",
     .refers_to = kTags.name}};

inline constexpr Setting<Integer> kTagMaxItems{
    kTags,
    {.key = "max-items",
     .description = "The most items that the game puts here",
     .default_value = "4",
     .least = 1,
     .most = 100,
     .effect = Effect::kCombining,
     .only_for = "list"}};

inline constexpr Setting<Texts> kTagChoices{
    kTags,
    {.key = "choices",
     .description = "The words that the game passes, for rows such as `Go#input=touch`",
     .effect = Effect::kCombining,
     .only_for = "choice",
     .required = true}};

inline constexpr OptionalSetting<Pattern> kTagLabels{
    kTags,
    {.key = "labels",
     .description = "The labels that the game puts here",
     .effect = Effect::kCombining,
     .only_for = "label",
     .required = true}};

inline constexpr OptionalSetting<Choice<kAlignments>> kTagAlign{
    kTags,
    {.key = "align",
     .description = "The alignment of the lines that it touches",
     .unset = "That of its name, as for `<center>`; else none",
     .effect = Effect::kCombining,
     .only_for = "style"}};

inline constexpr OptionalSetting<Choice<kLetterCases>> kTagCase{
    kTags,
    {.key = "case",
     .description = "The letter case of the text and the values within it",
     .unset = "That of the text around it",
     .see = "values.md#upper-case",
     .effect = Effect::kCombining,
     .only_for = "style"}};

inline constexpr OptionalSetting<Name> kTagFont{
    kTags,
    {.key = "font",
     .description = "The font of its text, which brings its size if that is not the box's",
     .unset = "That of the text around it",
     .see = "rich-text.md#fonts-and-sizes",
     .effect = Effect::kCombining,
     .only_for = "style",
     .refers_to = kFonts.name}};

inline constexpr OptionalSetting<Integer> kTagSize{
    kTags,
    {.key = "size",
     .description = "The size of its text, in pixels per em",
     .unset = "That of its font, or of the text around it",
     .least = 1,
     .most = 512,
     .effect = Effect::kCombining,
     .only_for = "style"}};

inline constexpr OptionalSetting<Amount> kTagScale{
    kTags,
    {.key = "scale",
     .description =
         "The size of its text, as a multiple of its `size` or else of the text around it",
     .unset = "0.5 for a ruby",
     .most = 16,
     .effect = Effect::kCombining,
     .only_for = "style"}};

inline constexpr Setting<Texts> kTagValues{
    kTags,
    {.key = "values",
     .description = "The values that it may have, as in `<link=shop>`",
     .unset = "Any in the source, and the source's in a translation",
     .see = "rich-text.md#values",
     .effect = Effect::kCombining,
     .only_for = "style"}};

inline constexpr OptionalSetting<Flag> kTagRuby{
    kTags,
    {.key = "ruby",
     .description =
         "Whether its value is a reading, which is drawn above its text in its font and size",
     .unset = "True for a style that is named `ruby`",
     .see = "rich-text.md#ruby",
     .effect = Effect::kCombining,
     .only_for = "style"}};

inline constexpr Setting<Texts> kTagPicture{
    kTags,
    {.key = "picture",
     .description = "The name of a sprite or a texture, or one for each word of its `choice`. In "
                    "`ui/<pad>/a`, the choice `pad` fills in its word",
     .see = "rich-text.md#icons",
     .effect = Effect::kCombining,
     .only_for = "icon",
     .required = true}};

inline constexpr OptionalSetting<Name> kTagChoice{
    kTags,
    {.key = "choice",
     .description = "The choice whose word picks the image",
     .unset = "The one in its `picture`, if any",
     .effect = Effect::kCombining,
     .only_for = "icon",
     .refers_to = kTags.name}};

inline constexpr OptionalSetting<Amount> kTagHeight{
    kTags,
    {.key = "height",
     .description = "Its height, in ems of the text around it",
     .unset = "1, or less if the line would have to grow",
     .most = 16,
     .effect = Effect::kCombining,
     .only_for = "icon"}};

inline constexpr Setting<Number> kTagDescent{
    kTags,
    {.key = "descent",
     .description = "The share of its height that lies below the baseline",
     .default_value = "0",
     .least = 0,
     .most = 1,
     .effect = Effect::kCombining,
     .only_for = "icon"}};

}  // namespace kiln::pipeline::text_settings
