// The readers of TGA and PSD, which are Kiln's own. Each input goes to the one that it suits.
#include "formats/bytes/format_error.h"
#include "formats/image/image_type.h"
#include "formats/psd/psd.h"
#include "formats/tga/tga.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace kiln::formats;
    const kiln::Bytes file = std::as_bytes(std::span(data, size));
    try {
        if (image_type(file) == ImageType::kPsd) {
            read_psd<Pixel>(file);
            read_psd<FloatPixel>(file);
        } else {
            read_tga(file);
        }
    } catch (const FormatError&) {
        return 0;
    }
    return 0;
}
