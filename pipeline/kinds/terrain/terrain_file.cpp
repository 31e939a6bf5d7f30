#include "pipeline/kinds/terrain/terrain_file.h"

#include <algorithm>

#include "pipeline/settings/toml_values.h"

namespace kiln::pipeline {
namespace {

using Specs = std::vector<SettingSpec>;

/// The limit on scatters, and on clearings. Each of them may have to visit all of the terrain.
constexpr std::size_t kMostOfAKind = 256;

/// The shortest length, in meters. Lengths are divided by one another as floats.
constexpr double kShortest = 0.001;

Specs ground_specs() {
    using namespace terrain_keys;
    return {kHeightmap, kShape, kColumns, kRows,   kHillSize,
            kRoughness, kSeed,  kSpacing, kLowest, kHighest};
}

Specs scatter_specs() {
    using namespace terrain_keys;
    return {kScene, kApart, kShare, kPatchSize, kAbove, kBelow, kSteepest, kSmallest, kLargest};
}

Specs clearing_specs() {
    using namespace terrain_keys;
    return {kName, kX, kZ, kRadius};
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
        if (const toml::node* heightmap = root.get(terrain_keys::kHeightmap.key)) {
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
            if (!spec.only_for.empty() && table.contains(terrain_keys::kHeightmap.key)) {
                refuse("{} is for a terrain from a seed, and this one has a heightmap", key);
            }
            const std::string value = as_value(spec, node);
            found.set(spec, value);
            const bool is_length =
                key == terrain_keys::kSpacing.key || key == terrain_keys::kRadius.key;
            if (is_length && setting_types::to_real(value) < kShortest) {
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
            table.admit(spec);
            if (table.values().contains(spec.key)) {
                continue;
            }
            if (!spec.default_value.empty()) {
                table.set(spec, std::string(spec.default_value));
            } else if (spec.required) {
                faults_.emplace(table.line, fmt::format("{} needs \"{}\"", what, spec.key));
            }
        }
        const auto number = [&](std::string_view key) {
            return setting_types::to_real(table.values().find(key)->second);
        };
        for (const SettingSpec& spec : specs) {
            if (table.values().contains(spec.not_above) &&
                number(spec.key) > number(spec.not_above)) {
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
