#include "pipeline/kinds/sound/entry/sound_entry.h"

#include <algorithm>

#include "formats/pack/entry_builder.h"
#include "formats/sound/sndfile_io.h"
#include "pipeline/kinds/sound/entry/opus_codec.h"

namespace kiln::pipeline {
namespace {

std::uint32_t stored_speakers(const formats::Recording& recording) {
    if (recording.speakers == usual_speakers(recording.channels)) {
        return 0;
    }
    return recording.speakers != 0 ? recording.speakers : layout::kNoSpeakers;
}

layout::SoundHeader header_for(const formats::Recording& recording, SoundEncoding encoding) {
    const formats::SoundLoop loop =
        recording.loop.value_or(formats::SoundLoop{.end = recording.frame_count()});
    return {.encoding = encoding,
            .channels = static_cast<std::uint16_t>(recording.channels),
            .rate = recording.rate,
            .frame_count = recording.frame_count(),
            .loop_start = loop.start,
            .loop_end = loop.end,
            .loop_direction = loop.direction,
            // Some editors save the largest number for a loop without end.
            .loop_count = static_cast<std::uint16_t>(loop.count <= UINT16_MAX ? loop.count : 0),
            .speakers = stored_speakers(recording)};
}

}  // namespace

formats::OwnedEntry pcm_entry(std::string name, const formats::Recording& recording) {
    auto builder = formats::EntryBuilder::with_header<layout::SoundHeader>();
    layout::SoundHeader header = header_for(recording, SoundEncoding::kPcm16);
    header.samples = builder.add(formats::to_16_bits(recording.samples), kAlignment);
    return builder.finish<Sound>(std::move(name), header);
}

formats::OwnedEntry opus_entry(std::string name, const formats::Recording& recording,
                               int bits_per_second) {
    const OpusPackets packets = encode_opus(recording, bits_per_second);
    auto builder = formats::EntryBuilder::with_header<layout::SoundHeader>();
    layout::SoundHeader header = header_for(recording, SoundEncoding::kOpus);
    header.lead_in = packets.lead_in;
    header.packet_ends = builder.add(packets.ends);
    header.packets = builder.add(packets.bytes);
    if (recording.channels > 2) {
        const auto mapping = std::span(packets.layout.mapping).first(recording.channels);
        header.coupled_streams = static_cast<std::uint8_t>(packets.layout.coupled_streams);
        header.opus_mapping = builder.add(std::vector(mapping.begin(), mapping.end()));
    }
    return builder.finish<Sound>(std::move(name), header);
}

formats::Recording decode_sound(const Sound& sound) {
    formats::Recording recording{
        .rate = sound.rate(), .channels = sound.channels(), .speakers = sound.speakers()};
    const formats::SoundLoop loop{sound.loop_start(), sound.loop_end(), sound.loop_direction(),
                                  sound.loop_count()};
    if (loop != formats::SoundLoop{.end = sound.frame_count()}) {
        recording.loop = loop;
    }
    if (sound.encoding() == SoundEncoding::kOpus) {
        recording.samples = decode_opus(sound);
    }
    for (const std::int16_t sample : sound.samples()) {
        recording.samples.push_back(static_cast<float>(sample) / 32768);
    }
    return recording;
}

}  // namespace kiln::pipeline
