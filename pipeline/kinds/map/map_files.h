// The files that a map names. `from` is the one in which `path` is written.
#pragma once

#include "formats/tiled/element.h"
#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

std::string path_from(const std::string& from, std::string path);

/// If it is not where the path says, it is the one likeliest file of that name.
std::optional<formats::tiled::File> open_map_file(const std::string& from, const std::string& path,
                                                  Conversion& conversion);

/// In pixels. A picture that cannot be read has no size, and its own converter says why.
std::optional<Vec2> measure_picture(const std::string& from, const std::string& path,
                                    Conversion& conversion);

}  // namespace kiln::pipeline
