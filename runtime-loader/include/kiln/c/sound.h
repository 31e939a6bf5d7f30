// The loader decodes nothing: a game gives the packets to libopus.
#pragma once

#include "kiln/c/packs.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { KILN_PCM16 = 1, KILN_OPUS };

/// A frame is one sample of each channel.
typedef struct KilnSound {
    uint32_t encoding;  ///< `KILN_PCM16` or `KILN_OPUS`.
    uint32_t channels, rate, frame_count;
    uint32_t loop_start, loop_end;
    const int16_t* samples;  ///< The interleaved samples of PCM.
    size_t packet_count;     ///< The packets of Opus, whose first `lead_in` frames are dropped.
    uint32_t lead_in;
    uint64_t opaque[10];
} KilnSound;

/// Verifies an entry and fills the caller's `sound`, which points into the pack. It fails as
/// `KilnEntry` describes.
KilnError kiln_sound_open(KilnEntry entry, KilnSound* sound);

/// Returns an Opus packet in the pack's memory, or no bytes for an index out of range.
KilnBytes kiln_sound_packet(const KilnSound* sound, size_t index);

/// Returns the id of a label's voice line, for `kiln_find_localized`.
KilnId kiln_voice_of(KilnId label);

#ifdef __cplusplus
}
#endif
