#include "pipeline/kinds/sound/spec/spec.h"

#include "pipeline/kinds/sound/spec/settings.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {

const ConverterSpec& sound_spec() {
    using namespace sound_settings;
    static const ConverterSpec kSpec{
        .name = "sound",
        .summary = "Converts effects, music and voice lines",
        .owners = "Sound designers",
        .extensions = {"wav", "flac", "aif", "aiff", "ogg", "opus", "mp3"},
        .rule_settings = {kEncoding, kBitrate, kSampleRate, kMono, project_settings::kCompress},
        .sections = {{kVoice, {kVoiceLabels}}},
        .borrowed_settings = {project_settings::kSourceLanguage}};
    return kSpec;
}

}  // namespace kiln::pipeline
