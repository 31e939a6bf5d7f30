// The plan of `kiln strings merge`, which replaces a language's exports with one file.
#pragma once

#include <string>
#include <vector>

#include "pipeline/kinds/text/exchange/language_export.h"

namespace kiln::pipeline {

/// An export that holds more than the merged file does.
struct UnfoldedFile {
    std::string path;
    std::string cause;  ///< What the merged file lacks, as in `the sheet "Terms"`.
};

/// How the exports of a language that have come back become one file.
struct Folding {
    /// The faults that keep the files from being merged. If there are any, all else is empty.
    std::vector<Diagnostic> faults;

    std::string format;
    Buffer file;  ///< An export of all that the language has. It is empty if nothing is to do.

    std::vector<std::string> folded;  ///< The files that can go once it is in the project.
    std::vector<UnfoldedFile> unfolded;
};

/// Plans the merge of a language, and writes nothing. An empty `format` stands for that of the
/// latest export. Throws `FormatError` if the format cannot hold all the texts.
Folding fold_exports(const ProjectStrings& project, const std::string& language, std::string format,
                     const ProjectStrings::ReadFile& read_file);

}  // namespace kiln::pipeline
