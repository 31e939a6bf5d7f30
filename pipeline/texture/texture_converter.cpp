#include "pipeline/texture/texture_converter.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/bc/encode.h"
#include "formats/bytes/format_error.h"
#include "formats/pack/texture_entry.h"
#include "pipeline/core/asset_name.h"
#include "pipeline/job/uses.h"
#include "pipeline/texture/image_file.h"
#include "pipeline/texture/mips.h"

namespace kiln::pipeline {
namespace {

using formats::Image;

struct TextureSettings {
    PixelFormat format = PixelFormat::kRgba8;
    TextureUsage usage = TextureUsage::kColor;
    bool mips = true;
};

TextureSettings read_settings(const Options& options) {
    static const std::map<std::string, PixelFormat> kFormats{{"rgba8", PixelFormat::kRgba8},
                                                             {"bc1", PixelFormat::kBc1},
                                                             {"bc3", PixelFormat::kBc3},
                                                             {"bc4", PixelFormat::kBc4},
                                                             {"bc5", PixelFormat::kBc5}};
    static const std::map<std::string, TextureUsage> kUsages{{"color", TextureUsage::kColor},
                                                             {"data", TextureUsage::kData},
                                                             {"normal", TextureUsage::kNormal}};
    TextureSettings settings{.format = kFormats.at(options.text("format")),
                             .mips = options.flag("mips")};
    const std::vector<std::string> uses = options.list(kUsedAsKey);
    if (options.has("usage")) {
        settings.usage = kUsages.at(options.text("usage"));
    } else if (std::ranges::count(uses, "normal") > 0) {
        settings.usage = TextureUsage::kNormal;
    } else if (uses == std::vector<std::string>{"data"} || settings.format == PixelFormat::kBc4 ||
               settings.format == PixelFormat::kBc5) {
        // Graphics cards have no sRGB form of these.
        settings.usage = TextureUsage::kData;
    }
    return settings;
}

bool keeps_alpha(PixelFormat format) {
    return format == PixelFormat::kRgba8 || format == PixelFormat::kBc3;
}

/// Magenta and black squares.
Image placeholder_image() {
    Image image = formats::make_image(8, 8);
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t x = 0; x < image.width; ++x) {
            const std::uint8_t lit = (x / 4 + y / 4) % 2 == 0 ? 255 : 0;
            image.row(y)[x] = {lit, 0, lit, 255};
        }
    }
    return image;
}

formats::EncodedTexture encode(const Image& image, const TextureSettings& settings) {
    formats::EncodedTexture texture{image.width, image.height, settings.format, settings.usage, {}};
    const auto add_level = [&](const Image& level) {
        texture.mips.push_back(formats::encode_pixels(level, settings.format));
    };
    add_level(image);
    if (settings.mips) {
        make_mips(image, settings.usage, add_level);
    }
    return texture;
}

/// A picture that lies in a scene's file comes in the scene's object, under the step's name.
Image read_embedded(Conversion& conversion, TextureUsage usage) {
    const Job& job = conversion.job();
    const Buffer object = conversion.read_object(job.inputs.at(0));
    try {
        return read_image(
            Pack::open(object)->find(Kind::kIntermediate, hash_name(job.subject))->bytes, usage);
    } catch (const formats::FormatError& error) {
        conversion.report({Code::kFileUnreadable,
                           fmt::format("its embedded picture \"{}\" cannot be read: {}",
                                       asset_name(job.subject), error.what()),
                           job.inputs[0].path});
        return placeholder_image();
    }
}

formats::EncodedTexture make_texture(Conversion& conversion) {
    const TextureSettings settings = read_settings(conversion.options());
    if (conversion.job().action == Action::kPlaceholder) {
        return encode(placeholder_image(), settings);
    }
    const Image image = conversion.job().action == Action::kCombine
                            ? read_embedded(conversion, settings.usage)
                            : read_image(conversion.read_source(), settings.usage);
    if (!keeps_alpha(settings.format) && !formats::is_opaque(image)) {
        conversion.report(
            {Code::kAlphaLost,
             fmt::format("the picture has transparency, which {} cannot hold; give it "
                         "bc3 or rgba8 in a rule, or remove its alpha channel",
                         conversion.options().text("format"))});
    }
    return encode(image, settings);
}

}  // namespace

void convert_texture(Conversion& conversion) {
    const formats::EncodedTexture texture = make_texture(conversion);
    conversion.add(formats::texture_entry(asset_name(conversion.job().subject), texture));
}

}  // namespace kiln::pipeline
