#pragma once

#include <set>
#include <string>

#include "pipeline/job/base_build.h"
#include "pipeline/link/link_set.h"

namespace kiln::pipeline {

/// Tells which languages have an asset of their own. For an expansion, both the languages and the
/// assets include those of the base.
class LinkedLanguages {
public:
    LinkedLanguages(const LinkSet& set, const BaseBuild* base, std::string source);

    /// Returns all but the pseudo-languages, which are made from the source and have no assets.
    const std::set<std::string>& all() const { return languages_; }
    const std::string& source() const { return source_; }

    /// A region may use its language's asset, but no other language may use the source's.
    bool has(const std::string& language, Kind kind, const std::string& name) const;

private:
    bool exists(Kind kind, std::string_view name) const;

    const LinkSet& set_;
    const BaseBuild* base_;
    std::string source_;
    std::set<std::string> languages_;
};

}  // namespace kiln::pipeline
