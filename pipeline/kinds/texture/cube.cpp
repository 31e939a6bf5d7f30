#include "pipeline/kinds/texture/cube.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "formats/bytes/format_error.h"
#include "formats/cube_map/cube_map.h"
#include "formats/cube_map/lighting.h"
#include "pipeline/kinds/texture/stretch.h"
#include "pipeline/kinds/texture/texel.h"
#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

using formats::CubeMap;
using formats::FloatImage;

constexpr std::array<std::array<std::string_view, 4>, kCubeFaces> kFaceWords{
    {{"px", "posx", "+x", "right"},
     {"nx", "negx", "-x", "left"},
     {"py", "posy", "top", "up"},
     {"ny", "negy", "bottom", "down"},
     {"pz", "posz", "+z", "front"},
     {"nz", "negz", "-z", "back"}}};

/// Where the faces lie in an image that holds all six.
struct FaceLayout {
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    std::array<std::uint32_t, kCubeFaces> cells{};  ///< They are counted row by row.
    bool turns_last = false;                        ///< Whether -Z is upside down.
};

constexpr std::array kFaceLayouts{
    FaceLayout{6, 1, {0, 1, 2, 3, 4, 5}}, FaceLayout{1, 6, {0, 1, 2, 3, 4, 5}},
    FaceLayout{4, 3, {6, 4, 1, 9, 5, 7}}, FaceLayout{3, 4, {5, 3, 1, 7, 4, 10}, true}};

/// Halving an odd width leaves a pixel over.
bool has_panorama_proportions(const FloatImage& image) {
    return image.width >= 4 &&
           (image.height == image.width / 2 || image.height == (image.width + 1) / 2);
}

std::vector<FloatImage> cut_faces(const FloatImage& image) {
    for (const FaceLayout& layout : kFaceLayouts) {
        const std::uint32_t side = image.width / layout.columns;
        if (extent_of(image) != Extent{side * layout.columns, side * layout.rows}) {
            continue;
        }
        std::vector<FloatImage> faces;
        for (const std::uint32_t cell : layout.cells) {
            faces.push_back(
                cut_cell(image, {{side, side}}, cell % layout.columns, cell / layout.columns));
        }
        if (layout.turns_last) {
            std::ranges::reverse(faces.back().pixels);
        }
        return faces;
    }
    throw formats::FormatError(
        fmt::format("the image is {}×{}, and a cube map needs a panorama of 2:1, a cross of 4:3 or "
                    "3:4, a strip of six "
                    "squares, or six files whose names end in _px, _nx, _py, _ny, _pz and _nz",
                    image.width, image.height));
}

/// The filters of a cube map treat all channels alike, so color is weighted by alpha around them.
void weight_by_alpha(std::span<FloatImage> images, TextureUsage usage) {
    if (usage != TextureUsage::kColor) {
        return;
    }
    for (FloatImage& image : images) {
        for (formats::FloatPixel& pixel : image.pixels) {
            const Texel texel = TexelCodec::read(pixel);
            TexelCodec::write(texel * weights_of(texel), pixel);
        }
    }
}

/// Returns the weighted level 0. With `auto`, a side of any length becomes a multiple of 4.
CubeMap fit_cube(std::vector<FloatImage> images, std::uint32_t side, const TexturePlan& plan,
                 int threads) {
    constexpr std::uint32_t kLeastStretched = 16;
    const TextureSettings& settings = plan.settings;
    Extent size = settings.limited({side, side});
    if (!settings.format && plan.top_blocks.empty() && size.width >= kLeastStretched) {
        size = aligned_size(size, settings);
    }
    weight_by_alpha(images, settings.usage);
    if (images.size() == 1) {
        return formats::cube_from_panorama(images[0], size.width);
    }
    CubeMap cube;
    std::ranges::move(images, cube.begin());
    for (std::size_t count = settings.halvings_for({side, side}); count > 0; --count) {
        cube = formats::halve_cube(cube);
    }
    for (FloatImage& face : cube) {
        if (extent_of(face) != size) {
            face = stretch(face, size, {.usage = TextureUsage::kData, .threads = threads});
        }
    }
    return cube;
}

std::vector<CubeMap> make_cube_mips(CubeMap top, const TextureSettings& settings) {
    const auto count = static_cast<std::size_t>(std::bit_width(top[0].width));
    if (settings.prefilters) {
        // Faces of under 8 texels would show their grid on the roughest surfaces.
        return formats::prefilter_ggx(std::move(top),
                                      count > 4 ? count - 3 : std::min<std::size_t>(count, 2));
    }
    std::vector<CubeMap> mips;
    mips.push_back(std::move(top));
    while (settings.mips && mips.size() < count) {
        mips.push_back(formats::halve_cube(mips.back()));
    }
    return mips;
}

template <class P>
Layers<P> cube_layers(std::vector<CubeMap> mips, TextureUsage usage) {
    Layers<P> layers(kCubeFaces);
    std::vector<Texel> texels;
    for (std::size_t level = 0; level < mips.size(); ++level) {
        for (std::size_t face = 0; face < kCubeFaces; ++face) {
            const FloatImage weighted = std::move(mips[level][face]);
            auto& image = layers[face][level] =
                formats::make_image<P>(weighted.width, weighted.height);
            texels.resize(weighted.width);
            for (std::uint32_t y = 0; y < weighted.height; ++y) {
                read_weighted(weighted.row(y), TextureUsage::kData, texels);
                write_weighted<P>(texels, usage, image.row(y));
            }
        }
    }
    return layers;
}

}  // namespace

std::optional<NamedFace> read_face_name(std::string_view asset) {
    const std::string_view own = without_language(asset);
    for (std::size_t index = 0; index < kCubeFaces; ++index) {
        for (const std::string_view word : kFaceWords[index]) {
            const std::string_view stem =
                own.substr(0, own.size() - std::min(word.size(), own.size()));
            if (own.ends_with(word) &&
                (stem.empty() || stem.find_last_of("_-. /") == stem.size() - 1)) {
                const std::string_view cube =
                    stem.size() > 1 ? stem.substr(0, stem.size() - 1) : "cube";
                return NamedFace{std::string(cube).append(asset.substr(own.size())), index};
            }
        }
    }
    return std::nullopt;
}

std::string_view face_word(std::size_t index) { return kFaceWords.at(index)[0]; }

void add_cube(TexturePlan plan, std::vector<FloatImage> images, bool is_precise,
              Conversion& conversion) {
    TextureSettings& settings = plan.settings;
    const bool is_panorama = images.size() == 1 && has_panorama_proportions(images[0]);
    if (images.size() == 1 && !is_panorama) {
        images = cut_faces(images[0]);
    }
    if (!is_panorama && (images.size() != kCubeFaces || images[0].width != images[0].height)) {
        throw formats::FormatError("a cube map needs six square faces");
    }
    const std::uint32_t source_side = is_panorama ? images[0].width / 4 : images[0].width;
    plan.source_size = {source_side, source_side};
    CubeMap top = fit_cube(std::move(images), source_side, plan, conversion.threads());
    if (settings.has_harmonics) {
        for (const auto& [red, green, blue] : formats::diffuse_harmonics(top)) {
            plan.harmonics.push_back({red, green, blue});
        }
    }
    settings.mips = settings.mips || settings.prefilters;
    plan.fidelity = Fidelity::kSize;
    std::vector<CubeMap> mips = make_cube_mips(std::move(top), settings);
    if (is_precise) {
        add_texture(plan, cube_layers<HalfPixel>(std::move(mips), settings.usage), conversion);
    } else {
        add_texture(plan, cube_layers<formats::Pixel>(std::move(mips), settings.usage), conversion);
    }
}

}  // namespace kiln::pipeline
