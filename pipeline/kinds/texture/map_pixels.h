// Whether an image's pixels are those of a material's map. Each function looks at a sample of them.
#pragma once

#include "formats/image/image.h"

namespace kiln::pipeline {

/// How strongly an image's name or use suggests a normal map. With a stronger hint, its pixels may
/// be further from unit vectors.
enum class NormalHint {
    kWeak,    ///< Its name has a word such as "normal", which the state of a button has too.
    kLikely,  ///< That name is also in the style of a texture library or of Unreal.
    kStrong,  ///< Its name gives a convention, or a material uses it as a bump map.
};

/// Returns whether the pixels are unit vectors that on the whole point out of the image.
bool holds_normals(const formats::Image& image, NormalHint hint);

/// Returns whether the pixels are gray or red alone, or are glTF's roughness and metalness.
bool holds_plain_numbers(const formats::Image& image);

/// Returns whether most of the image's edge is clear, as that of a sprite or an icon is.
bool has_clear_border(const formats::Image& image);

}  // namespace kiln::pipeline
