// From the values that a file stores to those that an `ImageRequest` asks for.
#pragma once

#include <span>

#include "formats/image/image.h"
#include "pipeline/kinds/texture/image_file.h"

namespace kiln::pipeline {

/// A file's floats are linear color. Its integers, which are scaled to 1, are sRGB.
enum class StoredAs { kIntegers, kFloats };

/// Converts as many pixels as `into` holds. Throws `FormatError` for a value that does not fit.
void convert_values(std::span<const formats::FloatPixel> stored, StoredAs kind,
                    const ImageRequest& request, std::span<formats::Pixel> into);
void convert_values(std::span<const formats::FloatPixel> stored, StoredAs kind,
                    const ImageRequest& request, std::span<formats::FloatPixel> into);
void convert_values(std::span<const formats::FloatPixel> stored, StoredAs kind,
                    const ImageRequest& request, std::span<HalfPixel> into);

}  // namespace kiln::pipeline
