#pragma once

#include <set>
#include <string>

#include "pipeline/link/link_set.h"

namespace kiln::pipeline {

/// Tells which of a build's languages have an asset of their own.
class LinkedLanguages {
public:
    LinkedLanguages(const LinkSet& set, std::string source);

    /// Returns all but the pseudo-languages, which are made from the source and have no assets.
    const std::set<std::string>& all() const { return languages_; }
    const std::string& source() const { return source_; }

    /// A region may use its language's asset, but no other language may use the source's.
    bool has(const std::string& language, Kind kind, const std::string& name) const;

private:
    const LinkSet& set_;
    std::string source_;
    std::set<std::string> languages_;
};

}  // namespace kiln::pipeline
