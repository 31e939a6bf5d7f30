// What becomes of effects, music and voice lines, as the loader gives it.
#include <gmock/gmock.h>
#include <opus.h>

#include <cmath>
#include <random>

#include "kiln/localized.h"
#include "kiln/sound.h"
#include "tests/project/project.h"
#include "tests/sounds/sound_samples.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

/// Returns the signal-to-noise ratio in decibels.
double closeness(const Samples& wanted, std::span<const std::int16_t> got) {
    double signal = 0;
    double error = 1;
    for (std::size_t at = 0; at < std::min(wanted.size(), got.size()); ++at) {
        signal += std::pow(wanted[at], 2);
        error += std::pow(wanted[at] - got[at], 2);
    }
    return 10 * std::log10(signal / error);
}

/// Decodes an Opus sound of one channel, as a game would.
Samples decode(const Sound& sound) {
    OpusDecoder* decoder = opus_decoder_create(kOpusRate, 1, nullptr);
    Samples samples(sound.packet_count() * kOpusPacketFrames);
    for (std::size_t index = 0; index < sound.packet_count(); ++index) {
        const Bytes packet = sound.packet(index);
        EXPECT_EQ(opus_decode(decoder, reinterpret_cast<const unsigned char*>(packet.data()),
                              static_cast<int>(packet.size()), &samples[index * kOpusPacketFrames],
                              kOpusPacketFrames, 0),
                  kOpusPacketFrames);
    }
    opus_decoder_destroy(decoder);
    return {samples.begin() + sound.lead_in(),
            samples.begin() + sound.lead_in() + sound.frame_count()};
}

TEST(Sounds, AnEffectKeepsEverySample) {
    std::mt19937 random(1);
    Samples samples{INT16_MIN, INT16_MAX};
    while (samples.size() < 2000) {
        samples.push_back(static_cast<std::int16_t>(random()));
    }
    const Project project("", {{"hit.wav", wav(samples, 22050, 2)}});
    const OpenBuild built(project);
    const auto hit = built.get<Sound>("hit");
    EXPECT_EQ(std::tuple(hit.rate(), hit.channels(), hit.frame_count()),
              std::tuple(22050, 2, 1000));
    EXPECT_THAT(Samples(hit.samples().begin(), hit.samples().end()), ElementsAreArray(samples));
    project.kiln({"extract", "hit", "-o", "hit.wav"});
    EXPECT_EQ(project.read("hit.wav"), project.read("assets/hit.wav"));
}

TEST(Sounds, MusicIsOpusThatIsCloseAndOfTheExactLength) {
    const Project project("", {{"music/cd.wav", wav(tone(44100, 44100), 44100)}});
    const std::array lengths{1U, 648U, 649U, 960U, 48001U};
    for (const unsigned frames : lengths) {
        project.write_source("music/" + std::to_string(frames) + ".wav", wav(tone(frames)));
    }
    const OpenBuild built(project);
    for (const unsigned frames : lengths) {
        const auto music = built.get<Sound>("music/" + std::to_string(frames));
        ASSERT_EQ(music.encoding(), SoundEncoding::kOpus);
        EXPECT_EQ(decode(music).size(), frames);
    }
    EXPECT_GT(closeness(tone(48001), decode(built.get<Sound>("music/48001"))), 25);
    EXPECT_EQ(built.get<Sound>("music/cd").frame_count(), 48000);
    EXPECT_GT(closeness(tone(48000), decode(built.get<Sound>("music/cd"))), 25);
    project.kiln({"extract", "music/649", "-o", "short.wav"});
    EXPECT_EQ(project.read("short.wav").size(), wav(tone(649)).size());
}

TEST(Sounds, ARuleMixesDownAndResamplesAndTheLoopMovesAlong) {
    Samples left_only;
    for (const std::int16_t sample : tone(4800)) {
        left_only.insert(left_only.end(), {sample, 0});
    }
    // A sampler's chunk names the last frame of its loop, and not the one after it.
    const std::string loop =
        chunk("smpl", raw<std::uint32_t>({0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 1000, 2999, 0, 0}));
    const Project project("[[rule]]\nmatch = '*'\nmono = true\nsample-rate = 24000",
                          {{"hum.wav", wav(left_only, 48000, 2, loop)}});
    const OpenBuild built(project);
    const auto hum = built.get<Sound>("hum");
    EXPECT_EQ(std::pair(hum.channels(), hum.frame_count()), std::pair(1U, 2400U));
    EXPECT_EQ(std::pair(hum.loop_start(), hum.loop_end()), std::pair(500U, 1500U));
    EXPECT_GT(closeness(tone(2400, 24000, 8000), hum.samples()), 40);
}

TEST(Sounds, FaultsNameTheirCause) {
    const Project project("", {{"cut.wav", wav(tone(1000)).substr(0, 900)},
                               {"empty.wav", wav(Samples())},
                               {"loud.wav", wav<float>({0, 2, -1})},
                               {"nan.wav", wav<float>({std::nanf("")})},
                               {"text.ogg", "not a sound at all"}});
    const Build build = project.build({"--keep-going"});
    EXPECT_THAT(build.faults,
                UnorderedElementsAre("file-unreadable cut.wav", "file-unreadable empty.wav",
                                     "sound-clipped loud.wav", "file-unreadable nan.wav",
                                     "file-unreadable text.ogg"));
    for (const char* cause : {"cut short", "is empty", "6.0 dB", "not numbers", "WAV or FLAC"}) {
        EXPECT_THAT(build.messages, HasSubstr(cause));
    }
    EXPECT_EQ(project.names("sound").size(), 5);
}

Files spoken_game() {
    const std::string labels = sheet({{"Greeting", "a"}, {"Farewell", "b"}, {"Menu", "c"}});
    return {{"strings/en.xml", labels},
            {"strings/de.xml", labels},
            {"strings/de-AT.xml", labels},
            {"strings/pt-BR.xml", labels},
            {"voice/guard/Greeting.wav", wav(tone(1000))},
            {"voice/de/guard/greeting.wav", wav(tone(2000))},
            {"voice/Greeting@pt_BR.wav", wav(tone(3000))}};
}

TEST(Voices, ALanguageGetsItsOwnLineOrItsParents) {
    const Project project("", spoken_game());
    EXPECT_THAT(project.build().faults, IsEmpty());
    const OpenBuild built(project);
    for (const auto& [language, frames] :
         {std::pair("en", 1000), {"de", 2000}, {"de-AT", 2000}, {"pt-BR", 3000}}) {
        const LocalizedPacks packs(built.packs(), built.manifest(), LanguageId(language));
        EXPECT_EQ(packs.get(voice_of(LabelId("Greeting")))->frame_count(), frames) << language;
    }
}

TEST(Voices, MissingSilentAndUnlabelledLinesAreReportedByLanguage) {
    const Project project("", spoken_game());
    project.write_source("voice/en/Farewell.wav", wav(tone(9000)));
    project.write_source("voice/de/Farewell.wav", wav(tone(9000, 48000, 20)));
    project.write_source("voice/pt-BR/Farewel.wav", wav(tone(9000)));
    const Build build = project.build();
    EXPECT_THAT(build.faults, UnorderedElementsAre("voice-silent voice/de/Farewell.wav",
                                                   "voice-missing voice/pt-BR/Farewell.wav",
                                                   "voice-unlabelled voice/pt-BR/Farewel.wav"));
    EXPECT_THAT(build.messages, HasSubstr("did you mean \"Farewell\"?"));

    project.write("kiln.toml", R"([severity]
        de.voice-silent = "ignore"
        pt.voice-missing = "ignore"
        pt.voice-unlabelled = "ignore")");
    EXPECT_THAT(project.build().faults, IsEmpty());
}

TEST(Voices, ALabelThatNoLanguageHasRecordedIsMissedIfTheSettingsListIt) {
    const Project project("voice.labels = ['Fare*']", spoken_game());
    project.remove("assets/strings/de-AT.xml");
    EXPECT_THAT(project.build().faults, ElementsAre("voice-missing voice/de/Farewell.wav",
                                                    "voice-missing voice/en/Farewell.wav",
                                                    "voice-missing voice/pt-BR/Farewell.wav"));
}

}  // namespace
}  // namespace kiln::testing
