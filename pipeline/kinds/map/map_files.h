// The files that a map names. `from` is the one in which `path` is written.
#pragma once

#include "formats/tiled/element.h"
#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Returns the path in the project that `path` stands for.
std::string path_from(const std::string& from, std::string path);

/// Reads a file. If it is not where the path says, the one likeliest file of that name is read.
std::optional<formats::tiled::File> open_map_file(const std::string& from, const std::string& path,
                                                  Conversion& conversion);

/// Returns an image's size in pixels. An image that cannot be read has no size, and its own
/// converter says why.
std::optional<Vec2> measure_image(const std::string& from, const std::string& path,
                                  Conversion& conversion);

}  // namespace kiln::pipeline
