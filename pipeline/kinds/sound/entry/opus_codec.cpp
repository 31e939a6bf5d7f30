#include "pipeline/kinds/sound/entry/opus_codec.h"

#include <opus.h>
#include <opus_multistream.h>

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <memory>

#include "formats/bytes/format_error.h"
#include "formats/sound/speakers.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kLargestPacket = 1500;  ///< For each stream.

/// One of libopus's two encoders.
struct PacketEncoder {
    /// Returns the packet's size, or libopus's error.
    std::function<int(std::span<const float> frames, std::span<unsigned char> packet)> encode;
    opus_int32 lead_in = 0;
    OpusLayout layout;
};

int checked(int result) {
    if (result < 0) {
        throw formats::FormatError(std::string("Opus refuses the sound: ") + opus_strerror(result));
    }
    return result;
}

PacketEncoder plain_encoder(const formats::Recording& recording, int bits_per_second) {
    int error = 0;
    const std::shared_ptr<OpusEncoder> state(
        opus_encoder_create(kOpusRate, static_cast<int>(recording.channels), OPUS_APPLICATION_AUDIO,
                            &error),
        opus_encoder_destroy);
    checked(error);
    PacketEncoder encoder;
    checked(opus_encoder_ctl(state.get(), OPUS_SET_BITRATE(bits_per_second)));
    checked(opus_encoder_ctl(state.get(), OPUS_GET_LOOKAHEAD(&encoder.lead_in)));
    encoder.encode = [state](std::span<const float> frames, std::span<unsigned char> packet) {
        return opus_encode_float(state.get(), frames.data(), kOpusPacketFrames, packet.data(),
                                 static_cast<opus_int32>(packet.size()));
    };
    return encoder;
}

/// Returns the channel of the recording that goes to each of the encoder's. For the usual speakers
/// libopus takes them in the order of Vorbis.
std::vector<std::size_t> channels_for_encoder(const formats::Recording& recording,
                                              bool has_usual_speakers) {
    const formats::ChannelSpeakers speakers = formats::vorbis_speakers(recording.channels);
    std::vector<std::size_t> channels(recording.channels);
    for (std::size_t index = 0; index < channels.size(); ++index) {
        channels[index] =
            has_usual_speakers ? std::popcount(recording.speakers & (speakers[index] - 1)) : index;
    }
    return channels;
}

/// With the usual speakers, libopus couples their pairs and spends little on the LFE.
PacketEncoder surround_encoder(const formats::Recording& recording, int bits_per_second) {
    constexpr int kSurroundFamily = 1;
    constexpr int kSeparateFamily = 255;
    const bool has_usual_speakers = recording.speakers == usual_speakers(recording.channels);
    PacketEncoder encoder;
    std::array<unsigned char, kMaxSoundChannels> mapping{};
    int error = 0;
    const std::shared_ptr<OpusMSEncoder> state(
        opus_multistream_surround_encoder_create(
            kOpusRate, static_cast<int>(recording.channels),
            has_usual_speakers ? kSurroundFamily : kSeparateFamily, &encoder.layout.streams,
            &encoder.layout.coupled_streams, mapping.data(), OPUS_APPLICATION_AUDIO, &error),
        opus_multistream_encoder_destroy);
    checked(error);
    checked(opus_multistream_encoder_ctl(state.get(), OPUS_SET_BITRATE(bits_per_second)));
    checked(opus_multistream_encoder_ctl(state.get(), OPUS_GET_LOOKAHEAD(&encoder.lead_in)));
    const std::vector<std::size_t> channels = channels_for_encoder(recording, has_usual_speakers);
    for (std::size_t index = 0; index < channels.size(); ++index) {
        encoder.layout.mapping.at(channels[index]) = mapping.at(index);
    }
    encoder.encode = [state, channels](std::span<const float> frames,
                                       std::span<unsigned char> packet) {
        std::vector<float> ordered(frames.size());
        for (std::size_t at = 0; at < frames.size(); ++at) {
            const std::size_t channel = at % channels.size();
            ordered[at] = frames[at - channel + channels[channel]];
        }
        return opus_multistream_encode_float(state.get(), ordered.data(), kOpusPacketFrames,
                                             packet.data(), static_cast<opus_int32>(packet.size()));
    };
    return encoder;
}

}  // namespace

OpusPackets encode_opus(const formats::Recording& recording, int bits_per_second) {
    const PacketEncoder encoder = recording.channels <= 2
                                      ? plain_encoder(recording, bits_per_second)
                                      : surround_encoder(recording, bits_per_second);
    OpusPackets packets{.lead_in = static_cast<std::uint32_t>(encoder.lead_in),
                        .layout = encoder.layout};
    std::vector<float> part(std::size_t{kOpusPacketFrames} * recording.channels);
    std::vector<unsigned char> packet(kLargestPacket * std::max(encoder.layout.streams, 1));
    std::span<const float> rest = recording.samples;
    while (packets.ends.size() * kOpusPacketFrames <
           std::size_t{recording.frame_count()} + packets.lead_in) {
        const std::span<const float> taken = rest.first(std::min(part.size(), rest.size()));
        std::fill(std::ranges::copy(taken, part.begin()).out, part.end(), 0.0F);
        rest = rest.subspan(taken.size());
        append(packets.bytes,
               std::as_bytes(std::span(packet).first(checked(encoder.encode(part, packet)))));
        packets.ends.push_back(static_cast<std::uint32_t>(packets.bytes.size()));
    }
    return packets;
}

std::vector<float> decode_opus(const Sound& sound) {
    int error = 0;
    const OpusLayout layout = sound.opus_layout();
    const std::unique_ptr<OpusMSDecoder, void (*)(OpusMSDecoder*)> decoder(
        opus_multistream_decoder_create(kOpusRate, static_cast<int>(sound.channels()),
                                        layout.streams, layout.coupled_streams,
                                        layout.mapping.data(), &error),
        opus_multistream_decoder_destroy);
    checked(error);
    const std::size_t packet_samples = std::size_t{kOpusPacketFrames} * sound.channels();
    std::vector<float> samples(sound.packet_count() * packet_samples);
    for (std::size_t index = 0; index < sound.packet_count(); ++index) {
        const Bytes packet = sound.packet(index);
        checked(opus_multistream_decode_float(
            decoder.get(), reinterpret_cast<const unsigned char*>(packet.data()),
            static_cast<int>(packet.size()), &samples[index * packet_samples], kOpusPacketFrames,
            0));
    }
    samples.erase(samples.begin(),
                  samples.begin() + std::ptrdiff_t{sound.lead_in()} * sound.channels());
    samples.resize(std::size_t{sound.frame_count()} * sound.channels());
    return samples;
}

}  // namespace kiln::pipeline
