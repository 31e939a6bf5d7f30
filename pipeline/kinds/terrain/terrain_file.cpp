#include "pipeline/kinds/terrain/terrain_file.h"

#include <algorithm>

#include "kiln/layout/terrain.h"
#include "pipeline/settings/toml_values.h"

namespace kiln::pipeline {
namespace {

using enum SettingType;
using Specs = std::vector<SettingSpec>;

constexpr std::int64_t kFar = 1'000'000;

/// Of scatters, and of clearings. Each of them may cost a pass over the whole terrain.
constexpr std::size_t kMostOfAKind = 256;

/// In metres. Lengths are divided by one another as floats.
constexpr double kShortest = 0.001;

SettingSpec amount(std::string_view key, std::string_view preset, std::int64_t most = kFar) {
    return {.key = key,
            .type = kAmount,
            .default_value = preset,
            .most = most,
            .required = preset.empty()};
}

SettingSpec number(std::string_view key, std::string_view preset, std::int64_t least = -kFar,
                   std::int64_t most = kFar) {
    return {.key = key,
            .type = kNumber,
            .default_value = preset,
            .least = least,
            .most = most,
            .required = preset.empty()};
}

SettingSpec not_above(std::string_view other, SettingSpec spec) {
    spec.not_above = other;
    return spec;
}

/// Only one that is made from a seed may have the keys that are `only_for` it.
Specs ground_specs() {
    const auto side = [](std::string_view key) -> SettingSpec {
        return {.key = key,
                .type = kInteger,
                .default_value = "256",
                .least = 1,
                .most = kMaxTerrainSide,
                .only_for = "seed"};
    };
    return {{.key = "heightmap", .type = kText},
            {.key = "shape",
             .type = kChoice,
             .default_value = "plasma",
             .choices = {"plasma", "tiling"},
             .only_for = "seed"},
            side("columns"),
            side("rows"),
            {.key = "hill-size",
             .type = kInteger,
             .default_value = "64",
             .least = 1,
             .most = kMaxTerrainSide,
             .only_for = "seed"},
            {.key = "roughness",
             .type = kNumber,
             .default_value = "0.5",
             .most = 1,
             .only_for = "seed"},
            {.key = "seed", .type = kInteger, .default_value = "0", .most = INT64_MAX},
            amount("spacing", "1", 1000),
            not_above("highest", number("lowest", "0")),
            number("highest", "")};
}

Specs scatter_specs() {
    return {{.key = "scene", .type = kText, .required = true},
            amount("apart", ""),
            amount("share", "1", 1),
            number("patch-size", "0", 0),
            not_above("below", number("above", "-1000000")),
            number("below", "1000000"),
            number("steepest", "1", 0),
            not_above("largest", amount("smallest", "1", 1000)),
            amount("largest", "1", 1000)};
}

Specs clearing_specs() {
    return {{.key = "name", .type = kText, .required = true},
            number("x", "", 0),
            number("z", "", 0),
            amount("radius", "")};
}

bool is_ground_key(std::string_view key) {
    return std::ranges::count(ground_specs(), key, &SettingSpec::key) > 0;
}

class FileReader {
public:
    TerrainFile read(toml::table root) {
        TerrainFile file{.scatters = read_list(root, "scatter", scatter_specs()),
                         .clearings = read_list(root, "clearing", clearing_specs())};
        file.ground = read_table(root, "a terrain", ground_specs(), {"scatter", "clearing"});
        if (const toml::node* heightmap = root.get("heightmap")) {
            file.heightmap_line = static_cast<int>(heightmap->source().begin.line);
        }
        for (const auto& [line, message] : faults_) {
            file.faults.push_back({.code = Code::kFileUnreadable,
                                   .message = message,
                                   .line = static_cast<int>(line)});
        }
        return file;
    }

private:
    /// Takes the list out of the root.
    std::vector<TerrainTable> read_list(toml::table& root, std::string_view key,
                                        const Specs& specs) {
        std::vector<TerrainTable> tables;
        if (const toml::node* list = root.get(key); list != nullptr && list->is_array_of_tables()) {
            for (const toml::node& item : *list->as_array()) {
                tables.push_back(read_table(*item.as_table(), fmt::format("a {}", key), specs));
            }
        } else if (list != nullptr) {
            faults_.emplace(list->source().begin.line,
                            fmt::format("each must start with [[{}]], in double brackets", key));
        }
        if (tables.size() > kMostOfAKind) {
            faults_.emplace(tables[kMostOfAKind].line,
                            fmt::format("a terrain can have {} of these; split it", kMostOfAKind));
        }
        root.erase(key);
        return tables;
    }

    TerrainTable read_table(const toml::table& table, const std::string& what, const Specs& specs,
                            const std::vector<std::string_view>& other_keys = {}) {
        TerrainTable found{.line = static_cast<int>(table.source().begin.line)};
        const std::size_t faults_before = faults_.size();
        faults_.for_each(table, [&](std::string_view key, const toml::node& node) {
            if (other_keys.empty() && is_ground_key(key)) {
                refuse("{} is for the whole terrain; move it above the first line in [[ ]]", key);
            }
            const SettingSpec& spec = find_spec(specs, key, what, other_keys);
            if (!spec.only_for.empty() && table.contains("heightmap")) {
                refuse("{} is for a terrain from a seed, and this one has a heightmap", key);
            }
            found.values.emplace(key, as_value(spec, node));
            if ((key == "spacing" || key == "radius") && found.real(key) < kShortest) {
                refuse("{} must be at least {}", key, kShortest);
            }
        });
        if (faults_.size() == faults_before) {
            complete(found, what, specs);
        }
        return found;
    }

    void complete(TerrainTable& table, const std::string& what, const Specs& specs) {
        for (const SettingSpec& spec : specs) {
            if (!spec.default_value.empty()) {
                table.values.emplace(spec.key, spec.default_value);
            } else if (spec.required && !table.has(spec.key)) {
                faults_.emplace(table.line, fmt::format("{} needs \"{}\"", what, spec.key));
            }
        }
        for (const SettingSpec& spec : specs) {
            if (table.has(spec.not_above) && table.real(spec.key) > table.real(spec.not_above)) {
                faults_.emplace(table.line,
                                fmt::format("{} cannot be more than {}", spec.key, spec.not_above));
            }
        }
    }

    SettingFaults faults_;
};

}  // namespace

TerrainFile read_terrain_file(std::string_view text) {
    try {
        return FileReader().read(toml::parse(text));
    } catch (const toml::parse_error& error) {
        return {.faults = {{.code = Code::kFileUnreadable,
                            .message = std::string(error.description()),
                            .line = static_cast<int>(error.source().begin.line)}}};
    }
}

}  // namespace kiln::pipeline
