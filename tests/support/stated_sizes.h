// Small files whose headers can state any size. At the default sizes they are valid.
#pragma once

#include <cstdint>
#include <string>

namespace kiln::testing {

/// A progressive JPEG, for all of which libjpeg takes memory at once. It is valid at 64 and 512.
std::string progressive_jpeg(std::uint16_t side = 64);

/// A TIFF of 16×16 pixels in one deflated tile.
std::string tiled_tiff(std::uint32_t tile_side = 16);

/// An OpenEXR image of one channel, with a comment.
std::string commented_exr(std::uint32_t side = 2, std::uint32_t comment_size = 2);

/// A BMP with a palette and run-length coding.
std::string run_length_bmp(std::uint32_t side = 2);

/// A binary PLY of one triangle.
std::string triangle_ply(std::uint32_t vertex_count = 3);

}  // namespace kiln::testing
