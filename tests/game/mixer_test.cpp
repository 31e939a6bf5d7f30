#include "system/mixer.h"

#include <gtest/gtest.h>

#include "tests/game/sample_game.h"

namespace demo {
namespace {

float peak_of_next(Mixer& mixer, double seconds) {
    std::vector<Frame> frames(static_cast<std::size_t>(seconds * kiln::kOpusRate));
    mixer.mix(frames);
    return std::ranges::max(frames)[0];
}

TEST(Mixer, AnEffectEndsAndMusicGoesRound) {
    const auto sample = std::make_unique<SampleGame>(KILN_SAMPLE "/out/desktop");
    const kiln::Sound coin = *sample->content.packs.get(assets::sound::kSoundsCoin);
    const kiln::Sound music = *sample->content.packs.get(assets::sound::kMusicField);
    ASSERT_EQ(coin.encoding(), kiln::SoundEncoding::kPcm16);
    ASSERT_EQ(music.encoding(), kiln::SoundEncoding::kOpus);

    const auto mixer = std::make_unique<Mixer>();
    mixer->play(coin);
    EXPECT_GT(peak_of_next(*mixer, 1.0 * coin.frame_count() / coin.rate() + 0.01), 0.02);
    EXPECT_EQ(peak_of_next(*mixer, 0.1), 0);
    mixer->play_music(music);
    const float whole = peak_of_next(*mixer, 1.0 * music.frame_count() / music.rate());
    EXPECT_GT(peak_of_next(*mixer, 2), whole / 4);
}

}  // namespace
}  // namespace demo
