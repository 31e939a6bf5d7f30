#include "formats/jpeg/jpeg.h"

#include <stb_image_write.h>

#include <algorithm>
#include <utility>

#include "formats/bytes/byte_reader.h"

namespace kiln::formats {

int check_jpeg_frame(Bytes file) {
    constexpr int kMarkerStart = 0xff;
    ByteReader reader(file);
    // As libjpeg does, this skips stray bytes between segments, and padding before a marker.
    for (int previous = 0; reader.remaining() > 0;) {
        const int marker = reader.byte();
        const bool is_marker = std::exchange(previous, marker) == kMarkerStart;
        const bool stands_alone = marker <= 1 || (marker >= 0xd0 && marker <= 0xd9);
        if (!is_marker || stands_alone || marker == kMarkerStart) {
            continue;
        }
        const std::uint32_t length = reader.big_endian(2);
        const bool is_table = marker == 0xc4 || marker == 0xc8 || marker == 0xcc;
        if (marker >= 0xc0 && marker <= 0xcf && !is_table) {
            reader.skip(1);  // The frame's header starts with the bits of a sample.
            const std::uint32_t height = reader.big_endian(2);
            check_image_size(reader.big_endian(2), height);
            return reader.byte();
        }
        reader.skip(std::max(length, 2U) - 2);
    }
    return 0;
}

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
