#pragma once

#include "pipeline/driver/scan/source.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

/// Finds the patterns of kiln.toml that match no source.
class RuleCheck {
public:
    RuleCheck(const Settings& settings, const Target& target);

    /// Takes in the sources, or only those that came or went.
    void update(std::span<const Source> sources, const SourceChanges& changes);

    /// Reports a rule's pattern only if it would match by reaching into folders: "walls" for
    /// "walls/**", or "*.tga" for "**/*.tga". Any other may be waiting for its files. It reports
    /// each pattern of the variant, which would ship what it was to leave out.
    std::vector<Diagnostic> faults() const;

private:
    struct Checked {
        std::string pattern;
        int line = 0;
        bool is_of_variant = false;
    };

    void note_matches(const std::string& path);
    std::string advice_on(std::size_t index) const;

    std::vector<Checked> checked_;

    /// Each checked pattern has several tags in a row: its own, and those of the patterns near it.
    GlobIndex index_;

    std::vector<std::string> matched_paths_;  ///< A source that matches, if any, by tag.
    std::size_t unmatched_ = 0;               ///< Of the checked patterns themselves.
};

}  // namespace kiln::pipeline
