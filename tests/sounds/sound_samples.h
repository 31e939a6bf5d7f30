// Tones, and WAV files of them.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <string>
#include <vector>

namespace kiln::testing {

using Samples = std::vector<std::int16_t>;

template <class Number>
std::string raw(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

inline std::string chunk(const std::string& name, const std::string& content) {
    return name + raw<std::uint32_t>({static_cast<std::uint32_t>(content.size())}) + content;
}

/// Returns a WAV file of 16-bit samples or of floats. `more` holds further chunks.
template <class Sample>
std::string wav(const std::vector<Sample>& samples, std::uint32_t rate = 48000,
                std::uint32_t channels = 1, const std::string& more = "") {
    const std::uint32_t code = std::is_floating_point_v<Sample> ? 3 : 1;
    const std::uint32_t size = sizeof(Sample);
    const std::string format = raw<std::uint32_t>(
        {code | channels << 16, rate, rate * channels * size, channels * size | size << 19});
    return chunk("RIFF", "WAVE" + chunk("fmt ", format) + chunk("data", raw(samples)) + more);
}

inline Samples tone(std::size_t frames, double rate = 48000, double peak = 16000) {
    Samples samples(frames);
    for (std::size_t at = 0; at < frames; ++at) {
        const double seconds = static_cast<double>(at) / rate;
        samples[at] =
            static_cast<std::int16_t>(peak * std::sin(2 * std::numbers::pi * 440 * seconds));
    }
    return samples;
}

}  // namespace kiln::testing
