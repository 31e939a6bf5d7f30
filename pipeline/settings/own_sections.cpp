#include "pipeline/settings/own_sections.h"

namespace kiln::pipeline {
namespace {

using enum SettingType;

SectionSpec build_section() {
    return {"build",
            {{.key = "time-limit",
              .type = kInteger,
              .description = "The seconds that one step may take",
              .default_value = "600",
              .least = 1,
              .most = 86400},
             {.key = "memory-limit",
              .type = kInteger,
              .description = "The megabytes that large pictures, terrains and sounds may take "
                             "together. A step waits for its share",
              .unset = "Three quarters of the machine's",
              .least = 64,
              .most = 1 << 24},
             {.key = "store-limit",
              .type = kSize,
              .description = "The size past which the store drops results that no build uses",
              .default_value = "20000000000",
              .see = "build-servers.md"},
             {.key = "launcher",
              .type = kWords,
              .description = "A command that runs each batch of steps on another machine",
              .see = "build-servers.md"}}};
}

SectionSpec variants_section() {
    return {kVariantsSection,
            {{.key = "include",
              .type = kGlobs,
              .description = "The sources that the variant has",
              .default_value = "**"},
             {.key = "exclude", .type = kGlobs, .description = "Those of them that it leaves out"}},
            Naming::kNames};
}

SectionSpec budgets_section() {
    return {kBudgetsSection,
            {{.key = "limit",
              .type = kSize,
              .description = "The most that may be packed",
              .required = true},
             {.key = "pack",
              .type = kGlob,
              .description = "Top-level folders, each of which has this limit"},
             {.key = "level",
              .type = kGlob,
              .description = "Assets, each of which has this limit with all that it refers to"},
             {.key = "language",
              .type = kGlob,
              .description = "Languages, each of which has this limit"},
             {.key = "kind",
              .type = kChoice,
              .description = "The only kind that counts",
              .unset = "All",
              .choices = {"texture", "sprite", "scene", "clip", "map", "terrain", "table", "sound",
                          "raw", "strings", "atlas"}},
             {.key = "platform",
              .type = kGlob,
              .description = "The platforms for which it holds",
              .unset = "All"},
             {.key = "variant",
              .type = kName,
              .description = "The only variant for which it holds",
              .unset = "All",
              .refers_to = kVariantsSection}},
            Naming::kNames};
}

}  // namespace

const std::vector<SettingSpec>& top_settings() {
    static const std::vector<SettingSpec> kSettings{
        {.key = "platforms",
         .type = kTexts,
         .description =
             "The names that `--platform` and rules may use: letters, digits, `-` and `_`",
         .unset = "Any name",
         .may_be_empty = true},
        {.key = "ignore",
         .type = kGlobs,
         .description =
             "Files and folders to pass over. A terrain can still read an ignored heightmap",
         .see = "levels.md#heightmaps",
         .may_be_empty = true}};
    return kSettings;
}

const std::vector<SettingSpec>& rule_selectors() {
    static const std::vector<SettingSpec> kSettings{
        {.key = "match",
         .type = kGlobs,
         .description = "The sources that the rule is for, by their path under `assets/`",
         .required = true},
        {.key = "platform",
         .type = kTexts,
         .description = "The platforms for which it holds",
         .unset = "All",
         .may_be_empty = true},
        {.key = "variant",
         .type = kNames,
         .description = "The variants for which it holds",
         .unset = "All",
         .see = "shipping.md",
         .may_be_empty = true}};
    return kSettings;
}

SettingSpec severity_setting(std::string_view code) {
    return {.key = code, .type = kChoice, .choices = {"ignore", "warning", "error"}};
}

const std::vector<SectionSpec>& own_sections() {
    static const std::vector kSections{build_section(), variants_section(), budgets_section()};
    return kSections;
}

SettingSpec compress_setting() {
    return {.key = kCompressKey,
            .type = kBoolean,
            .description = "Whether its entries are compressed with zstd",
            .see = "shipping.md"};
}

}  // namespace kiln::pipeline
