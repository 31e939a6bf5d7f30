#include "pipeline/kinds/sound/entry/sound_entry.h"

#include <opus.h>

#include <algorithm>
#include <memory>

#include "formats/bytes/format_error.h"
#include "formats/pack/entry_builder.h"
#include "formats/sound/sound_file.h"

namespace kiln::pipeline {
namespace {

constexpr int kLargestPacket = 1500;

layout::SoundHeader header_for(const formats::Recording& recording, SoundEncoding encoding) {
    return {.encoding = encoding,
            .channels = static_cast<std::uint16_t>(recording.channels),
            .rate = recording.rate,
            .frame_count = recording.frame_count(),
            .loop_start = recording.loop_start,
            .loop_end = recording.loop_end > 0 ? recording.loop_end : recording.frame_count()};
}

int checked(int result) {
    if (result < 0) {
        throw formats::FormatError(std::string("Opus refuses the sound: ") + opus_strerror(result));
    }
    return result;
}

std::vector<float> decode_opus(const Sound& sound) {
    int error = 0;
    const std::unique_ptr<OpusDecoder, void (*)(OpusDecoder*)> decoder(
        opus_decoder_create(kOpusRate, static_cast<int>(sound.channels()), &error),
        opus_decoder_destroy);
    checked(error);
    const std::size_t packet_samples = std::size_t{kOpusPacketFrames} * sound.channels();
    std::vector<float> samples(sound.packet_count() * packet_samples);
    for (std::size_t index = 0; index < sound.packet_count(); ++index) {
        const Bytes packet = sound.packet(index);
        checked(opus_decode_float(decoder.get(),
                                  reinterpret_cast<const unsigned char*>(packet.data()),
                                  static_cast<int>(packet.size()), &samples[index * packet_samples],
                                  kOpusPacketFrames, 0));
    }
    samples.erase(samples.begin(),
                  samples.begin() + std::ptrdiff_t{sound.lead_in()} * sound.channels());
    samples.resize(std::size_t{sound.frame_count()} * sound.channels());
    return samples;
}

}  // namespace

formats::OwnedEntry pcm_entry(std::string name, const formats::Recording& recording) {
    auto builder = formats::EntryBuilder::with_header<layout::SoundHeader>();
    layout::SoundHeader header = header_for(recording, SoundEncoding::kPcm16);
    header.samples = builder.add(formats::to_16_bits(recording.samples), kAlignment);
    return builder.finish<Sound>(std::move(name), header);
}

formats::OwnedEntry opus_entry(std::string name, const formats::Recording& recording,
                               int bits_a_second) {
    int error = 0;
    const std::unique_ptr<OpusEncoder, void (*)(OpusEncoder*)> encoder(
        opus_encoder_create(kOpusRate, static_cast<int>(recording.channels), OPUS_APPLICATION_AUDIO,
                            &error),
        opus_encoder_destroy);
    checked(error);
    opus_int32 lead_in = 0;
    checked(opus_encoder_ctl(encoder.get(), OPUS_SET_BITRATE(bits_a_second)));
    checked(opus_encoder_ctl(encoder.get(), OPUS_GET_LOOKAHEAD(&lead_in)));

    Buffer packets;
    std::vector<std::uint32_t> ends;
    std::vector<float> part(std::size_t{kOpusPacketFrames} * recording.channels);
    std::span<const float> rest = recording.samples;
    while (ends.size() * kOpusPacketFrames < std::size_t{recording.frame_count()} + lead_in) {
        const std::span<const float> taken = rest.first(std::min(part.size(), rest.size()));
        std::fill(std::ranges::copy(taken, part.begin()).out, part.end(), 0.0F);
        rest = rest.subspan(taken.size());
        std::array<unsigned char, kLargestPacket> packet{};
        const int size = checked(opus_encode_float(encoder.get(), part.data(), kOpusPacketFrames,
                                                   packet.data(), kLargestPacket));
        append(packets, std::as_bytes(std::span(packet).first(size)));
        ends.push_back(static_cast<std::uint32_t>(packets.size()));
    }
    auto builder = formats::EntryBuilder::with_header<layout::SoundHeader>();
    layout::SoundHeader header = header_for(recording, SoundEncoding::kOpus);
    header.lead_in = lead_in;
    header.packet_ends = builder.add(ends);
    header.packets = builder.add(packets);
    return builder.finish<Sound>(std::move(name), header);
}

formats::Recording decode_sound(const Sound& sound) {
    formats::Recording recording{
        sound.rate(), sound.channels(), {}, sound.loop_start(), sound.loop_end()};
    if (sound.encoding() == SoundEncoding::kOpus) {
        recording.samples = decode_opus(sound);
    }
    for (const std::int16_t sample : sound.samples()) {
        recording.samples.push_back(static_cast<float>(sample) / 32768);
    }
    return recording;
}

}  // namespace kiln::pipeline
