#include "formats/astc/astc.h"

#include <astcenc.h>

#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>

namespace kiln::formats::astc {
namespace {

constexpr astcenc_swizzle kAsItIs{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};

void check(astcenc_error error) {
    if (error != ASTCENC_SUCCESS) {
        throw std::runtime_error(astcenc_get_error_string(error));
    }
}

using Context = std::unique_ptr<astcenc_context, void (*)(astcenc_context*)>;

Context make_context(const Style& style) {
    astcenc_config config{};
    check(astcenc_config_init(
        style.is_srgb ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR, style.block_side, style.block_side,
        1, style.quality == Quality::kBest ? ASTCENC_PRE_THOROUGH : ASTCENC_PRE_FAST, 0, &config));
    astcenc_context* context = nullptr;
    check(astcenc_context_alloc(&config, 1, &context));
    return {context, astcenc_context_free};
}

/// A context takes milliseconds to make, and so is kept for the next caller.
class Lease {
public:
    explicit Lease(const Style& style) : style_(style), context_(take_context(style)) {}
    ~Lease() {
        const std::scoped_lock lock(pool().mutex);
        pool().contexts.emplace(style_, std::move(context_));
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    astcenc_context* context() const { return context_.get(); }

private:
    struct Pool {
        std::mutex mutex;
        std::multimap<Style, Context> contexts;
    };

    static Pool& pool() {
        static Pool pool;
        return pool;
    }

    static Context take_context(const Style& style) {
        const std::scoped_lock lock(pool().mutex);
        const auto idle = pool().contexts.extract(style);
        return idle ? std::move(idle.mapped()) : make_context(style);
    }

    Style style_;
    Context context_;
};

}  // namespace

void encode(const Band& band, const Style& style, std::span<std::byte> into) {
    const Lease lease(style);
    void* slice = const_cast<Pixel*>(band.pixels.data());  // It is only read.
    astcenc_image image{band.width, band.height, 1, ASTCENC_TYPE_U8, &slice};
    check(astcenc_compress_image(lease.context(), &image, &kAsItIs,
                                 reinterpret_cast<std::uint8_t*>(into.data()), into.size(), 0));
}

void decode(Bytes blocks, const Style& style, Image& image) {
    const Lease lease(style);
    void* slice = image.pixels.data();
    astcenc_image out{image.width, image.height, 1, ASTCENC_TYPE_U8, &slice};
    check(astcenc_decompress_image(lease.context(),
                                   reinterpret_cast<const std::uint8_t*>(blocks.data()),
                                   blocks.size(), &out, &kAsItIs, 0));
}

}  // namespace kiln::formats::astc
