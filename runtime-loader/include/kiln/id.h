#pragma once

#include <cstdint>
#include <string_view>

namespace kiln {

/// Returns the id of a name: FNV-1a, and then MurmurHash3's finalizer, because packs and string
/// tables are split by the top bits. ASCII letters count as lower case; any other letter must be
/// given in lower case and NFC.
constexpr std::uint64_t hash_name(std::string_view name, std::uint64_t hash = 0xcbf29ce484222325) {
    for (const char letter : name) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        hash ^= static_cast<std::uint8_t>(capital ? letter - 'A' + 'a' : letter);
        hash *= 0x100000001b3;
    }
    hash = (hash ^ (hash >> 33)) * 0xff51afd7ed558ccd;
    hash = (hash ^ (hash >> 33)) * 0xc4ceb9fe1a85ec53;
    return hash ^ (hash >> 33);
}

/// Returns the hash of a name with a suffix, given only the hash of the name.
constexpr std::uint64_t extend_hash(std::uint64_t hash, std::string_view suffix) {
    hash = (hash ^ (hash >> 33)) * 0x9cb4b2f8129337db;
    hash = (hash ^ (hash >> 33)) * 0x4f74430c22a54005;
    return hash_name(suffix, hash ^ (hash >> 33));
}

static_assert(extend_hash(hash_name("sign"), "@de") == hash_name("sign@de"));

/// Names a `T`. An id depends on the name alone, so it stays right when the data is rebuilt.
template <class T>
struct Id {
    std::uint64_t value = 0;

    /// Makes the id 0, which names nothing.
    constexpr Id() = default;

    /// Wraps a hash that is already known.
    constexpr explicit Id(std::uint64_t hash) : value(hash) {}

    /// Hashes a name, as `hash_name` does. It keeps no pointer to the name.
    constexpr explicit Id(std::string_view name) : value(hash_name(name)) {}

    /// Returns whether both ids have the same hash.
    friend constexpr bool operator==(Id, Id) = default;
};

// Each kind of entry has an id type, such as `TextureId`. A `LanguageId` and an `AtlasId` are made
// from a language tag, such as "pt-BR".
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of types.
#define KILN_KIND(number, constant, c_constant, name, View, IdType, is_asset) \
    class View;                                                               \
    using IdType = Id<View>;
// NOLINTEND(bugprone-macro-parentheses)
#include "kiln/kind_table.h"
#undef KILN_KIND

struct Channel;
struct Gender;
struct Label;
struct Node;
struct TableRow;
struct Tag;

using GenderId = Id<Gender>;
using LabelId = Id<Label>;
using TagId = Id<Tag>;
using RowId = Id<TableRow>;     ///< A cell of a table's column of ids.
using NodeId = Id<Node>;        ///< A node's full path, such as "|hero|hips", or its name.
using ChannelId = Id<Channel>;  ///< A node's name and the channel's, such as "face.smile".

}  // namespace kiln
