// Scenes name their pictures and each other by paths on the artist's own machine.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// The sources that a path in the file at `from` most likely means, in any letter case and with any
/// of these extensions. More than one are equally likely, and have different asset names.
///
/// Ever shorter ends of the path are tried, beside that file and under assets/. Then any source
/// with the same file name will do: the one whose folders are most like the path's, or the nearest.
std::vector<std::string> search_for_source(const std::string& from, std::string path,
                                           std::span<const std::string_view> extensions,
                                           Conversion& conversion);

/// The last of those steps alone, which never gives the file at `from` itself. It suits scenes,
/// where a rig and its animation often share their name.
std::vector<std::string> search_by_file_name(const std::string& from, std::string path,
                                             std::span<const std::string_view> extensions,
                                             Conversion& conversion);

}  // namespace kiln::pipeline
