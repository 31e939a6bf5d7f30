// Joined files, surround channels and loops, in each container.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <opus_multistream.h>
#include <sndfile.h>

#include "kiln/sound.h"
#include "tests/project/project.h"
#include "tests/sounds/encoded_sounds.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Returns a tone in each channel, whose peak is 1,000 times that channel's level.
Samples tones_at(const std::vector<int>& levels, std::size_t frames = 9600, double rate = 48000) {
    Samples samples;
    for (const std::int16_t sample : tone(frames, rate, 1000)) {
        for (const int level : levels) {
            samples.push_back(static_cast<std::int16_t>(sample * level));
        }
    }
    return samples;
}

/// Returns each channel's level as `tones_at` takes it, measured over 2,400 frames.
std::vector<long> levels_in(std::span<const std::int16_t> samples, std::size_t channels,
                            std::size_t first_frame = 4000) {
    std::vector<long> levels;
    for (std::size_t channel = 0; channel < channels; ++channel) {
        double squares = 0;
        for (std::size_t frame = first_frame; frame < first_frame + 2400; ++frame) {
            squares += std::pow(samples[frame * channels + channel], 2);
        }
        levels.push_back(std::lround(std::sqrt(2 * squares / 2400) / 1000));
    }
    return levels;
}

std::string big_endian(std::uint32_t number, std::size_t size) {
    const std::string bytes = raw<std::uint32_t>({number}).substr(0, size);
    return {bytes.rbegin(), bytes.rend()};
}

std::string aiff_with(const std::string& chunks, const Samples& samples, int channels = 1) {
    std::string file =
        encoded(SF_FORMAT_AIFF | SF_FORMAT_PCM_16, samples, 48000, channels).insert(12, chunks);
    return file.replace(4, 4, big_endian(static_cast<std::uint32_t>(file.size() - 8), 4));
}

std::string aiff_chunk(const std::string& name, const std::string& content) {
    return name + big_endian(static_cast<std::uint32_t>(content.size()), 4) + content;
}

TEST(JoinedSounds, AreReadToTheirEndInEachFormat) {
    const auto joined = [](int format) {
        return encoded(format, tones_at({3})) + encoded(format, tones_at({9}, 7000));
    };
    const Project project("", {{"a.ogg", joined(kVorbis)},
                               {"b.opus", joined(kOggOpus)},
                               {"c.flac", joined(kFlac)},
                               {"d.mp3", joined(kMp3)},
                               {"e.wav", joined(SF_FORMAT_WAV | SF_FORMAT_PCM_16)}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    const OpenBuild built(project);
    for (const char* name : {"a", "b", "c", "d", "e"}) {
        const auto sound = built.get<Sound>(name);
        ASSERT_EQ(sound.frame_count(), 16600) << name;
        EXPECT_THAT(levels_in(sound.samples(), 1), ElementsAre(3)) << name;
        EXPECT_THAT(levels_in(sound.samples(), 1, 12000), ElementsAre(9)) << name;
    }
}

TEST(JoinedSounds, TakeTheHighestRateAndAllSpeakersOfTheirParts) {
    const auto joined = [](int format, const Words& comments) {
        return encoded(format, tones_at({3}, 4800, 24000), 24000) +
               encoded(format, tones_at({5, 9}), 48000, 2, comments);
    };
    const Project project(
        "", {{"a.ogg", joined(kVorbis, {"LOOPSTART=100"})}, {"b.mp3", joined(kMp3, {})}});
    const OpenBuild built(project);
    for (const char* name : {"a", "b"}) {
        const auto sound = built.get<Sound>(name);
        ASSERT_EQ(std::tuple(sound.rate(), sound.channels(), sound.frame_count()),
                  std::tuple(48000, 2, 19200));
        EXPECT_THAT(levels_in(sound.samples(), 2), ElementsAre(3, 3)) << name;
        EXPECT_THAT(levels_in(sound.samples(), 2, 14000), ElementsAre(5, 9)) << name;
    }
    EXPECT_EQ(built.get<Sound>("a").loop_start(), 9700);
}

TEST(JoinedSounds, HaveALoopThatReachesIntoTheirLaterParts) {
    const auto joined = [](const Words& comments) {
        return encoded(kVorbis, tone(900), 48000, 1, comments) + encoded(kVorbis, tone(900));
    };
    const Project project("", {{"open.ogg", joined({"LOOPSTART=100"})},
                               {"late.ogg", joined({"LOOPSTART=1000", "LOOPEND=1500"})}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    const OpenBuild built(project);
    EXPECT_EQ(built.get<Sound>("open").loop_end(), 1800);
    EXPECT_EQ(built.get<Sound>("late").loop_start(), 1000);
    EXPECT_EQ(built.get<Sound>("late").loop_end(), 1500);
}

TEST(Mp3s, WithoutALengthTagKeepEveryFrameWhateverSurroundsThem) {
    Samples samples = tones_at({20});
    samples.resize(96000);
    const std::string tagged = encoded(kMp3, samples);
    const std::size_t tag = tagged.find("Xing");
    const std::uint32_t frames = static_cast<unsigned char>(tagged[tag + 11]) + 1U;
    const std::string plain = std::string(tagged).replace(tag, 4, 4, '\0');
    const std::string id3 =
        std::string("ID3\3\0\0\0\0\0\x19TXXX\0\0\0\x0f\0\0\0LOOP_START\0", 32) + "500";
    const Project project(
        "", {{"plain.mp3", plain},
             {"padded.mp3", std::string(700, '\0') + plain + "TAG" + std::string(125, ' ')},
             {"looped.mp3", id3 + plain},
             {"twice.mp3", plain + id3 + plain}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    const OpenBuild built(project);
    EXPECT_EQ(built.get<Sound>("plain").frame_count(), frames * 1152);
    EXPECT_EQ(built.get<Sound>("padded").frame_count(), frames * 1152);
    EXPECT_EQ(built.get<Sound>("twice").frame_count(), 2 * frames * 1152);
    EXPECT_EQ(built.get<Sound>("looped").loop_start(), 500);
}

TEST(SurroundSounds, ComeInTheOrderOfAWavFromEachFormat) {
    const auto core_audio = [](std::uint32_t layout) {
        return aiff_chunk("CHAN", big_endian(layout << 16 | 6, 4) + std::string(8, '\0'));
    };
    // Lossy codecs filter the LFE, so it is silent here.
    const Project project(
        "", {{"a.ogg", encoded(kVorbis, tones_at({1, 3, 2, 5, 6, 0}), 48000, 6)},
             {"b.opus", encoded(kOggOpus, tones_at({1, 3, 2, 5, 6, 0}), 48000, 6)},
             {"c.flac", encoded(kFlac, tones_at({1, 2, 3, 0, 5, 6}), 48000, 6)},
             {"d.aiff", aiff_with(core_audio(124), tones_at({3, 1, 2, 5, 6, 0}), 6)},
             {"e.ogg", encoded(kVorbis, tones_at({1, 3, 2, 7, 8, 5, 6, 0}), 48000, 8)},
             {"f.flac", encoded(kFlac, tones_at({1, 2, 4}), 48000, 3,
                                {"WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x000B"})}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    const OpenBuild built(project);
    for (const char* name : {"a", "b", "c", "d"}) {
        EXPECT_EQ(built.get<Sound>(name).speakers(), 0x3f) << name;
        EXPECT_THAT(levels_in(built.get<Sound>(name).samples(), 6), ElementsAre(1, 2, 3, 0, 5, 6))
            << name;
    }
    EXPECT_THAT(levels_in(built.get<Sound>("e").samples(), 8), ElementsAre(1, 2, 3, 0, 5, 6, 7, 8));
    EXPECT_EQ(built.get<Sound>("f").speakers(),
              speaker::kFrontLeft | speaker::kFrontRight | speaker::kLfe);
    project.kiln({"extract", "f", "-o", "assets/g.wav"});
    EXPECT_EQ(OpenBuild(project).get<Sound>("g").speakers(), 0xb);
}

TEST(SurroundSounds, KeepThatOrderAsOpus) {
    for (const std::vector<int>& levels :
         {std::vector{1, 2, 3, 0, 5, 6}, {1, 2, 3, 0, 5, 6, 7, 8}, {4, 2}}) {
        const auto channels = static_cast<int>(levels.size());
        const Project project("[[rule]]\nmatch = '*'\nencoding = 'opus'",
                              {{"a.wav", wav(tones_at(levels), 48000, channels)}});
        const OpenBuild built(project);
        const auto sound = built.get<Sound>("a");
        const OpusLayout layout = sound.opus_layout();
        OpusMSDecoder* decoder =
            opus_multistream_decoder_create(kOpusRate, channels, layout.streams,
                                            layout.coupled_streams, layout.mapping.data(), nullptr);
        ASSERT_NE(decoder, nullptr);
        Samples samples(sound.packet_count() * kOpusPacketFrames * channels);
        for (std::size_t index = 0; index < sound.packet_count(); ++index) {
            const Bytes packet = sound.packet(index);
            EXPECT_GT(opus_multistream_decode(
                          decoder, reinterpret_cast<const unsigned char*>(packet.data()),
                          static_cast<int>(packet.size()),
                          &samples[index * kOpusPacketFrames * channels], kOpusPacketFrames, 0),
                      0);
        }
        opus_multistream_decoder_destroy(decoder);
        EXPECT_THAT(levels_in(samples, channels), ::testing::ElementsAreArray(levels));
    }
}

TEST(SoundLoops, AreReadFromCommentsInTheSpellingsThatGamesUse) {
    const std::vector<std::pair<Words, std::pair<unsigned, unsigned>>> cases{
        {{"LOOPSTART=1200", "LOOPLENGTH=2400"}, {1200, 3600}},
        {{"LoopEnd=3600", "loop_start=1200"}, {1200, 3600}},
        {{"LOOP_START=0:00.025", "LOOP-END=0.075"}, {1200, 3600}},
        {{"COMMENT=LOOPSTART=1200;LOOPLENGTH=2400"}, {1200, 3600}},
        {{"COMMENT=LOOPPOINT=1200"}, {1200, 9600}}};
    const Project project;
    const std::map<std::string, int> formats{{"ogg", kVorbis}, {"opus", kOggOpus}, {"flac", kFlac}};
    for (const auto& [extension, format] : formats) {
        for (std::size_t index = 0; index < cases.size(); ++index) {
            project.write_source(fmt::format("{0}{1}.{0}", extension, index),
                                 encoded(format, tone(9600), 48000, 1, cases[index].first));
        }
    }
    project.write_source("slow.opus", encoded(kOggOpus, tone(4800), 24000, 1, {"LOOPSTART=1200"}));
    EXPECT_THAT(project.build().faults, IsEmpty());
    const OpenBuild built(project);
    for (const auto& [extension, format] : formats) {
        for (std::size_t index = 0; index < cases.size(); ++index) {
            const auto sound = built.get<Sound>(fmt::format("{}{}", extension, index));
            EXPECT_EQ(std::pair(sound.loop_start(), sound.loop_end()), cases[index].second)
                << extension << index;
        }
    }
    EXPECT_EQ(built.get<Sound>("slow").loop_start(), 600) << "Opus counts at 48 kHz";
}

TEST(SoundLoops, KeepTheirDirectionAndCount) {
    const auto marker = [](std::uint32_t id, std::uint32_t frame) {
        return big_endian(id, 2) + big_endian(frame, 4) + "\2ab" + '\0';
    };
    const std::string marks =
        aiff_chunk("MARK", big_endian(2, 2) + marker(9, 200) + marker(4, 100)) +
        aiff_chunk("INST", std::string(8, '\0') + big_endian(2, 2) + big_endian(4, 2) +
                               big_endian(9, 2) + std::string(6, '\0'));
    const Project project("",
                          {{"a.wav", wav(tone(900), 48000, 1, sampler_chunk({{1, 100, 199, 0}}))},
                           {"b.aiff", aiff_with(marks, tone(900))},
                           {"c.wav", wav(tone(900), 48000, 1, sampler_chunk({{2, 100, 199, 3}}))}});
    project.build();
    project.kiln({"extract", "c", "-o", "assets/d.wav"});
    const OpenBuild built(project);
    const auto loop_of = [&](const char* name) {
        const auto sound = built.get<Sound>(name);
        return std::tuple(sound.loop_start(), sound.loop_end(), sound.loop_direction(),
                          sound.loop_count());
    };
    EXPECT_EQ(loop_of("a"), std::tuple(100, 200, LoopDirection::kPingPong, 0));
    EXPECT_EQ(loop_of("b"), std::tuple(100, 200, LoopDirection::kPingPong, 0));
    EXPECT_EQ(loop_of("c"), std::tuple(100, 200, LoopDirection::kBackward, 3));
    EXPECT_EQ(loop_of("d"), loop_of("c"));
}

}  // namespace
}  // namespace kiln::testing
