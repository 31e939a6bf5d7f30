#include "pipeline/kinds/texture/channel_packing.h"

#include <algorithm>

#include "pipeline/kinds/texture/spec/map_name.h"
#include "pipeline/kinds/texture/stretch.h"
#include "pipeline/kinds/texture/texel.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {

std::optional<NamedChannel> read_channel_name(std::string_view asset,
                                              std::span<const ChannelSource> sources,
                                              std::string_view packed_suffix) {
    const std::size_t name_start = asset.size() - file_name(asset).size();
    for (const ChannelSource& source : sources) {
        const std::size_t at =
            source.suffix.empty() ? std::string_view::npos : asset.rfind(source.suffix);
        if (at == std::string_view::npos || at < name_start) {
            continue;
        }
        // A resolution may follow, as in "rock_ao_2k", but "rusty_metal_diff" is no "_metal".
        const std::string_view rest = asset.substr(at + source.suffix.size());
        if (holds_only_details(rest.substr(0, rest.find('@')))) {
            return NamedChannel{
                std::string(asset.substr(0, at)).append(canonical(packed_suffix)).append(rest),
                source.suffix};
        }
    }
    return std::nullopt;
}

bool keeps_one_color(std::span<const ChannelSource> sources) {
    const auto is_own = [&](std::size_t channel) {
        return sources[channel].suffix == sources[0].suffix && sources[channel].channel == channel;
    };
    return sources.size() >= 3 && is_own(0) && is_own(1) && is_own(2);
}

template <class P>
formats::BasicImage<P> pack_channels(std::map<std::string, formats::BasicImage<P>> images,
                                     std::span<const ChannelSource> sources, Filter filter) {
    Extent size;
    for (const auto& [suffix, image] : images) {
        size = {std::max(size.width, image.width), std::max(size.height, image.height)};
    }
    filter.usage = TextureUsage::kData;
    for (auto& [suffix, image] : images) {
        if (extent_of(image) != size) {
            image = stretch(image, size, filter);
        }
    }
    std::vector<const formats::BasicImage<P>*> channel_images;
    for (const ChannelSource& source : sources) {
        const auto found = images.find(source.suffix);
        channel_images.push_back(found != images.end() ? &found->second : nullptr);
    }
    const TexelCodec& codec = codec_for(TextureUsage::kData);
    auto packed = formats::make_image<P>(size.width, size.height);
    for (std::size_t at = 0; at < packed.pixels.size(); ++at) {
        Texel texel{0, 0, 0, 1};
        for (std::size_t channel = 0; channel < sources.size(); ++channel) {
            const ChannelSource& source = sources[channel];
            texel[channel] = source.constant.value_or(0);
            if (channel_images[channel] != nullptr) {
                const float value = codec.read(channel_images[channel]->pixels[at])[source.channel];
                texel[channel] = source.is_inverted ? 1 - value : value;
            }
        }
        codec.write(texel, packed.pixels[at]);
    }
    return packed;
}

template formats::Image pack_channels(std::map<std::string, formats::Image>,
                                      std::span<const ChannelSource>, Filter);
template HalfImage pack_channels(std::map<std::string, HalfImage>, std::span<const ChannelSource>,
                                 Filter);

}  // namespace kiln::pipeline
