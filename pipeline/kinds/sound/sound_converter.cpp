#include "pipeline/kinds/sound/sound_converter.h"

#include <fmt/format.h>

#include <cmath>

#include "formats/sound/sound_file.h"
#include "pipeline/kinds/sound/entry/sound_entry.h"
#include "pipeline/kinds/sound/mixing.h"
#include "pipeline/kinds/sound/spec/settings.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/unicode.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {
namespace {

using formats::Recording;

constexpr std::string_view kVoiceFolder = "voice/";
constexpr std::uint32_t kLongestEffectSeconds = 10;
constexpr float kSilence = 0.003F;  ///< -50 dB: a quiet room, and far below a whisper.
constexpr float kClipped = 1.12F;   ///< 1 dB over. A lossy file may overshoot by less.

struct Destination {
    std::string name;
    std::string label;  ///< Only a voice line has a label and a language.
    std::string language;
};

/// Returns the language in a voice line's name, as in voice/Greeting@de.wav, or else that of its
/// first folder.
std::optional<std::string> language_of_voice(std::string_view asset) {
    if (const std::string_view plain = without_language(asset); plain != asset) {
        return parse_language(asset.substr(plain.size() + 1));
    }
    const std::string_view below = asset.substr(kVoiceFolder.size());
    const std::size_t slash = below.find('/');
    return slash == std::string_view::npos ? std::nullopt : parse_language(below.substr(0, slash));
}

Destination destination_of(const Job& job) {
    const std::string asset = asset_name(job.subject);
    if (!asset.starts_with(kVoiceFolder)) {
        return {asset};
    }
    const std::string language =
        language_of_voice(asset).value_or(job.options.get(project_settings::kSourceLanguage));
    const std::string label(trim(file_name(without_language(asset))));
    return {fmt::format("{}{}@{}", label, kVoiceSuffix, canonical(language)), label, language};
}

bool wants_opus(const Recording& recording, const Destination& destination,
                const Options& options) {
    if (const auto encoding = options.get(sound_settings::kEncoding)) {
        return encoding == sound_settings::Encoding::kOpus;
    }
    const bool is_long = recording.frame_count() > recording.rate * kLongestEffectSeconds;
    return recording.channels <= 2 &&
           (is_long || !destination.label.empty() || destination.name.starts_with("music/"));
}

void check_level(const Recording& recording, const Destination& destination,
                 Conversion& conversion) {
    if (const float peak = peak_of(recording); peak > kClipped) {
        conversion.report(
            {Code::kSoundClipped,
             fmt::format("its peaks are {:.1f} dB past full scale, and are cut off; turn it down",
                         20 * std::log10(peak))});
    }
    if (!destination.label.empty() && loudness_of(recording) < kSilence) {
        conversion.report(
            {.code = Code::kVoiceSilent,
             .message = "nothing can be heard in this line; record or export it again",
             .label = destination.label,
             .language = destination.language});
    }
}

formats::OwnedEntry encode(Recording recording, const Destination& destination,
                           const Options& options) {
    if (!wants_opus(recording, destination, options)) {
        if (const auto rate = options.get(sound_settings::kSampleRate)) {
            resample(recording, static_cast<std::uint32_t>(*rate));
        }
        return pcm_entry(destination.name, recording);
    }
    resample(recording, kOpusRate);
    const std::int64_t kilobits =
        options.get(sound_settings::kBitrate).value_or(std::int64_t{48} * recording.channels);
    return opus_entry(destination.name, recording, static_cast<int>(kilobits) * 1000);
}

}  // namespace

void convert_sound(Conversion& conversion) {
    const Destination destination = destination_of(conversion.job());
    if (conversion.job().action == Action::kPlaceholder) {
        conversion.add(pcm_entry(destination.name, {kOpusRate, 1, {0}}));
        return;
    }
    formats::SoundFile file = formats::read_sound(
        conversion.read_source(),
        [&](std::size_t samples) { conversion.reserve_memory(samples * sizeof(float) * 3); });
    for (std::string& message : file.omissions) {
        conversion.report({Code::kSoundIncomplete, std::move(message)});
    }
    Recording recording = join_parts(std::move(file.parts));
    if (conversion.options().get(sound_settings::kMono)) {
        mix_to_mono(recording);
    }
    check_level(recording, destination, conversion);
    conversion.add(encode(std::move(recording), destination, conversion.options()));
}

}  // namespace kiln::pipeline
