#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/glb/glb_file.h"
#include "formats/glb/glb_writer.h"

namespace kiln::formats::glb {

/// The textures that fill the red, green, blue and alpha of one of glTF's images. Each gives the
/// channel that its slot reads, or for `TextureChannel::kRgb`, the one that it fills. One without a
/// name fills its channel with 1, which leaves the factor as it is. A channel without one is
/// unused.
using ChannelSources = std::array<std::optional<MaterialTexture>, 4>;

/// Returns the sources of an image that has this texture in `channel`.
ChannelSources in_channel(const std::optional<MaterialTexture>& texture, TextureChannel channel);

class TextureWriter {
public:
    TextureWriter(const ImageSource& find_image, GlbFile& file)
        : find_image_(find_image), file_(file) {}

    /// Adds a texture, and returns a material's use of it, with the mapping and the sampler of its
    /// first source. That is null if none of the sources has an image.
    Json add(const ChannelSources& sources);

    /// Returns a warning for each source that lost its own mapping by being combined.
    std::vector<std::string> warnings() const { return {warnings_.begin(), warnings_.end()}; }

private:
    void check_mappings(const ChannelSources& sources, const MaterialTexture& first);
    std::optional<std::size_t> add_image(const ChannelSources& sources);
    std::size_t add_once(const char* array, const Json& item);

    const ImageSource& find_image_;
    GlbFile& file_;
    std::map<std::string, std::optional<std::size_t>> images_;
    std::map<Json, std::size_t> added_;
    std::set<std::string> warnings_;
};

}  // namespace kiln::formats::glb
