// The settings of `[fonts]` and `[boxes]`.
#pragma once

#include "kiln/layout/fonts.h"
#include "pipeline/kinds/text/spec/font_axes.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline::text_settings {

using namespace setting_types;

enum class LetterCase { kAsWritten, kUpper };

inline constexpr auto kLetterCases = std::to_array<Keyword<LetterCase>>(
    {{"as-written", LetterCase::kAsWritten}, {"upper", LetterCase::kUpper}});

inline constexpr auto kAlignments =
    std::to_array<Keyword<Alignment>>({{"start", Alignment::kStart},
                                       {"center", Alignment::kCenter},
                                       {"end", Alignment::kEnd},
                                       {"left", Alignment::kLeft},
                                       {"right", Alignment::kRight}});

inline constexpr std::int64_t kLargestBox = 100'000;

inline constexpr Section kFonts{.name = "fonts", .naming = Naming::kNames, .by_platform = true};

inline constexpr Setting<Texts> kFontFaces{
    kFonts,
    {.key = "faces",
     .description =
         "In fallback order: TrueType or OpenType files by their path in the project (`all.ttc#2` "
         "is the third of a collection), or installed fonts by family or full name",
     .effect = Effect::kCombining,
     .required = true,
     .by_language = true}};

inline constexpr Setting<Integer> kFontSize{kFonts,
                                            {.key = "size",
                                             .description = "Pixels per em",
                                             .least = 1,
                                             .most = 512,
                                             .effect = Effect::kCombining,
                                             .required = true,
                                             .by_language = true}};

inline constexpr OptionalSetting<Integer> kFontLineHeight{
    kFonts,
    {.key = "line-height",
     .description = "The pixels from one line to the next",
     .unset = "The first face's",
     .least = 1,
     .most = 2048,
     .effect = Effect::kCombining,
     .by_language = true}};

inline constexpr Setting<Names> kFontCombines{
    kFonts,
    {.key = "combines",
     .description =
         "The fonts that it replaces where one lies within another, as bold within italic",
     .unset = "Those in its name, as for `bold-italic`",
     .see = "rich-text.md#nested-styles",
     .effect = Effect::kCombining,
     .refers_to = kFonts.name}};

inline constexpr OptionalSetting<Integer> kFontWeight{
    kFonts,
    {.key = "weight",
     .description = "The weight of a variable font or an installed family. 700 is bold",
     .unset = "That of its instance or full name, or else 400",
     .see = "fonts.md#weights-and-variable-fonts",
     .least = 1,
     .most = 1000,
     .effect = Effect::kCombining,
     .by_language = true}};

inline constexpr Setting<Flag> kFontItalic{
    kFonts,
    {.key = "italic",
     .description = "Whether to take the italic of a variable font or an installed family",
     .effect = Effect::kCombining,
     .by_language = true}};

inline constexpr OptionalSetting<Text> kFontInstance{
    kFonts,
    {.key = "instance",
     .description = "A named instance of a variable font, such as `\"Condensed Bold\"`",
     .effect = Effect::kCombining,
     .by_language = true}};

inline constexpr Setting<FontAxes> kFontAxes{
    kFonts,
    {.key = "axes",
     .description = "The values of a variable font's axes, by their tags",
     .effect = Effect::kCombining,
     .by_language = true}};

inline constexpr Setting<Flag> kFontDistanceField{
    kFonts,
    {.key = "distance-field",
     .description = "Whether its glyphs are signed distance fields, which serve any scale",
     .see = "fonts.md#distance-fields",
     .effect = Effect::kCombining,
     .by_language = true}};

inline constexpr OptionalSetting<Integer> kFontFieldSize{
    kFonts,
    {.key = "field-size",
     .description = "The pixels per em of its distance fields",
     .unset = "Its `size`, but at least 32",
     .least = 8,
     .most = 512,
     .effect = Effect::kCombining,
     .needs = "distance-field",
     .by_language = true}};

inline constexpr OptionalSetting<Integer> kFontSpread{
    kFonts,
    {.key = "spread",
     .description = "How far a field reaches from the glyph's edge, in the field's pixels",
     .unset = "An eighth of `field-size`",
     .least = 2,
     .most = 32,
     .effect = Effect::kCombining,
     .needs = "distance-field",
     .by_language = true}};

inline constexpr Section kBoxes{.name = "boxes", .naming = Naming::kNames, .by_platform = true};

inline constexpr OptionalSetting<Name> kBoxFont{
    kBoxes,
    {.key = "font",
     .description = "The font that its text is drawn in",
     .unset = "None: the box only limits lengths",
     .effect = Effect::kCombining,
     .needs = "width",
     .refers_to = kFonts.name,
     .by_language = true}};

inline constexpr OptionalSetting<Integer> kBoxWidth{kBoxes,
                                                    {.key = "width",
                                                     .description = "Its width in pixels",
                                                     .unset = "Required with a font",
                                                     .least = 1,
                                                     .most = kLargestBox,
                                                     .effect = Effect::kCombining,
                                                     .needs = "font",
                                                     .by_language = true}};

inline constexpr Setting<Integer> kBoxLines{kBoxes,
                                            {.key = "lines",
                                             .description = "The lines that it holds",
                                             .default_value = "1",
                                             .least = 1,
                                             .most = kLargestBox,
                                             .effect = Effect::kCombining,
                                             .needs = "font",
                                             .by_language = true}};

inline constexpr Setting<Amount> kBoxShrink{
    kBoxes,
    {.key = "shrink",
     .description = "The least scale to which a text may shrink to fit",
     .default_value = "1",
     .most = 1,
     .effect = Effect::kCombining,
     .needs = "font",
     .by_language = true}};

inline constexpr Setting<Choice<kAlignments>> kBoxAlign{
    kBoxes,
    {.key = "align",
     .description = "Where its lines lie. `start` is the right for a right-to-left text",
     .default_value = "start",
     .effect = Effect::kCombining,
     .needs = "font",
     .by_language = true}};

inline constexpr Setting<Choice<kLetterCases>> kBoxCase{
    kBoxes,
    {.key = "case",
     .description = "The letter case of its texts and their values",
     .default_value = "as-written",
     .see = "values.md#upper-case",
     .effect = Effect::kCombining,
     .by_language = true}};

inline constexpr OptionalSetting<Pattern> kBoxLabels{
    kBoxes,
    {.key = "labels",
     .description = "The labels that get this box unless their `Box` cell names one. Of two such "
                    "boxes, the one with the longer name wins",
     .effect = Effect::kCombining}};

inline constexpr OptionalSetting<Pattern> kBoxAlsoLabels{
    kBoxes,
    {.key = "also-labels",
     .description = "The labels that are shown in this box as well as in any other",
     .see = "fonts.md#a-label-in-several-boxes",
     .effect = Effect::kCombining}};

inline constexpr OptionalSetting<Integer> kBoxMaxChars{
    kBoxes,
    {.key = "max-chars",
     .description = "The most characters of the filled text",
     .unset = "No limit",
     .least = 1,
     .most = kLargestBox,
     .effect = Effect::kCombining,
     .by_language = true}};

inline constexpr OptionalSetting<Integer> kBoxMaxBytes{
    kBoxes,
    {.key = "max-bytes",
     .description = "The most bytes of the filled text, in UTF-8",
     .unset = "No limit",
     .least = 1,
     .most = kLargestBox,
     .effect = Effect::kCombining,
     .by_language = true}};

}  // namespace kiln::pipeline::text_settings
