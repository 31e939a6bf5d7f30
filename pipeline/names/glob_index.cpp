#include "pipeline/names/glob_index.h"

#include <algorithm>
#include <tuple>

#include "pipeline/names/glob_alternatives.h"

namespace kiln::pipeline {
namespace {

/// Trying this many globs is quicker than looking them up.
constexpr std::size_t kFewGlobs = 8;

using PieceCounts = std::unordered_map<std::string, std::size_t>;

std::uint64_t edge_from(std::uint64_t node, char byte) {
    return node << 8 | static_cast<unsigned char>(byte);
}

/// The slashes mark both ends, and let "ui/**" hold a piece of "ui".
std::string between_slashes(std::string_view path) { return "/" + std::string(path) + "/"; }

/// Returns the texts between a glob's wildcards. Each path that it matches holds all of them.
std::vector<std::string> plain_pieces(std::string_view glob) {
    const std::string text = between_slashes(glob);
    std::vector<std::string> pieces;
    for (std::size_t start = 0; start < text.size();) {
        std::size_t end = std::min(text.find_first_of("*?[", start), text.size());
        if (end > start) {
            pieces.push_back(text.substr(start, end - start));
        }
        if (end < text.size() && text[end] == '[') {
            // A set ends at its bracket, and what follows a stray bracket is left out.
            end = text[end + 1] == '/' ? end : text.find_first_of("]/", end + 2);
        }
        start = end + 1;
    }
    return pieces;
}

/// A short piece is in many paths, however few globs have it.
std::string rarest_piece(std::string_view glob, const PieceCounts& counts) {
    constexpr std::size_t kShortestTellingPiece = 3;
    return std::ranges::min(plain_pieces(glob), {}, [&](const std::string& piece) {
        return std::tuple(piece.size() < kShortestTellingPiece, counts.at(piece), ~piece.size());
    });
}

std::vector<GlobIndex::Pattern> untagged(const std::vector<std::string>& globs) {
    std::vector<GlobIndex::Pattern> patterns;
    for (const std::string& glob : globs) {
        patterns.push_back({glob});
    }
    return patterns;
}

}  // namespace

GlobIndex::GlobIndex(std::span<const Pattern> patterns) {
    std::vector<Pattern> alternatives;
    PieceCounts counts;
    for (const auto& [text, tag] : patterns) {
        for (std::string& alternative : glob_alternatives(text)) {
            for (const std::string& piece : plain_pieces(alternative)) {
                ++counts[piece];
            }
            alternatives.push_back({std::move(alternative), tag});
        }
    }
    const bool are_few = alternatives.size() <= kFewGlobs;
    for (const auto& [text, tag] : alternatives) {
        file_under(are_few ? "" : rarest_piece(text, counts), {Glob(text), tag});
    }
}

GlobIndex::GlobIndex(const std::vector<std::string>& globs) : GlobIndex(untagged(globs)) {}

void GlobIndex::file_under(std::string_view piece, TaggedGlob glob) {
    Node node = 0;
    for (const char byte : piece) {
        const auto fresh = static_cast<Node>(globs_by_node_.size());
        node = children_.try_emplace(edge_from(node, byte), fresh).first->second;
        if (node == fresh) {
            globs_by_node_.emplace_back();
        }
    }
    globs_by_node_[node].push_back(std::move(glob));
}

std::vector<GlobIndex::Node> GlobIndex::nodes_within(std::string_view path) const {
    std::vector<Node> nodes;
    const std::string text = children_.empty() ? "" : between_slashes(path);
    for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(1)) {
        Node node = 0;
        for (const char byte : rest) {
            const auto child = children_.find(edge_from(node, byte));
            if (child == children_.end()) {
                break;
            }
            node = child->second;
            if (!globs_by_node_[node].empty()) {
                nodes.push_back(node);
            }
        }
    }
    return nodes;
}

std::vector<std::size_t> GlobIndex::tags_of(std::string_view path) const {
    std::vector<std::size_t> tags;
    const auto try_globs_at = [&](Node node) {
        for (const auto& [glob, tag] : globs_by_node_[node]) {
            if (glob.matches(path)) {
                tags.push_back(tag);
            }
        }
    };
    try_globs_at(0);
    std::ranges::for_each(nodes_within(path), try_globs_at);
    std::ranges::sort(tags);
    tags.erase(std::unique(tags.begin(), tags.end()), tags.end());
    return tags;
}

}  // namespace kiln::pipeline
