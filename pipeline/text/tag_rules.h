#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>

#include "kiln/layout/strings.h"
#include "pipeline/core/glob.h"
#include "pipeline/core/options.h"

namespace kiln::pipeline {

struct TagRule {
    TagType type = TagType::kText;
    std::size_t max_chars = 32;
    std::int64_t max = std::numeric_limits<std::int64_t>::max();
    std::optional<Glob> labels;
};

/// The project's `[tags]`.
struct TagRules {
    /// Without that table any tag will do, and one that its text closes is a style.
    bool declared = false;
    std::map<std::string, TagRule, std::less<>> by_name;

    const TagRule* find(std::string_view name) const;
};

TagRules read_tag_rules(const Options& options);

}  // namespace kiln::pipeline
