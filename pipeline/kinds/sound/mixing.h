#pragma once

#include "formats/sound/recording.h"

namespace kiln::pipeline {

void mix_to_mono(formats::Recording& recording);

/// Its loop moves with it. Throws `FormatError` if it would grow past the limit.
void resample(formats::Recording& recording, std::uint32_t rate);

/// The largest sample, by size.
float peak_of(const formats::Recording& recording);

/// Of its loudest tenth of a second, as the root of the mean square. A constant offset, which
/// cannot be heard, does not count.
float loudness_of(const formats::Recording& recording);

}  // namespace kiln::pipeline
