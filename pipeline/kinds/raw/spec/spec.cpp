#include "pipeline/kinds/raw/spec/spec.h"

#include "pipeline/settings/own_sections.h"

namespace kiln::pipeline {
namespace {

ConverterSpec make_spec() {
    using enum SettingType;
    ConverterSpec spec{
        .name = "raw",
        .summary = "Packs files as they are, or what a studio's own command makes of them",
        .owners = "Programmers",
        .claiming_keys = {"command", "copy"},
        .rule_settings = {
            {.key = "command",
             .type = kWords,
             .description = "A program and its arguments, with `{in}`, `{out}` and "
                            "`{depfile}`, which make a raw entry",
             .see = "shipping.md"},
            {.key = "copy",
             .type = kBoolean,
             .description = "Whether the file becomes a raw entry as it is",
             .see = "shipping.md"},
            {.key = "keep-extension",
             .type = kBoolean,
             .description = "Whether a raw entry's name keeps the file's extension"}}};
    spec.rule_settings.push_back(compress_setting());
    return spec;
}

}  // namespace

const ConverterSpec& raw_spec() {
    static const ConverterSpec kSpec = make_spec();
    return kSpec;
}

}  // namespace kiln::pipeline
