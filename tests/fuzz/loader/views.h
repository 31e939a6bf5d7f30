// Each function calls all that a game could on one kind of view. The sanitizers do most of the
// judging; `expect` holds the loader to what its headers promise.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ranges>
#include <source_location>
#include <vector>

#include "formats/bytes/buffer.h"
#include "kiln/clip.h"
#include "kiln/manifest.h"
#include "kiln/pack_set.h"
#include "kiln/scene.h"
#include "kiln/string_table.h"
#include "kiln/terrain.h"
#include "kiln/tile_map.h"

namespace kiln::fuzzing {

inline void expect(bool holds, std::source_location at = std::source_location::current()) {
    if (!holds) {
        std::fprintf(stderr, "%s:%u: this does not hold\n", at.file_name(), at.line());
        std::abort();
    }
}

/// Reads both ends, which is all that it takes to find a range that reaches too far.
template <class Range>
void touch(const Range& range) {
    const Bytes bytes = std::as_bytes(std::span(range));
    if (!bytes.empty()) {
        [[maybe_unused]] const volatile std::byte ends = bytes.front() | bytes.back();
    }
}

/// The first indices, and the one past the end if there are few. An accessor must take that too.
inline auto some_of(std::size_t count, std::size_t most = 16) {
    return std::views::iota(std::size_t{0}, std::min(count + 1, most));
}

/// An input is packs that follow one another, as a game and its patches do.
std::vector<Buffer> split_input(Bytes input);

void use_scene(const Scene& scene);
void use_clip(const Clip& clip, const Scene& scene);
void use_map(const TileMap& map);
void use_terrain(const Terrain& terrain);

/// `typed` is what the player has typed, and need not be UTF-8.
void use_strings(const StringTable& table, Bytes entry, std::string_view typed);
void use_language(const PackSet& packs, LanguageId language);
void use_manifest(const Manifest& manifest, const PackSet& packs, std::string_view locale);

}  // namespace kiln::fuzzing
