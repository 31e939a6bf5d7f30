#include "pipeline/kinds/text/spec/spec.h"

#include <limits>

namespace kiln::pipeline {
namespace {

using enum SettingType;

constexpr std::int64_t kLargestNumber = std::numeric_limits<std::int64_t>::max();
const std::vector<std::string_view> kAlignments{"start", "center", "end", "left", "right"};

/// Reading a workbook needs none of these, so changing one reads none again.
SectionSpec for_combining(std::string_view name, Naming naming, std::vector<SettingSpec> settings) {
    for (SettingSpec& setting : settings) {
        setting.effect = Effect::kCombining;
    }
    return {name, std::move(settings), naming};
}

SectionSpec strings_section() {
    return {"strings",
            {{.key = "source",
              .type = kLanguage,
              .description = "The language that the game is written in",
              .default_value = "en"},
             {.key = "pseudo",
              .type = kBoolean,
              .description = "Whether to add the two pseudo-languages",
              .see = "localization.md#fonts-and-the-fit-check"},
             {.key = "buffer-size",
              .type = kInteger,
              .description = "Pins the language buffer, in bytes, to leave room for expansions. A "
                             "larger language fails the build",
              .unset = "The largest language, rounded up",
              .least = 1,
              .most = std::numeric_limits<std::uint32_t>::max(),
              .effect = Effect::kLinking}}};
}

SectionSpec tags_section() {
    return for_combining(
        "tags", Naming::kNames,
        {{.key = "type",
          .type = kChoice,
          .description = "What the game puts here. A `label` is another string, and a `style` is "
                         "closed, as in `<red>…</red>`",
          .choices = {"text", "number", "label", "style"},
          .required = true},
         {.key = "max-chars",
          .type = kInteger,
          .description = "The most characters that the game puts here",
          .unset = "32",
          .least = 1,
          .most = 10000,
          .only_for = "text"},
         {.key = "characters",
          .type = kCharacters,
          .description = "The characters that a player may type",
          .unset = "ASCII and the language's own letters, as far as the font has them. Korean has "
                   "11,172",
          .only_for = "text"},
         {.key = "genders",
          .type = kNames,
          .description = "The genders that the game passes with it. Exports get rows for them",
          .unset = "`masculine` and `feminine`, without such rows",
          .only_for = "text"},
         {.key = "min",
          .type = kInteger,
          .description = "The least that the game puts here",
          .unset = "0",
          .least = -kLargestNumber,
          .most = kLargestNumber,
          .only_for = "number",
          .not_above = "max"},
         {.key = "max",
          .type = kInteger,
          .description = "The largest that the game puts here",
          .unset = "Any of 64 bits",
          .least = 0,
          .most = kLargestNumber,
          .only_for = "number"},
         {.key = "grouped",
          .type = kBoolean,
          .description = "Whether its digits are grouped, which those of a year or a code are not",
          .default_value = "true",
          .only_for = "number"},
         {.key = "labels",
          .type = kGlob,
          .description = "The labels that the game puts here",
          .only_for = "label",
          .required = true},
         {.key = "align",
          .type = kChoice,
          .description = "The alignment of the lines that it touches",
          .unset = "That of its name, as for `<center>`; else none",
          .choices = kAlignments,
          .only_for = "style"}});
}

SectionSpec fonts_section() {
    return for_combining("fonts", Naming::kNames,
                         {{.key = "faces",
                           .type = kTexts,
                           .description = "In fallback order: TrueType or OpenType files by their "
                                          "path in the project (`all.ttc#2` is the third of a "
                                          "collection), or installed fonts by family or full name",
                           .required = true,
                           .by_language = true},
                          {.key = "size",
                           .type = kInteger,
                           .description = "Pixels per em",
                           .least = 1,
                           .most = 512,
                           .required = true,
                           .by_language = true},
                          {.key = "line-height",
                           .type = kInteger,
                           .description = "The pixels from one line to the next",
                           .unset = "The first face's",
                           .least = 1,
                           .most = 2048,
                           .by_language = true}});
}

SectionSpec boxes_section() {
    constexpr std::int64_t kMost = 100'000;
    return for_combining(
        "boxes", Naming::kNames,
        {{.key = "font",
          .type = kName,
          .description = "The font that its text is drawn in",
          .unset = "None: the box only limits lengths",
          .needs = "width",
          .refers_to = "fonts",
          .by_language = true},
         {.key = "width",
          .type = kInteger,
          .description = "Its width in pixels",
          .unset = "Required with a font",
          .least = 1,
          .most = kMost,
          .needs = "font",
          .by_language = true},
         {.key = "lines",
          .type = kInteger,
          .description = "The lines that it holds",
          .unset = "1",
          .least = 1,
          .most = kMost,
          .needs = "font",
          .by_language = true},
         {.key = "align",
          .type = kChoice,
          .description = "Where its lines lie. `start` is the right for a right-to-left text",
          .unset = "`start`",
          .choices = kAlignments,
          .needs = "font",
          .by_language = true},
         {.key = "labels",
          .type = kGlob,
          .description = "The labels that get this box unless their `Box` cell names one. Of two "
                         "such boxes, the one with the longer name wins"},
         {.key = "max-chars",
          .type = kInteger,
          .description = "The most characters of the filled text",
          .unset = "No limit",
          .least = 1,
          .most = kMost,
          .by_language = true},
         {.key = "max-bytes",
          .type = kInteger,
          .description = "The most bytes of the filled text, in UTF-8",
          .unset = "No limit",
          .least = 1,
          .most = kMost,
          .by_language = true}});
}

SectionSpec languages_section() {
    return for_combining(
        "languages", Naming::kLanguages,
        {{.key = "genders",
          .type = kNames,
          .description = "The words that a `Gender` cell may hold, and that exports have rows for",
          .unset = "`masculine`, `feminine`, `neuter`, `common`, `animate`, `inanimate` or "
                   "`personal`; rows for CLDR's"},
         {.key = "cases",
          .type = kNames,
          .description = "The cases that names may have, and that exports have rows for",
          .unset = "Any; rows for CLDR's"},
         {.key = "digits",
          .type = kChoice,
          .description = "The digits that numbers are written in",
          .unset = "CLDR's choice",
          .choices = {"latin", "native"}},
         {.key = "keep-words",
          .type = kBoolean,
          .description = "Whether Korean lines break only at spaces"}});
}

ConverterSpec make_spec() {
    return {.name = "text",
            .summary = "Checks string sheets, and compiles one table for each language",
            .owners = kTranslators,
            // The last four are claimed in order to tell their author what to save them as.
            .extensions = {"xlsx", "xlsm", "xml", "csv", "tsv", "txt", "po", "xls", "xlsb", "ods",
                           "numbers"},
            .folder = "strings/",
            .sections = {strings_section(), tags_section(), fonts_section(), boxes_section(),
                         languages_section()}};
}

}  // namespace

const ConverterSpec& text_spec() {
    static const ConverterSpec kSpec = make_spec();
    return kSpec;
}

}  // namespace kiln::pipeline
