#include "formats/jpeg/jpeg.h"

#include <stb_image_write.h>

namespace kiln::formats {

Buffer write_jpeg(const Image& image, int quality) {
    const auto append = [](void* context, void* data, int size) {
        Buffer& file = *static_cast<Buffer*>(context);
        const auto* bytes = static_cast<const std::byte*>(data);
        file.insert(file.end(), bytes, bytes + size);
    };
    Buffer file;
    stbi_write_jpg_to_func(append, &file, static_cast<int>(image.width),
                           static_cast<int>(image.height), 4, image.pixels.data(), quality);
    return file;
}

}  // namespace kiln::formats
