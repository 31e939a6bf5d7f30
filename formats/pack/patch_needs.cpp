#include "formats/pack/patch_needs.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/pack/storage.h"
#include "kiln/layout/header.h"
#include "kiln/table.h"

namespace kiln::formats {
namespace {

using Reasons = std::vector<std::string>;

/// Every loader knows the kinds up to this one, at version 1 and with bare headers.
constexpr Kind kLastOfFirstRelease = Kind::kRaw;

/// What an entry asks of a loader, or the most that a loader is known to read of one kind.
struct LayoutLevel {
    std::uint32_t version = 0;
    std::uint32_t header_size = 0;  ///< 0 for a bare header.

    bool covers(LayoutLevel other) const {
        return version >= other.version && header_size >= other.header_size;
    }
};

LayoutLevel level_of(const Entry& entry) {
    LayoutLevel level{entry.version & ~std::uint32_t{layout::kHasSizedHeader}};
    if (level.version != entry.version) {
        Buffer memory;
        const Bytes bytes = unpack(entry, memory)->bytes;
        level.header_size = layout::has_sized_header(bytes) ? layout::stated_header_size(bytes) : 0;
    }
    return level;
}

std::map<Kind, LayoutLevel> known_levels(const PackSet& packs) {
    std::map<Kind, LayoutLevel> known;
    for (const Kind kind : all_kinds()) {
        known[kind].version = kind <= kLastOfFirstRelease ? 1 : 0;
    }
    for_each_with_own_bytes(packs, [&](const Entry& entry) {
        const LayoutLevel level = level_of(entry);
        LayoutLevel& most = known[entry.kind];
        most = {std::max(most.version, level.version),
                std::max(most.header_size, level.header_size)};
    });
    return known;
}

void check_layouts(const ShippedGame& game, const PackSet& patch, Reasons& reasons) {
    std::map<Kind, LayoutLevel> known = known_levels(game.packs);
    std::map<Kind, std::vector<std::string_view>> newer;
    for_each_with_own_bytes(patch, [&](const Entry& entry) {
        if (!known[entry.kind].covers(level_of(entry))) {
            newer[entry.kind].push_back(entry.name);
        }
    });
    for (const auto& [kind, names] : newer) {
        const std::string others =
            names.size() > 1 ? fmt::format(" (and {} more)", names.size() - 1) : "";
        reasons.push_back(fmt::format(
            "the {} {}{} has a newer layout than the old build uses, which a game with an older "
            "loader refuses",
            describe(kind), std::ranges::min(names), others));
    }
}

void check_container(const ShippedGame& game, const Pack& patch, Reasons& reasons) {
    const auto version_of = [](const Pack& pack) {
        return layout::read_record<layout::PackHeader>(pack.bytes())->version;
    };
    const auto is_older = [&](const Pack& pack) { return version_of(pack) < version_of(patch); };
    if (std::ranges::any_of(game.packs.packs(), is_older)) {
        reasons.emplace_back("the pack format is newer than the old build's");
    }
}

void check_tables(const ShippedGame& game, const PackSet& patch, Reasons& reasons) {
    std::set<std::string_view> changed;
    for_each_with_own_bytes(game.packs, [&](const Entry& entry) {
        if (entry.kind != Kind::kTable) {
            return;
        }
        const Result<Table> now = patch.get(TableId(entry.id));
        const Result<Table> old = now ? open_entry<Table>(entry) : now;
        if (old && old->columns_hash() != now->columns_hash()) {
            changed.insert(entry.name);
        }
    });
    for (const std::string_view name : changed) {
        reasons.push_back(fmt::format(
            "the columns of {} have changed, so the game's struct no longer fits", name));
    }
}

void check_buffers(const BufferSizes& old, const BufferSizes& now, Reasons& reasons) {
    const auto check = [&](std::string_view constant, std::size_t has, std::size_t needs) {
        if (needs > has) {
            reasons.push_back(
                fmt::format("the strings need {} for {}, which was {}, unless the game takes that "
                            "size from buffer_sizes()",
                            needs, constant, has));
        }
    };
    check("kLanguageBufferSize", old.language, now.language);
    check("kFormatBufferSize", old.format, now.format);
    check("kGlyphBufferSize", old.glyphs, now.glyphs);
    check("kAtlasWidth", old.atlas_width, now.atlas_width);
    check("kAtlasHeight", old.atlas_height, now.atlas_height);
}

}  // namespace

std::vector<std::string> reasons_to_recompile(const ShippedGame& game, const Pack& patch) {
    const PackSet entries({&patch, 1});
    Reasons reasons;
    check_container(game, patch, reasons);
    check_layouts(game, entries, reasons);
    check_tables(game, entries, reasons);
    check_buffers(game.buffers, Manifest::open_file(patch.bytes())->buffer_sizes(), reasons);
    return reasons;
}

}  // namespace kiln::formats
