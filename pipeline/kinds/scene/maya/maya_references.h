#pragma once

#include <map>
#include <string>

#include "formats/maya/maya_reader.h"
#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Finds the scenes that a Maya scene refers to, and holds their bytes.
class MayaReferences {
public:
    explicit MayaReferences(Conversion& conversion) : conversion_(conversion) {}

    /// Returns the scene that a path in the file `from` refers to. This serves as a
    /// `ReferenceFinder`.
    formats::MayaFile find(const std::string& from, const std::string& written);

private:
    std::string search(const std::string& from, std::string written);
    bool read(const std::string& path);

    Conversion& conversion_;
    std::map<std::pair<std::string, std::string>, std::string> paths_;
    std::map<std::string, Buffer> contents_;
};

}  // namespace kiln::pipeline
