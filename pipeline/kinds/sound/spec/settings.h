// The settings of sounds and voice lines.
#pragma once

#include "pipeline/settings/setting.h"

namespace kiln::pipeline::sound_settings {

using namespace setting_types;

enum class Encoding { kPcm, kOpus };

inline constexpr auto kEncodings =
    std::to_array<Keyword<Encoding>>({{"pcm", Encoding::kPcm}, {"opus", Encoding::kOpus}});

inline constexpr OptionalSetting<Choice<kEncodings>> kEncoding{
    {.key = "encoding",
     .description = "How the sound is stored",
     .unset = "`opus` for music, voice and what is longer than 10 seconds"}};

inline constexpr OptionalSetting<Integer> kBitrate{
    {.key = "bitrate",
     .description = "The kilobits a second that Opus takes",
     .unset = "48 for each channel",
     .least = 6,
     .most = 510}};

inline constexpr OptionalSetting<Integer> kSampleRate{
    {.key = "sample-rate",
     .description = "The rate to which PCM is converted",
     .unset = "The file's",
     .least = 4000,
     .most = 192'000}};

inline constexpr Setting<Flag> kMono{
    {.key = "mono", .description = "Whether its channels are mixed into one"}};

inline constexpr Section kVoice{"voice"};

inline constexpr Setting<Patterns> kVoiceLabels{
    kVoice,
    {.key = "labels",
     .description = "The labels that need a voice line even if no language has one yet",
     .see = "sound.md#voice-lines",
     .effect = Effect::kLinking}};

}  // namespace kiln::pipeline::sound_settings
