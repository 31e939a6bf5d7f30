#pragma once

#include "formats/pack/pack_writer.h"
#include "formats/sound/recording.h"
#include "kiln/sound.h"

namespace kiln::pipeline {

formats::OwnedEntry pcm_entry(std::string name, const formats::Recording& recording);

/// The recording must be at `kOpusRate`.
formats::OwnedEntry opus_entry(std::string name, const formats::Recording& recording,
                               int bits_per_second);

/// Throws `FormatError`.
formats::Recording decode_sound(const Sound& sound);

}  // namespace kiln::pipeline
