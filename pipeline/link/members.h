#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "pipeline/job/object_store.h"
#include "pipeline/link/link_set.h"

namespace kiln::pipeline {

/// The labels of the source language, and the rows of tables. The database would double in size
/// with these, so they are read from their objects, and only if something refers to one.
class Members {
public:
    /// As they are spelt, by their canonical names.
    using Names = std::map<std::string, std::string>;

    Members(const LinkSet& set, const ObjectStore& store) : set_(set), store_(store) {}

    /// Whether one source's new entry of this kind can change them.
    static bool are_in(Kind kind) { return kind == Kind::kTable; }

    /// Nothing for the placeholder of a file that could not be read. Throws `StoreDamaged`.
    const std::optional<Names>& of(Kind kind, const std::string& name);

private:
    const LinkSet& set_;
    const ObjectStore& store_;
    std::map<std::pair<Kind, std::string>, std::optional<Names>> known_;
};

}  // namespace kiln::pipeline
