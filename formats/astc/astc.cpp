#include "formats/astc/astc.h"

#include <astcenc.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace kiln::formats::astc {
namespace {

constexpr astcenc_swizzle kIdentitySwizzle{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B,
                                           ASTCENC_SWZ_A};

void check(astcenc_error error) {
    if (error != ASTCENC_SUCCESS) {
        throw std::runtime_error(astcenc_get_error_string(error));
    }
}

using Context = std::unique_ptr<astcenc_context, void (*)(astcenc_context*)>;

astcenc_profile profile_of(const Style& style) {
    switch (style.profile) {
        case Profile::kSrgb: return ASTCENC_PRF_LDR_SRGB;
        case Profile::kHdr: return ASTCENC_PRF_HDR_RGB_LDR_A;
        case Profile::kLinear: break;
    }
    return ASTCENC_PRF_LDR;
}

Context make_context(const Style& style) {
    astcenc_config config{};
    check(astcenc_config_init(
        profile_of(style), style.block_side, style.block_side, 1,
        style.quality == Quality::kBest ? ASTCENC_PRE_THOROUGH : ASTCENC_PRE_FAST, 0, &config));
    astcenc_context* context = nullptr;
    check(astcenc_context_alloc(&config, 1, &context));
    return {context, astcenc_context_free};
}

/// Borrows one of astcenc's contexts from a pool, since making one takes milliseconds.
class PooledContext {
public:
    explicit PooledContext(const Style& style) : style_(style), context_(take_context(style)) {}
    ~PooledContext() {
        const std::scoped_lock lock(pool().mutex);
        pool().contexts.emplace(style_, std::move(context_));
    }
    PooledContext(const PooledContext&) = delete;
    PooledContext& operator=(const PooledContext&) = delete;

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

template <class P>
constexpr astcenc_type kTypeOf = std::is_same_v<P, Pixel> ? ASTCENC_TYPE_U8 : ASTCENC_TYPE_F32;

template <class P>
void compress(const P* pixels, std::uint32_t width, std::uint32_t height, const Style& style,
              std::span<std::byte> into) {
    const PooledContext pooled(style);
    void* slice = const_cast<P*>(pixels);  // It is only read.
    astcenc_image image{width, height, 1, kTypeOf<P>, &slice};
    check(astcenc_compress_image(pooled.context(), &image, &kIdentitySwizzle,
                                 reinterpret_cast<std::uint8_t*>(into.data()), into.size(), 0));
}

template <class P>
void decompress(Bytes blocks, const Style& style, BasicImage<P>& image) {
    const PooledContext pooled(style);
    void* slice = image.pixels.data();
    astcenc_image out{image.width, image.height, 1, kTypeOf<P>, &slice};
    check(astcenc_decompress_image(pooled.context(),
                                   reinterpret_cast<const std::uint8_t*>(blocks.data()),
                                   blocks.size(), &out, &kIdentitySwizzle, 0));
}

FloatPixel storable(FloatPixel pixel) {
    const auto within = [](float value, float most) {
        return value > 0 ? std::min(value, most) : 0;
    };
    return {within(pixel.red, kLargestHalf), within(pixel.green, kLargestHalf),
            within(pixel.blue, kLargestHalf), within(pixel.alpha, 1)};
}

}  // namespace

void encode(const Band& band, const Style& style, std::span<std::byte> into) {
    compress(band.pixels.data(), band.width, band.height, style, into);
}

void encode(const FloatBand& band, const Style& style, std::span<std::byte> into) {
    std::vector<FloatPixel> pixels(band.pixels.size());
    std::ranges::transform(band.pixels, pixels.begin(), storable);
    compress(pixels.data(), band.width, band.height, style, into);
}

void decode(Bytes blocks, const Style& style, Image& image) { decompress(blocks, style, image); }

void decode(Bytes blocks, const Style& style, FloatImage& image) {
    decompress(blocks, style, image);
}

}  // namespace kiln::formats::astc
