#pragma once

#include <array>
#include <span>
#include <string_view>

#include "kiln/layout/sound.h"
#include "kiln/pack.h"

namespace kiln {

/// The arguments for `opus_multistream_decoder_create`, with which it gives a sound's channels in
/// the order of `Sound::speakers`. For one or two channels, a plain `OpusDecoder` does as well.
struct OpusLayout {
    int streams = 0;
    int coupled_streams = 0;
    std::array<std::uint8_t, kMaxSoundChannels> mapping{};
};

/// A view of a sound. It points into the pack, which must outlive it. The loader decodes nothing: a
/// game gives the Opus packets to libopus.
class Sound {
public:
    static constexpr Kind kKind = Kind::kSound;
    static constexpr std::uint16_t kVersion = 1;

    /// Checks an entry's structure, as `open_entry` does after the checksum. It fails with
    /// `kDamaged`, `kTooNew` or `kMisaligned`.
    static Result<Sound> open(Bytes entry);

    /// Returns whether the sound has PCM samples or Opus packets.
    SoundEncoding encoding() const { return header_.encoding; }

    /// Returns the number of channels.
    std::uint32_t channels() const { return header_.channels; }

    /// Returns the speakers, as bits from `kiln::speaker`. The channels come in the order of those
    /// bits. It is 0 if they belong to no speakers, as in Ambisonics, and keep the source's order.
    std::uint32_t speakers() const;

    /// Returns the frames in a second.
    std::uint32_t rate() const { return header_.rate; }

    /// Returns the length in frames. A frame is one sample of each channel.
    std::uint32_t frame_count() const { return header_.frame_count; }

    /// Returns the first frame of the loop that the source marks, or else 0.
    std::uint32_t loop_start() const { return header_.loop_start; }

    /// Returns the frame after the loop's last, or else `frame_count()`.
    std::uint32_t loop_end() const { return header_.loop_end; }

    /// Returns the way in which the loop is played.
    LoopDirection loop_direction() const { return header_.loop_direction; }

    /// Returns how often the source says to play the loop, or 0 for as long as the game likes.
    std::uint32_t loop_count() const { return header_.loop_count; }

    /// Returns the interleaved samples of a `kPcm16` sound, in the pack's memory. They are empty
    /// for Opus.
    std::span<const std::int16_t> samples() const;

    /// Returns the number of packets of a `kOpus` sound, and 0 for PCM.
    std::size_t packet_count() const { return header_.packet_ends.count; }

    /// Returns an Opus packet in the pack's memory, or no bytes for an index out of range.
    Bytes packet(std::size_t index) const;

    /// Returns how many decoded Opus frames to drop. Keep `frame_count()` frames after those.
    std::uint32_t lead_in() const { return header_.lead_in; }

    /// Returns how the packets of a `kOpus` sound hold its channels.
    OpusLayout opus_layout() const;

private:
    Bytes bytes_;
    layout::SoundHeader header_;
};

/// A voice line is named by its label and this suffix.
inline constexpr std::string_view kVoiceSuffix = ":voice";

/// Returns the id of a label's voice line. Ask `LocalizedPacks` for it.
constexpr SoundId voice_of(LabelId label) {
    return SoundId(extend_hash(label.value, kVoiceSuffix));
}

}  // namespace kiln
