// Finds the nodes and the clips that a rule names. A name that fits nothing is `clip-invalid`.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/scene/scene.h"
#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Returns whether a pattern matches the name of a clip or an attribute, in any letter case.
bool matches_name(std::string_view pattern, std::string_view name);

/// Reports a plain name in the setting `key` that is none of `names`, which are those of the
/// scene's `things`. A pattern with wildcards may match nothing, so that it can serve a folder.
void check_name_exists(std::string_view key, std::string_view pattern, std::string_view things,
                       std::span<const std::string_view> names, Conversion& conversion);

class NodeFinder {
public:
    NodeFinder(const formats::Scene& scene, Conversion& conversion);

    /// Returns the nodes that a pattern of the setting `key` matches. A pattern is the end of a
    /// path, or with a leading bar, all of it. Namespaces do not count.
    std::vector<std::uint32_t> find_all(std::string_view key, const std::string& pattern) const;

    /// Works as `find_all` does, for a pattern that must match exactly one node. Returns `kNoIndex`
    /// if it does not.
    std::uint32_t find_one(std::string_view key, const std::string& pattern) const;

private:
    std::vector<std::uint32_t> match(std::string_view pattern) const;
    void report_misfit(std::string_view key, std::string_view pattern,
                       const std::vector<std::uint32_t>& matches) const;

    const formats::Scene& scene_;
    Conversion& conversion_;
    std::vector<std::string> paths_;
};

/// Renames nodes as the rule's `joint-names` says. Call it after `make_names_distinct`.
void rename_joints(formats::Scene& scene, Conversion& conversion);

}  // namespace kiln::pipeline
