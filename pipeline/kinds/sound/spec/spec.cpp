#include "pipeline/kinds/sound/spec/spec.h"

#include "pipeline/settings/own_sections.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {
namespace {

ConverterSpec make_spec() {
    using enum SettingType;
    ConverterSpec spec{
        .name = "sound",
        .summary = "Converts effects, music and voice lines",
        .owners = "Sound designers",
        .extensions = {"wav", "flac", "aif", "aiff", "ogg", "opus", "mp3"},
        .rule_settings = {{.key = "encoding",
                           .type = kChoice,
                           .description = "How the sound is stored",
                           .unset = "`opus` for music, voice and what is longer than 10 seconds",
                           .choices = {"pcm", "opus"}},
                          {.key = "bitrate",
                           .type = kInteger,
                           .description = "The kilobits a second that Opus takes",
                           .unset = "48 for each channel",
                           .least = 6,
                           .most = 510},
                          {.key = "sample-rate",
                           .type = kInteger,
                           .description = "The rate to which PCM is converted",
                           .unset = "The file's",
                           .least = 4000,
                           .most = 192'000},
                          {.key = "mono",
                           .type = kBoolean,
                           .description = "Whether its channels are mixed into one"}},
        .sections = {{"voice",
                      {{.key = "labels",
                        .type = kGlobs,
                        .description =
                            "The labels that need a voice line even if no language has one yet",
                        .see = "sound.md#voice-lines",
                        .effect = Effect::kLinking}}}},
        .borrowed_keys = {kSourceLanguageKey}};
    spec.rule_settings.push_back(compress_setting());
    return spec;
}

}  // namespace

const ConverterSpec& sound_spec() {
    static const ConverterSpec kSpec = make_spec();
    return kSpec;
}

}  // namespace kiln::pipeline
