#include <opus.h>

#include <cmath>
#include <memory>
#include <numbers>

#include "kiln/localized.h"
#include "kiln/sound.h"
#include "tests/released/release.h"

namespace kiln::testing {
namespace {

std::vector<float> decode_mono(const Sound& sound) {
    const std::unique_ptr<OpusDecoder, void (*)(OpusDecoder*)> decoder(
        opus_decoder_create(48000, 1, nullptr), opus_decoder_destroy);
    std::vector<float> samples(sound.packet_count() * 960);
    for (std::size_t index = 0; index < sound.packet_count(); ++index) {
        const Bytes packet = sound.packet(index);
        const auto* bytes = reinterpret_cast<const unsigned char*>(packet.data());
        const auto size = static_cast<int>(packet.size());
        EXPECT_EQ(opus_decode_float(decoder.get(), bytes, size, &samples[index * 960], 960, 0),
                  960);
    }
    return samples;
}

TEST_F(Release01, PcmSoundHasItsSamplesAndLoop) {
    const auto click = get<Sound>("sounds/click");
    EXPECT_EQ(click.encoding(), SoundEncoding::kPcm16);
    EXPECT_EQ(click.rate(), 8000);
    EXPECT_EQ(click.channels(), 2);
    EXPECT_EQ(click.frame_count(), 4);
    EXPECT_EQ(click.loop_start(), 1);
    EXPECT_EQ(click.loop_end(), 3);
    EXPECT_THAT(std::vector(click.samples().begin(), click.samples().end()),
                ::testing::ElementsAre(0, 1, 1000, -1000, 32767, -32768, 5, -5));
}

TEST_F(Release01, VoiceLineDecodesToItsTone) {
    const LocalizedPacks local(build.packs(), build.manifest(), LanguageId("pl"));
    const Sound line = *local.get(voice_of(LabelId("Greeting")));
    ASSERT_EQ(line.encoding(), SoundEncoding::kOpus);
    ASSERT_EQ(line.frame_count(), 4800);
    const std::vector<float> samples = decode_mono(line);
    for (std::size_t frame = 1000; frame < 4000; ++frame) {
        const double angle = 2 * std::numbers::pi * 440 * static_cast<double>(frame) / 48000;
        ASSERT_NEAR(samples.at(line.lead_in() + frame), std::sin(angle) / 2, 0.05) << frame;
    }
}

}  // namespace
}  // namespace kiln::testing
