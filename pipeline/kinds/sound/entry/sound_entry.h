#pragma once

#include "formats/pack/pack_writer.h"
#include "formats/sound/recording.h"
#include "kiln/sound.h"

namespace kiln::pipeline {

/// Returns the pack entry of a recording as 16-bit PCM.
formats::OwnedEntry pcm_entry(std::string name, const formats::Recording& recording);

/// Returns the pack entry of a recording as Opus. The recording must be at `kOpusRate`. Throws
/// `FormatError`.
formats::OwnedEntry opus_entry(std::string name, const formats::Recording& recording,
                               int bits_per_second);

/// Decodes a packed sound, with its loop and its speakers. Throws `FormatError`.
formats::Recording decode_sound(const Sound& sound);

}  // namespace kiln::pipeline
