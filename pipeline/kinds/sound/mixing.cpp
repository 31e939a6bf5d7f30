#include "pipeline/kinds/sound/mixing.h"

#include <samplerate.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "formats/bytes/format_error.h"
#include "formats/sound/sound_file.h"

namespace kiln::pipeline {

using formats::Recording;

void mix_to_mono(Recording& recording) {
    const std::size_t channels = recording.channels;
    const std::size_t frames = recording.frame_count();
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const auto samples = std::span(recording.samples).subspan(frame * channels, channels);
        recording.samples[frame] =
            std::accumulate(samples.begin(), samples.end(), 0.0F) / static_cast<float>(channels);
    }
    recording.samples.resize(frames);
    recording.channels = 1;
}

void resample(Recording& recording, std::uint32_t rate) {
    if (rate == recording.rate) {
        return;
    }
    const auto moved = [&](std::uint64_t frame) {
        return (frame * rate + recording.rate - 1) / recording.rate;
    };
    const std::uint64_t frames = moved(recording.frame_count());
    if (frames * recording.channels > formats::kMostSamples) {
        throw formats::FormatError("at its new rate the sound would be too long; split it");
    }
    std::vector<float> samples(frames * recording.channels);
    SRC_DATA work{.data_in = recording.samples.data(),
                  .data_out = samples.data(),
                  .input_frames = recording.frame_count(),
                  .output_frames = static_cast<long>(frames),
                  .src_ratio = static_cast<double>(rate) / recording.rate};
    if (const int error =
            src_simple(&work, SRC_SINC_MEDIUM_QUALITY, static_cast<int>(recording.channels))) {
        throw formats::FormatError(std::string("its rate cannot be changed: ") +
                                   src_strerror(error));
    }
    const auto loop_end = static_cast<std::uint32_t>(moved(recording.loop_end));
    const auto loop_start = static_cast<std::uint32_t>(moved(recording.loop_start));
    recording = {rate, recording.channels, std::move(samples), std::min(loop_start, loop_end - 1),
                 loop_end};
}

float peak_of(const Recording& recording) {
    const auto [least, most] = std::ranges::minmax(recording.samples);
    return std::max(-least, most);
}

float loudness_of(const Recording& recording) {
    const std::size_t window = std::size_t{recording.rate} / 10 * recording.channels;
    double loudest = 0;
    for (std::span<const float> rest = recording.samples; !rest.empty();) {
        const std::span<const float> part = rest.first(std::min(window, rest.size()));
        rest = rest.subspan(part.size());
        const double mean =
            std::accumulate(part.begin(), part.end(), 0.0) / static_cast<double>(part.size());
        double squares = 0;
        for (const float sample : part) {
            squares += (sample - mean) * (sample - mean);
        }
        loudest = std::max(loudest, squares / static_cast<double>(window));
    }
    return static_cast<float>(std::sqrt(loudest));
}

}  // namespace kiln::pipeline
