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
    const int16_t* samples;  ///< For PCM, frame by frame.
    size_t packet_count;     ///< For Opus, whose first `lead_in` frames are not part of the sound.
    uint32_t lead_in;
    uint64_t opaque[10];
} KilnSound;

KilnError kiln_sound_open(KilnEntry entry, KilnSound* sound);
KilnBytes kiln_sound_packet(const KilnSound* sound, size_t index);

/// The id of a label's spoken line, for `kiln_find_localized`.
KilnId kiln_voice_of(KilnId label);

#ifdef __cplusplus
}
#endif
