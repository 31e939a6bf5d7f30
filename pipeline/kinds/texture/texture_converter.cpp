#include "pipeline/kinds/texture/texture_converter.h"

#include <fmt/format.h>

#include "formats/bytes/format_error.h"
#include "kiln/texture.h"
#include "pipeline/kinds/texture/image_file.h"
#include "pipeline/kinds/texture/normal_map.h"
#include "pipeline/kinds/texture/spec/settings.h"
#include "pipeline/kinds/texture/sprite_cutting.h"
#include "pipeline/kinds/texture/sprite_gathering.h"
#include "pipeline/kinds/texture/texel.h"
#include "pipeline/kinds/texture/texture_output.h"
#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

using formats::BasicImage;
using formats::FloatPixel;
using formats::Image;
using formats::Pixel;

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

class TextureStep {
public:
    explicit TextureStep(Conversion& conversion)
        : conversion_(conversion),
          job_(conversion.job()),
          name_(asset_name(job_.subject)),
          settings_(read_texture_settings(job_.options)),
          is_embedded_(job_.action == Action::kCombine),
          is_in_atlas_(job_.options.get(texture_settings::kAtlas) && !is_embedded_) {}

    void run() {
        if (job_.action == Action::kPlaceholder) {
            add_placeholder();
        } else if (settings_.format == PixelFormat::kRgba16f && is_in_atlas_) {
            conversion_.report({Code::kAtlasConflict,
                                "an atlas cannot be rgba16f; give the image another format, or "
                                "take it out of the atlas"});
        } else {
            convert();
        }
        if (job_.options.get(texture_settings::kWords)) {
            ask_for_translations();
        }
    }

private:
    void add_placeholder() { add<Pixel>({{0, placeholder_image()}}); }

    void convert() {
        try {
            if (settings_.format == PixelFormat::kRgba16f) {
                add(read_levels<FloatPixel>());
            } else {
                add(read_levels<Pixel>());
            }
        } catch (const formats::FormatError& error) {
            if (!is_embedded_) {
                throw;
            }
            conversion_.report(
                {Code::kFileUnreadable,
                 fmt::format("its embedded image \"{}\" cannot be read: {}", name_, error.what()),
                 job_.inputs[0].path});
            add_placeholder();
        }
    }

    /// An image that lies in a scene's file comes in the scene's object, under the step's name.
    Buffer read_input(const Input& input) const {
        if (!is_embedded_) {
            return Conversion::read_source(input);
        }
        const Buffer object = conversion_.read_object(input);
        const Bytes file =
            Pack::open(object)->find(Kind::kIntermediate, hash_name(job_.subject))->bytes;
        return {file.begin(), file.end()};
    }

    template <class P>
    BasicImage<P> read(Bytes file, TextureUsage usage, bool cuts_off = false) {
        const ImageRequest request{
            usage, cuts_off, [&](std::size_t pixels) {
                conversion_.reserve_memory(memory_for(pixels, settings_.format));
            }};
        if constexpr (std::is_same_v<P, Pixel>) {
            return read_image(file, request);
        } else {
            return read_float_image(file, request);
        }
    }

    template <class P>
    BasicImage<P> read_top() {
        const Buffer file = read_input(job_.inputs.at(0));
        if (!stated_usage(job_.options) && is_named_as_normal_map(name_) &&
            looks_like_normal_map(read<Pixel>(file, TextureUsage::kNormal, true))) {
            settings_.usage = TextureUsage::kNormal;
        }
        return read<P>(file, settings_.usage);
    }

    template <class P>
    Levels<P> read_levels() {
        Levels<P> levels;
        levels[0] = read_top<P>();
        for (const Input& painted : std::span(job_.inputs).subspan(1)) {
            try {
                add_painted(painted, levels);
            } catch (const formats::FormatError& error) {
                conversion_.report({Code::kFileUnreadable, error.what(), painted.path});
            }
        }
        return levels;
    }

    template <class P>
    void add_painted(const Input& input, Levels<P>& levels) {
        const std::uint64_t number = split_number(asset_name(input.path)).number;
        const BasicImage<P>& top = levels[0];
        const auto last =
            static_cast<std::uint64_t>(std::bit_width(std::max(top.width, top.height))) - 1;
        const auto refuse = [&](const std::string& message) {
            conversion_.report({Code::kMipMisfit, message, input.path});
        };
        if (is_in_atlas_) {
            refuse("an image in an atlas has no mips of its own; delete this file");
            return;
        }
        if (number == 0 || number > last || levels.contains(number)) {
            refuse(fmt::format("{} has one each of the mips 1 to {}; rename or delete this file",
                               job_.subject, last));
            return;
        }
        BasicImage<P> level = read<P>(read_input(input), settings_.usage);
        const std::uint32_t width = mip_side(top.width, number);
        const std::uint32_t height = mip_side(top.height, number);
        if (level.width != width || level.height != height) {
            refuse(fmt::format("this is {}×{}, and mip {} of {} is {}×{}; resize it", level.width,
                               level.height, number, job_.subject, width, height));
            return;
        }
        levels[number] = std::move(level);
    }

    void check_alpha(const Levels<Pixel>& levels) {
        const auto is_opaque = [](const auto& it) { return formats::is_opaque(it.second); };
        if (!keeps_alpha(settings_.format) && !std::ranges::all_of(levels, is_opaque)) {
            conversion_.report(
                {Code::kAlphaLost,
                 fmt::format("the image has transparency, which {} cannot hold; give it "
                             "bc7 or bc3 in a rule, or remove its alpha channel",
                             describe(settings_.format)),
                 job_.inputs.at(0).path});
        }
    }

    template <class P>
    void add(Levels<P> levels) {
        if constexpr (std::is_same_v<P, Pixel>) {
            check_alpha(levels);
            if (is_in_atlas_) {
                add_to_atlas(levels[0], settings_, conversion_);
                return;
            }
        }
        if (!is_embedded_ &&
            (is_frame(job_.options) || job_.options.get(texture_settings::kHotSpot))) {
            add_whole_sprite(levels[0].width, levels[0].height, conversion_);
        }
        add_texture(name_, std::move(levels), settings_, conversion_);
    }

    void ask_for_translations() {
        const bool is_animated = is_frame(job_.options);
        const std::string name(without_language(is_animated ? split_number(name_).stem : name_));
        conversion_.refer({is_animated || is_in_atlas_ ? Kind::kSprite : Kind::kTexture,
                           name + std::string(kInEachLanguage), Code::kPictureUntranslated,
                           "the image holds words"});
    }

    Conversion& conversion_;
    const Job& job_;
    std::string name_;
    TextureSettings settings_;
    bool is_embedded_;
    bool is_in_atlas_;
};

}  // namespace

void convert_texture(Conversion& conversion) {
    const Job& job = conversion.job();
    if (job.action == Action::kCombine && job.request != RequestType::kHandOver) {
        combine_sprites(conversion);
    } else {
        TextureStep(conversion).run();
    }
}

}  // namespace kiln::pipeline
