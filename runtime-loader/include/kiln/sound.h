#pragma once

#include <span>
#include <string_view>

#include "kiln/layout/sound.h"
#include "kiln/pack.h"

namespace kiln {

/// The loader decodes nothing: a game gives the packets to libopus.
class Sound {
public:
    static constexpr Kind kKind = Kind::kSound;
    static constexpr std::uint16_t kVersion = 1;

    static Result<Sound> open(Bytes entry);

    SoundEncoding encoding() const { return header_.encoding; }
    std::uint32_t channels() const { return header_.channels; }
    std::uint32_t rate() const { return header_.rate; }

    /// A frame is one sample of each channel.
    std::uint32_t frame_count() const { return header_.frame_count; }

    /// The frames of the loop that its file marks, or else all of them.
    std::uint32_t loop_start() const { return header_.loop_start; }
    std::uint32_t loop_end() const { return header_.loop_end; }

    /// For `kPcm16`, frame by frame.
    std::span<const std::int16_t> samples() const;

    /// For `kOpus`. The first `lead_in` decoded frames, and those past `frame_count` after them,
    /// are not part of the sound. A packet that is not there is empty.
    std::size_t packet_count() const { return header_.packet_ends.count; }
    Bytes packet(std::size_t index) const;
    std::uint32_t lead_in() const { return header_.lead_in; }

private:
    Bytes bytes_;
    layout::SoundHeader header_;
};

inline constexpr std::string_view kVoiceSuffix = ":voice";

/// A label's spoken line. Ask `LocalizedPacks` for it.
constexpr SoundId voice_of(LabelId label) {
    return SoundId(extend_hash(label.value, kVoiceSuffix));
}

}  // namespace kiln
