#pragma once

#include "formats/pack/pack_writer.h"
#include "formats/sound/recording.h"
#include "kiln/sound.h"

namespace kiln::formats {

OwnedEntry pcm_entry(std::string name, const Recording& recording);

/// The recording has one or two channels at `kOpusRate`.
OwnedEntry opus_entry(std::string name, const Recording& recording, int bits_a_second);

/// Throws `FormatError`.
Recording decode_sound(const Sound& sound);

}  // namespace kiln::formats
