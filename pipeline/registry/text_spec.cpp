#include "pipeline/registry/text_spec.h"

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
              .description = "Whether to add the two pseudo-languages"},
             {.key = "buffer-size",
              .type = kInteger,
              .least = 1,
              .most = std::numeric_limits<std::uint32_t>::max(),
              .effect = Effect::kLinking}}};
}

SectionSpec tags_section() {
    return for_combining(
        "tags", Naming::kNames,
        {{.key = "type",
          .type = kChoice,
          .choices = {"text", "number", "label", "style"},
          .required = true},
         {.key = "max-chars", .type = kInteger, .least = 1, .most = 10000, .only_for = "text"},
         {.key = "characters", .type = kCharacters, .only_for = "text"},
         {.key = "genders", .type = kNames, .only_for = "text"},
         {.key = "min",
          .type = kInteger,
          .least = -kLargestNumber,
          .most = kLargestNumber,
          .only_for = "number",
          .not_above = "max"},
         {.key = "max", .type = kInteger, .least = 0, .most = kLargestNumber, .only_for = "number"},
         {.key = "grouped", .type = kBoolean, .default_value = "true", .only_for = "number"},
         {.key = "labels", .type = kGlob, .only_for = "label", .required = true},
         {.key = "align", .type = kChoice, .choices = kAlignments, .only_for = "style"}});
}

SectionSpec fonts_section() {
    return for_combining(
        "fonts", Naming::kNames,
        {{.key = "faces", .type = kTexts, .required = true, .by_language = true},
         {.key = "size",
          .type = kInteger,
          .least = 1,
          .most = 512,
          .required = true,
          .by_language = true},
         {.key = "line-height", .type = kInteger, .least = 1, .most = 2048, .by_language = true}});
}

SectionSpec boxes_section() {
    constexpr std::int64_t kMost = 100'000;
    return for_combining(
        "boxes", Naming::kNames,
        {{.key = "font",
          .type = kName,
          .needs = "width",
          .refers_to = "fonts",
          .by_language = true},
         {.key = "width",
          .type = kInteger,
          .least = 1,
          .most = kMost,
          .needs = "font",
          .by_language = true},
         {.key = "lines",
          .type = kInteger,
          .least = 1,
          .most = kMost,
          .needs = "font",
          .by_language = true},
         {.key = "align",
          .type = kChoice,
          .choices = kAlignments,
          .needs = "font",
          .by_language = true},
         {.key = "labels", .type = kGlob},
         {.key = "max-chars", .type = kInteger, .least = 1, .most = kMost, .by_language = true},
         {.key = "max-bytes", .type = kInteger, .least = 1, .most = kMost, .by_language = true}});
}

SectionSpec languages_section() {
    return for_combining("languages", Naming::kLanguages,
                         {{.key = "genders", .type = kNames},
                          {.key = "cases", .type = kNames},
                          {.key = "digits", .type = kChoice, .choices = {"latin", "native"}},
                          {.key = "keep-words", .type = kBoolean}});
}

}  // namespace

ConverterSpec text_spec() {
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

}  // namespace kiln::pipeline
