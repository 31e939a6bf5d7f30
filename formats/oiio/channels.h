#pragma once

#include <array>
#include <string>
#include <vector>

namespace kiln::formats {

/// Which of a file's channels are the picture. Others, such as depth, are left out.
struct ChannelChoice {
    static constexpr int kNone = -1;

    std::array<int, 3> colors{kNone, kNone, kNone};
    int alpha = kNone;
};

/// An EXR names its channels, and may hold several layers of them, as in "diffuse.R". The picture
/// is the unnamed layer, or Blender's Combined, or the only one. Throws `FormatError`.
ChannelChoice choose_exr_channels(const std::vector<std::string>& names);

}  // namespace kiln::formats
