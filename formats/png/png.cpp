#include "formats/png/png.h"

#include <png.h>

#include <csetjmp>
#include <cstring>
#include <new>
#include <optional>
#include <string>
#include <utility>

#include "formats/bytes/byte_reader.h"
#include "formats/bytes/format_error.h"
#include "formats/deflate/deflate.h"
#include "formats/png/plain_png.h"

namespace kiln::formats {
namespace {

/// libpng's simplified reader converts gamma, so this uses the full one. That reports errors by
/// `longjmp`, and so the functions that call it own nothing with a destructor.
class PngReader {
public:
    explicit PngReader(Bytes file)
        : rest_(file),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) {
            throw std::bad_alloc();
        }
        png_set_read_fn(png_, this, on_read);
    }
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;

    template <class P>
    BasicImage<P> read() {
        if (!read_header()) {
            throw_damaged(error_);
        }
        const std::uint32_t width = png_get_image_width(png_, info_);
        const std::uint32_t height = png_get_image_height(png_, info_);
        check_image_size(width, height);
        if (png_get_rowbytes(png_, info_) * height / kBestDeflateRatio > rest_.size()) {
            throw_damaged("it is far too short for its pixels");
        }
        BasicImage<P> image = make_image<P>(width, height);
        if (!read_pixels(image)) {
            throw_damaged(error_);
        }
        return image;
    }

private:
    bool read_header() {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            return false;
        }
        // Kiln's own limit gives the better message.
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Skips every chunk that does not affect the stored values.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);
        return true;
    }

    template <class P>
    bool read_pixels(BasicImage<P>& image) {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            return false;
        }
        png_set_expand(png_);
        if (std::is_same_v<P, Pixel>) {
            png_set_scale_16(png_);
        } else {
            png_set_expand_16(png_);
            png_set_swap(png_);
        }
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (std::size_t y = 0; y < image.height; ++y) {
                png_read_row(png_, reinterpret_cast<png_bytep>(image.row(y).data()), nullptr);
            }
        }
        png_read_end(png_, nullptr);
        return true;
    }

    static void on_read(png_structp png, png_bytep into, std::size_t size) {
        Bytes& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (size > rest.size()) {
            png_error(png, "it ends too early");
        }
        std::memcpy(into, rest.data(), size);
        rest = rest.subspan(size);
    }

    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
        png_longjmp(png, 1);
    }

    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

    Bytes rest_;
    std::string error_;
    png_structp png_;
    png_infop info_;
};

}  // namespace

Image read_png(Bytes file) {
    std::optional<Image> plain = read_plain_png(file);
    return plain ? std::move(*plain) : PngReader(file).read<Pixel>();
}

BasicImage<Rgba<std::uint16_t>> read_png_16_bits(Bytes file) {
    return PngReader(file).read<Rgba<std::uint16_t>>();
}

Bytes find_png_chunk(Bytes file, std::string_view name) {
    constexpr std::size_t kFrameSize = 12;  // A length, a name and a checksum.
    ByteReader reader(file);
    reader.skip(8);
    while (reader.remaining() >= kFrameSize) {
        const std::size_t size = reader.big_endian(4);
        const std::string_view found = text_of(reader.take(4));
        if (size + 4 > reader.remaining() || found == "IEND") {
            break;
        }
        const Bytes content = reader.take(size + 4).first(size);
        if (found == name) {
            return content;
        }
    }
    return {};
}

Buffer write_png(const Image& image) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = image.width;
    png.height = image.height;
    png.format = PNG_FORMAT_RGBA;

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    Buffer file(size);
    if (png_image_write_to_memory(&png, file.data(), &size, 0, image.pixels.data(), 0, nullptr) ==
        0) {
        throw FormatError(png.message);
    }
    file.resize(size);
    return file;
}

}  // namespace kiln::formats
