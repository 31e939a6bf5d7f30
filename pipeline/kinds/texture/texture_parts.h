// A cube map of six files, an array of numbered files and a texture of packed channels are each
// made by a step of `RequestType::kMerge`, which their images' own steps ask for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "pipeline/job/conversion.h"
#include "pipeline/kinds/texture/source_image.h"
#include "pipeline/kinds/texture/texture_settings.h"

namespace kiln::pipeline {

/// An image's place in a texture that is made from several files.
struct PartPlace {
    std::string texture;
    std::uint64_t number = 0;  ///< A face or a layer has this.
    std::string suffix;        ///< An image that gives channels has this.
};

/// Returns the image's place, if the rules and its name make it a face, a layer or a channel.
std::optional<PartPlace> find_part_place(const std::string& asset, SourceImage& source,
                                         const TextureSettings& settings, const Options& options);

/// Hands the file on to the step that makes that texture.
void hand_on_part(const PartPlace& place, const SourceImage& source, const Reading& reading,
                  const TextureSettings& settings, Conversion& conversion);

/// Runs that step: reads the files that were handed on, and adds their texture.
void combine_parts(Conversion& conversion);

}  // namespace kiln::pipeline
