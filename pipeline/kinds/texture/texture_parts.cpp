#include "pipeline/kinds/texture/texture_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/bytes/format_error.h"
#include "pipeline/job/serialization.h"
#include "pipeline/kinds/texture/channel_packing.h"
#include "pipeline/kinds/texture/cube.h"
#include "pipeline/kinds/texture/step_notes.h"
#include "pipeline/kinds/texture/texture_output.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {
namespace {

using formats::BasicImage;
using formats::FormatError;

struct PartNote {
    PartPlace place;
    TextureSettings settings;
    Reading reading;
    std::vector<ChannelSource> channels;
    bool compresses = false;
};

struct Part {
    PartNote note;
    SourceImage source;
};

class PartsStep {
public:
    explicit PartsStep(Conversion& conversion) : conversion_(conversion) {}

    /// Returns the source that the last `FormatError` was about.
    const std::string& path_at_fault() const { return path_; }

    void run() {
        read_parts();
        const PartNote& first = parts_.front().note;
        TexturePlan plan{first.place.texture, parts_.front().source.path(), first.settings};
        if (!first.channels.empty()) {
            plan.settings.usage = usage_of_red();
        }
        check_agreement(plan.settings);
        const bool holds_floats =
            std::ranges::any_of(parts_, [](const Part& it) { return it.source.holds_floats(); });
        const bool is_precise = plan.settings.format ? plan.settings.names_hdr() : holds_floats;
        if (plan.settings.shape == TextureShape::kCube) {
            check_faces();
            add_cube(std::move(plan), read_in_order<formats::FloatPixel>(), is_precise,
                     conversion_);
        } else if (is_precise) {
            add_flat_or_array<HalfPixel>(std::move(plan));
        } else {
            add_flat_or_array<formats::Pixel>(std::move(plan));
        }
    }

private:
    void read_parts() {
        for (const Input& input : conversion_.job().inputs) {
            path_ = input.path;
            const Buffer object = conversion_.read_object(input);
            const Bytes file = intermediate_in(object, kFileEntry);
            parts_.push_back(
                {deserialize<PartNote>(intermediate_in(object, kNoteEntry)),
                 SourceImage(Buffer(file.begin(), file.end()), input.path, conversion_)});
            if (parts_.back().note.compresses) {
                conversion_.compress();
            }
        }
    }

    TextureUsage usage_of_red() const {
        const auto red = std::ranges::find(parts_, parts_.front().note.channels.front().suffix,
                                           [](const Part& it) { return it.note.place.suffix; });
        return (red != parts_.end() ? *red : parts_.front()).note.settings.usage;
    }

    void check_agreement(const TextureSettings& settings) {
        const Part& first = parts_.front();
        for (const Part& part : parts_) {
            TextureSettings own = part.note.settings;
            own.usage = part.note.channels.empty() ? own.usage : settings.usage;
            const bool has_same_channels =
                serialize(part.note.channels) == serialize(first.note.channels);
            if (own != settings || !has_same_channels) {
                path_ = part.source.path();
                throw FormatError(fmt::format(
                    "it shares {} with {}, but differs in {}; give them the same in a rule",
                    conversion_.job().subject, first.source.path(),
                    has_same_channels ? first_difference(own, settings) : "channels"));
            }
        }
        path_ = first.source.path();
    }

    void check_faces() const {
        for (std::size_t face = 0; face < kCubeFaces; ++face) {
            if (std::ranges::none_of(
                    parts_, [&](const Part& it) { return it.note.place.number == face; })) {
                throw FormatError(
                    fmt::format("the cube map \"{}\" lacks its face {}; add that image, and let "
                                "the same rule match it",
                                parts_.front().note.place.texture, face_word(face)));
            }
        }
    }

    /// Returns the parts by their numbers or by their suffixes. Throws `FormatError` if two have
    /// the same.
    template <class Key>
    std::map<Key, Part*> parts_by(Key PartPlace::* key) {
        std::map<Key, Part*> found;
        for (Part& part : parts_) {
            if (const auto [other, is_new] = found.emplace(part.note.place.*key, &part); !is_new) {
                path_ = part.source.path();
                throw FormatError(
                    fmt::format("{} has the same place in {}; rename or delete one of them",
                                other->second->source.path(), conversion_.job().subject));
            }
        }
        return found;
    }

    /// Reads the faces or the layers, which must have one size and a number each.
    template <class P>
    std::vector<BasicImage<P>> read_in_order() {
        const std::map<std::uint64_t, Part*> by_number = parts_by(&PartPlace::number);
        const std::string& first_path = by_number.begin()->second->source.path();
        std::vector<BasicImage<P>> images;
        for (const auto& [number, part] : by_number) {
            path_ = part->source.path();
            const Extent size = extent_of(
                images.emplace_back(part->source.template read_first<P>(part->note.reading)));
            if (size != extent_of(images[0])) {
                throw FormatError(
                    fmt::format("this is {}×{}, and {} is {}×{}; give the images of {} one size",
                                size.width, size.height, first_path, images[0].width,
                                images[0].height, conversion_.job().subject));
            }
        }
        path_ = first_path;
        return images;
    }

    void check_channels() const {
        const PartNote& first = parts_.front().note;
        if (first.channels.size() > 4) {
            throw FormatError(
                "its rule lists more than four channels; list red, green, blue and alpha");
        }
        for (const ChannelSource& channel : first.channels) {
            const auto gives_it = [&](const Part& it) {
                return it.note.place.suffix == channel.suffix;
            };
            if (!channel.constant && std::ranges::none_of(parts_, gives_it)) {
                throw FormatError(fmt::format(
                    R"(the texture "{0}" lacks its {1} image; add that, or give the channel a default, as in "{1} or 0")",
                    first.place.texture, channel.suffix));
            }
        }
    }

    template <class P>
    BasicImage<P> read_channels(const TextureSettings& settings) {
        check_channels();
        const std::span<const ChannelSource> channels = parts_.front().note.channels;
        const auto colors = channels.first(std::min<std::size_t>(channels.size(), 3));
        std::map<std::string, BasicImage<P>> images;
        for (const auto& [suffix, part] : parts_by(&PartPlace::suffix)) {
            path_ = part->source.path();
            Reading reading = part->note.reading;
            const bool gives_color = std::ranges::count(colors, suffix, &ChannelSource::suffix) > 0;
            reading.usage = gives_color ? settings.usage : TextureUsage::kData;
            images[suffix] = part->source.template read_first<P>(reading);
        }
        return pack_channels(std::move(images), channels,
                             {.wraps = settings.wraps, .threads = conversion_.threads()});
    }

    template <class P>
    void add_flat_or_array(TexturePlan plan) {
        Layers<P> layers = plan.settings.shape == TextureShape::kArray
                               ? as_layers(read_in_order<P>())
                               : as_layers(read_channels<P>(plan.settings));
        add_texture(std::move(plan), std::move(layers), conversion_);
    }

    Conversion& conversion_;
    std::vector<Part> parts_;
    std::string path_;
};

}  // namespace

std::optional<PartPlace> find_part_place(const std::string& asset, SourceImage& source,
                                         const TextureSettings& settings, const Options& options) {
    using namespace texture_settings;
    if (const auto channel =
            read_channel_name(asset, options.get(kChannels), options.get(kChannelsSuffix))) {
        return PartPlace{.texture = channel->texture, .suffix = channel->suffix};
    }
    if (const auto& stored = source.stored(); stored && stored->image_count() > 1) {
        return std::nullopt;
    }
    if (settings.shape == TextureShape::kArray && !options.get(kGrid) && ends_in_number(asset)) {
        const NumberedName name = split_number(asset);
        return PartPlace{name.stem, name.number};
    }
    const auto face = settings.shape == TextureShape::kCube ? read_face_name(asset) : std::nullopt;
    // A panorama may have such a name too, as "mountain_top" has.
    if (face && source.peek().width == source.peek().height) {
        return PartPlace{face->cube, face->index};
    }
    return std::nullopt;
}

void hand_on_part(const PartPlace& place, const SourceImage& source, const Reading& reading,
                  const TextureSettings& settings, Conversion& conversion) {
    const Options& options = conversion.options();
    PartNote note{place, settings, reading, {}, options.get(project_settings::kCompress)};
    if (!place.suffix.empty()) {
        note.channels = options.get(texture_settings::kChannels);
        note.settings.shape = TextureShape::kFlat;
        if (!options.get(texture_settings::kUsage) && !keeps_one_color(note.channels)) {
            note.settings.usage = TextureUsage::kData;
        }
    }
    conversion.add({Kind::kIntermediate, 1, kFileEntry, source.file()});
    hand_on(serialize(note), RequestType::kMerge, "the texture " + place.texture, conversion);
}

void combine_parts(Conversion& conversion) {
    PartsStep step(conversion);
    try {
        step.run();
    } catch (const formats::FormatError& error) {
        conversion.report({Code::kFileUnreadable, error.what(), step.path_at_fault()});
    }
}

}  // namespace kiln::pipeline
