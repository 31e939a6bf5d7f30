#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "pipeline/kinds/text/catalog/catalog.h"
#include "pipeline/kinds/text/fit/box_rules.h"
#include "pipeline/kinds/text/icons/icons.h"
#include "pipeline/kinds/text/quality/glossary.h"
#include "pipeline/kinds/text/sheets/row_store.h"

namespace kiln::pipeline {

/// One language, read and checked as a build would, but not yet packed.
struct LanguageState {
    Chain chain;
    Catalog catalog;

    /// These include the faults of the files that hold the language, or whose language is unknown.
    std::vector<Diagnostic> faults;
};

/// The options of a combining step on some platforms, which have the same fonts and boxes.
struct PlatformOptions {
    std::string names;  ///< Such as "android, ios".
    Options options;
};

/// A project's strings, straight from their files.
class ProjectStrings {
public:
    using ReadFile = std::function<Buffer(const std::string& path)>;

    /// Reads each of the paths. The texts must fit on each of `platforms`, which is not empty.
    ProjectStrings(std::vector<PlatformOptions> platforms, std::vector<std::string> paths,
                   const ReadFile& read_file);

    /// Gives the icons their sizes, by language. A language that is not among these takes the
    /// source language's. An icon without a size counts as a square.
    void set_icons(std::map<std::string, IconImages> icons) { icons_ = std::move(icons); }

    const std::vector<std::string>& paths() const { return paths_; }

    /// Returns the settings, for all that does not differ by platform.
    const Options& options() const { return platforms_.front().options; }
    const std::vector<PlatformOptions>& platforms() const { return platforms_; }
    const TagRules& tags() const { return tags_; }
    std::string source() const;

    /// Returns the languages that have a file, other than the source language.
    std::vector<std::string> translations() const;

    /// Returns a language's rows as its files have them. They point into this object.
    std::vector<Rows> files_of(const std::string& language) const {
        return store_.files(language).files;
    }

    /// Reads and checks a language, which need have no file yet. The result points into this
    /// object. Without the source language, its catalog is empty and it has an error.
    LanguageState read(const std::string& language) const;

    /// Returns the project's terms for a language.
    Glossary glossary(const std::string& language) const {
        return {store_.glossary(), language, source()};
    }

    /// Returns the faults of fonts and fit in a language that has been read. If only some platforms
    /// have a fault, its message names them.
    std::vector<Diagnostic> check_fit_of(const Catalog& catalog) const;

private:
    std::vector<Diagnostic> check_fit_with(const Options& options, const Catalog& catalog) const;

    std::vector<PlatformOptions> platforms_;
    std::map<std::string, IconImages> icons_;
    std::vector<std::string> paths_;
    TagRules tags_;
    RowStore store_;
    std::vector<Diagnostic> file_faults_;
};

}  // namespace kiln::pipeline
