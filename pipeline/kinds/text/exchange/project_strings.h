#pragma once

#include <string>
#include <vector>

#include "pipeline/kinds/text/catalog/catalog.h"
#include "pipeline/kinds/text/fit/box_rules.h"

namespace kiln::pipeline {

/// One language, read and checked as a build would, but not yet packed.
struct LanguageState {
    Chain chain;
    Catalog catalog;

    /// With those of the files that hold it, or whose language is not known.
    std::vector<Diagnostic> faults;
};

/// A project's strings, straight from their files.
class ProjectStrings {
public:
    /// `options` are those of a combining step.
    ProjectStrings(Options options, const std::vector<std::string>& paths);

    const Options& options() const { return options_; }
    const TagRules& tags() const { return tags_; }
    std::string source() const;

    /// All that have a file, but for the source.
    std::vector<std::string> translations() const;

    /// The language need have no file yet. The result points into this object. Without the source
    /// language, its catalog is empty and it has an error.
    LanguageState read(const std::string& language) const;

    /// The same with the faults of fonts and fit. Korean strings then have their further forms.
    LanguageState read_and_fit(const std::string& language) const;

private:
    Options options_;
    TagRules tags_;
    RowStore store_;
    std::vector<Diagnostic> file_faults_;
};

}  // namespace kiln::pipeline
