#pragma once

#include <optional>

#include "formats/image/image.h"
#include "formats/pack/pack_writer.h"
#include "kiln/texture.h"
#include "pipeline/job/job.h"
#include "pipeline/report/page/content.h"

namespace kiln::pipeline {

/// All but its picture and its error.
page::Facts describe_texture(const Texture& texture);

/// As a graphics card would show it, with no side over `side`.
formats::Image draw_texture(const Texture& texture, std::uint32_t side);

/// Whether its format loses nothing that a picture of eight bits has.
bool is_exact(const Texture& texture);

/// Runs a texture's job again, without the compression. Nothing if its source has changed since.
std::vector<formats::OwnedEntry> convert_uncompressed(Job job);

/// The root mean square of the difference of their top levels, in the channels that the packed one
/// has. The colour of a clear pixel does not count.
double compression_error(const Texture& packed, const Texture& uncompressed);

}  // namespace kiln::pipeline
