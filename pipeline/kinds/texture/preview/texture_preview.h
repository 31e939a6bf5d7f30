#pragma once

#include <optional>

#include "formats/image/image.h"
#include "formats/pack/pack_writer.h"
#include "kiln/texture.h"
#include "pipeline/job/job.h"

namespace kiln::pipeline {

/// Returns one layer as a GPU would show it, with no side over `side`. Its pixels are averaged as
/// the usage says.
formats::Image draw_layer(const Texture& texture, std::size_t layer, std::uint32_t side,
                          TextureUsage usage);

/// Returns a thumbnail for a card: a cube map as a cross, and an array's first layers side by side.
/// A 2D texture has no side over `side`, and the others may be half as wide again.
formats::Image draw_texture(const Texture& texture, std::uint32_t side);

/// Returns whether the texture's format keeps an 8-bit image exactly.
bool is_exact(const Texture& texture);

/// Runs a texture's job again, without the compression. Each texture comes with an intermediate
/// entry of its name, whose text is the reason for its format. Returns nothing if its source has
/// changed since.
std::vector<formats::OwnedEntry> convert_uncompressed(Job job);

/// Returns the root mean square of the difference of all their layers' top levels, in the channels
/// that the packed one has. The color of a clear pixel does not count.
double compression_error(const Texture& packed, const Texture& uncompressed);

}  // namespace kiln::pipeline
