#include "pipeline/kinds/map/map_converter.h"

#include <fmt/format.h>

#include <set>

#include "formats/tiled/tiled_reader.h"
#include "pipeline/job/source_search.h"
#include "pipeline/kinds/map/entry/map_entry.h"
#include "pipeline/kinds/map/map_files.h"
#include "pipeline/kinds/map/spec/settings.h"
#include "pipeline/kinds/map/spec/spec.h"
#include "pipeline/kinds/scene/spec/spec.h"
#include "pipeline/kinds/sound/spec/spec.h"
#include "pipeline/kinds/terrain/spec/spec.h"
#include "pipeline/kinds/texture/spec/spec.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

namespace tiled = formats::tiled;
using Extensions = std::vector<std::string>;

/// Projects have long held .tmj files that Kiln skipped, often as exports of their maps. A fault in
/// one is a warning, so that it cannot stop such a project's build.
bool is_optional_map(const Conversion& conversion) {
    return canonical(extension_of(conversion.job().subject)) == "tmj" &&
           !conversion.options().get(map_settings::kTiledMap);
}

/// A rule for "levels/*.json" also matches the tilesets and templates that lie beside the maps.
/// A placeholder's job has no inputs, so this reads the file by its path.
bool is_side_file_of_maps(Conversion& conversion) {
    const std::string& path = conversion.job().subject;
    if (std::ranges::count(map_spec().extensions, canonical(extension_of(path))) > 0) {
        return false;
    }
    try {
        std::optional<Buffer> bytes = conversion.read_side_file(path);
        return bytes && tiled::is_tileset_or_template({path, std::move(*bytes)});
    } catch (const formats::FormatError&) {
        return false;
    }
}

/// Returns whether a property's file is of a type that must be an asset. Any other file, such as a
/// script, may be the game's own, and lie outside assets/.
bool is_extension_of_assets(std::string_view extension) {
    const auto takes_it = [&](const ConverterSpec* it) {
        return std::ranges::count(it->extensions, extension) > 0;
    };
    return std::ranges::any_of(
        std::array{&map_spec(), &scene_spec(), &sound_spec(), &terrain_spec(), &texture_spec()},
        takes_it);
}

/// Returns what the texture converter has to know of a tile's image.
std::vector<std::string> uses_of_image(const formats::MapTile& tile) {
    std::vector<std::string> uses{"exact"};
    if (const auto& grid = tile.grid) {
        uses[0] = fmt::format("tiles:{},{},{},{}", grid->tile_width, grid->tile_height,
                              grid->margin, grid->spacing);
    }
    if (tile.transparent_color) {
        uses.push_back(fmt::format("transparent:{:06x}", *tile.transparent_color));
    }
    return uses;
}

/// Turns the paths in a map into the names of assets.
class NameResolver {
public:
    explicit NameResolver(Conversion& conversion) : conversion_(conversion) {}

    void resolve(formats::MapTile& tile) {
        if (tile.image.empty()) {
            return;
        }
        const std::string name = name_of(tile.image, tile.place, image_extensions_)
                                     .value_or(asset_name(path_from(tile.place.file, tile.image)));
        if (textures_.insert(name).second) {
            conversion_.refer(
                {.kind = Kind::kTexture,
                 .name = name,
                 .code = Code::kTextureMissing,
                 .message = fmt::format(
                     "its tiles use \"{}\", which must be an image under assets/", tile.image),
                 .use = "color"});
        }
        for (const std::string& use : uses_of_image(tile)) {
            if (uses_.emplace(name, use).second) {
                conversion_.refer({.kind = Kind::kTexture,
                                   .name = name,
                                   .code = Code::kTextureMissing,
                                   .use = use});
            }
        }
        tile.image = name;
    }

    void resolve(formats::MapPropertyData& property) {
        if (property.type != PropertyType::kFile || property.text.empty()) {
            return;
        }
        const std::string extension = canonical(extension_of(property.text));
        const auto name = name_of(property.text, property.place,
                                  with_base(std::array{std::string_view(extension)}, all_kinds()));
        if (!name && conversion_.is_in_project()) {
            const bool is_optional = property.is_optional || is_optional_map(conversion_) ||
                                     !is_extension_of_assets(extension);
            conversion_.report(
                {is_optional ? Code::kMapIncomplete : Code::kAssetMissing,
                 fmt::format(R"("{}" names "{}", which is not under assets/; pick it again)",
                             property.name, property.text),
                 property.place.file, property.place.line});
        }
        if (name && mentioned_.insert(*name).second) {
            conversion_.refer({.kind = kAnyKind, .name = *name, .is_needed = false});
        }
        property.text = name.value_or(asset_name(property.text));
    }

private:
    std::optional<std::string> name_of(const std::string& path, const formats::FilePlace& place,
                                       const Extensions& extensions) {
        const auto [known, is_new] = names_.try_emplace(path_from(place.file, path));
        if (is_new) {
            const std::vector<std::string> found =
                known->first == place.file
                    ? std::vector{place.file}
                    : search_for_source(place.file, path, extensions, conversion_,
                                        texture_spec().yielding_extensions);
            known->second = found.size() == 1 ? std::optional(asset_name(found[0])) : std::nullopt;
        }
        return known->second;
    }

    Conversion& conversion_;
    Extensions image_extensions_ =
        with_base(texture_spec().extensions, std::array{Kind::kTexture, Kind::kSprite});
    std::map<std::string, std::optional<std::string>> names_;
    std::set<std::string> textures_;
    std::set<std::string> mentioned_;
    std::set<std::pair<std::string, std::string>> uses_;
};

formats::Map read_source(Conversion& conversion) {
    const auto open = [&](const std::string& from, const std::string& path) {
        return open_map_file(from, path, conversion);
    };
    // The tiles of a collection may all be parts of one image.
    std::map<std::string, std::optional<Vec2>> sizes;
    const auto measure = [&](const std::string& from, const std::string& path) {
        const auto [known, is_new] = sizes.try_emplace(path_from(from, path));
        if (is_new) {
            known->second = measure_image(from, path, conversion);
        }
        return known->second;
    };
    const tiled::MapSources sources{
        .open = open,
        .measure = measure,
        .find_projects = [&] { return find_tiled_projects(conversion); },
        .open_project =
            [&](const std::string& path) { return open_tiled_project(path, conversion); }};
    formats::Map map =
        tiled::read_map({conversion.job().subject, conversion.read_source()}, sources);
    for (const auto& [message, place] : map.omissions) {
        conversion.report({Code::kMapIncomplete, message, place.file, place.line});
    }
    NameResolver resolver(conversion);
    for (formats::MapTile& tile : map.tiles) {
        resolver.resolve(tile);
    }
    for_each_property(map, [&](formats::MapPropertyData& it) { resolver.resolve(it); });
    return map;
}

void report_failure(const formats::FormatError& error, const std::string& file,
                    Conversion& conversion) {
    conversion.abandon();
    if (is_optional_map(conversion)) {
        conversion.report({Code::kMapIncomplete,
                           fmt::format("the map {} is not packed: {}",
                                       file_name(conversion.job().subject), error.what()),
                           file, error.line()});
    } else {
        conversion.report({Code::kFileUnreadable, error.what(), file, error.line()});
    }
}

}  // namespace

void convert_map(Conversion& conversion) {
    const std::string name = asset_name(conversion.job().subject);
    if (conversion.job().action == Action::kPlaceholder) {
        // A build that succeeds must not ship an empty map in place of a real one.
        if (!is_optional_map(conversion) && !is_side_file_of_maps(conversion)) {
            conversion.add(map_entry(name, {}));
        }
        return;
    }
    try {
        conversion.add(map_entry(name, read_source(conversion)));
    } catch (const tiled::TiledError& error) {
        if (!is_side_file_of_maps(conversion)) {
            report_failure(error, error.file(), conversion);
        }
    } catch (const formats::FormatError& error) {
        report_failure(error, conversion.job().subject, conversion);
    }
}

}  // namespace kiln::pipeline
