#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/job/conversion.h"
#include "pipeline/kinds/texture/image_file.h"
#include "pipeline/kinds/texture/layers.h"

namespace kiln::pipeline {

/// What a source's pixels mean, and what has to be done to them as they are read.
struct Reading {
    TextureUsage usage = TextureUsage::kColor;
    bool flips_green = false;  ///< This turns a DirectX normal map into an OpenGL one.
    bool is_precise = false;   ///< Whether a file of 16 bits must keep them.
};

/// An image file of any format. Its functions throw `FormatError`.
class SourceImage {
public:
    /// `path` is the name by which warnings refer to the file.
    SourceImage(Buffer file, std::string path, Conversion& conversion);

    const std::string& path() const { return path_; }

    /// Returns the file's bytes, which last until it is read.
    const Buffer& file() const { return file_; }

    /// Returns whether its values may lie outside 0 to 1.
    bool holds_floats() const { return holds_floats_; }

    /// Returns the content of a DDS or a KTX2 file, or nothing for any other.
    const std::optional<formats::StoredTexture>& stored() const { return stored_; }

    /// Returns the stored values of the first image, clamped to fit bytes.
    const formats::Image& peek();

    /// Returns all images and mips that the file holds, in any type of pixel. It frees the file,
    /// and so can be called only once.
    template <class P>
    Layers<P> read(const Reading& reading);

    /// Does the same for the first image's level 0 alone, and warns if the file has other images.
    template <class P>
    formats::BasicImage<P> read_first(const Reading& reading) {
        keep_first_image();
        return std::move(read<P>(reading).at(0).at(0));
    }

private:
    ImageRequest request(TextureUsage usage, PixelFormat like);
    void warn(const std::string& message);
    void keep_first_image();

    template <class P>
    formats::BasicImage<P> decode(std::size_t level, std::size_t layer, const Reading& reading);

    Buffer file_;
    std::string path_;
    Conversion& conversion_;
    bool holds_floats_;
    std::vector<std::string> warnings_;
    std::optional<formats::StoredTexture> stored_;
    std::optional<formats::Image> peeked_;
};

/// Returns whether a file is a WebP, a KTX2 or a DDS. Kiln 0.1 skipped these, so a project may hold
/// them unused, and they give way to any other image.
bool is_yielding_image(std::string_view path);

/// Returns whether the job's source is such a file. An error in it becomes a warning.
bool fails_softly(const Job& job);

}  // namespace kiln::pipeline
