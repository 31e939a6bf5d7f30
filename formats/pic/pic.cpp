// This uses stb_image, because OpenImageIO 2.4 reads uncompressed PICs as black.
#include "formats/pic/pic.h"

#include <stb_image.h>

#include <cstring>
#include <memory>

#include "formats/bytes/byte_reader.h"
#include "formats/bytes/format_error.h"

namespace kiln::formats {

Image read_pic(Bytes file) {
    constexpr std::size_t kSizeOffset = 92;
    ByteReader reader(file);
    reader.skip(kSizeOffset);
    const std::uint32_t width = reader.big_endian(2);
    const std::uint32_t height = reader.big_endian(2);
    Image image = make_image(width, height);

    int unused = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                              static_cast<int>(file.size()), &unused, &unused, &unused, 4),
        stbi_image_free);
    if (!pixels) {
        throw_damaged(stbi_failure_reason());
    }
    std::memcpy(image.pixels.data(), pixels.get(), image.bytes().size());
    return image;
}

}  // namespace kiln::formats
