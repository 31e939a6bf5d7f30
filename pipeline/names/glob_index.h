#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "pipeline/names/glob.h"

namespace kiln::pipeline {

/// Finds which of many globs match a path, without trying each. Every glob is filed under the
/// rarest piece of plain text in it, and is tried only on the paths that hold that text.
class GlobIndex {
public:
    /// A glob, and what its owner knows it by. Several may have one tag.
    struct Pattern {
        std::string text;
        std::size_t tag = 0;
    };

    GlobIndex() = default;

    /// Throws `std::invalid_argument`, as `Glob` does.
    explicit GlobIndex(std::span<const Pattern> patterns);

    /// Takes globs that need no tags.
    explicit GlobIndex(const std::vector<std::string>& globs);

    bool empty() const { return children_.empty() && globs_by_node_.front().empty(); }

    /// Returns whether any glob matches a canonical path.
    bool matches(std::string_view path) const { return !empty() && !tags_of(path).empty(); }

    /// Returns the tags of the globs that match a canonical path, sorted and each once.
    std::vector<std::size_t> tags_of(std::string_view path) const;

private:
    struct TaggedGlob {
        Glob glob;
        std::size_t tag = 0;
    };

    using Node = std::uint32_t;

    void file_under(std::string_view piece, TaggedGlob glob);
    std::vector<Node> nodes_within(std::string_view path) const;

    /// A trie of the pieces. The globs at its root are tried on every path.
    std::vector<std::vector<TaggedGlob>> globs_by_node_{1};
    std::unordered_map<std::uint64_t, Node> children_;  ///< By the parent and the next byte.
};

}  // namespace kiln::pipeline
