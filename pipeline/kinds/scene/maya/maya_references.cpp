#include "pipeline/kinds/scene/maya/maya_references.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/maya/needs_maya.h"
#include "pipeline/job/source_search.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {

formats::MayaFile MayaReferences::find(const std::string& from, const std::string& written) {
    const auto [known, is_new] = paths_.try_emplace({from, written});
    if (is_new) {
        known->second = search(from, written);
    }
    if (!read(known->second)) {
        throw formats::FormatError(fmt::format(
            "the scene refers to \"{}\", which is not in the project; put it beside the scene",
            written));
    }
    return {known->second, contents_[known->second]};
}

bool MayaReferences::read(const std::string& path) {
    if (!contents_.contains(path)) {
        if (std::optional<Buffer> content = conversion_.read_side_file(path)) {
            contents_[path] = std::move(*content);
        }
    }
    return contents_.contains(path);
}

/// A file that no build converts is still found by a right path, or beside the scene.
std::string MayaReferences::search(const std::string& from, std::string written) {
    const std::string extension = canonical(extension_of(written));
    if (extension != "ma" && extension != "mb") {
        throw formats::NeedsMaya(fmt::format(
            "the scene refers to \"{}\", which is not a Maya scene; import it", written));
    }
    std::ranges::replace(written, '\\', '/');
    const auto beside = [&](std::string_view path) {
        return os::normal_path(fmt::format("{}/../{}", from, path));
    };
    for (const std::string& path : {beside(written), written}) {
        const std::optional<std::string> file = conversion_.find_file(path);
        if (file && *file != from && read(*file)) {
            return *file;
        }
    }
    const std::array extensions{extension};
    const std::vector<std::string> found =
        search_by_file_name(from, written, extensions, conversion_);
    if (found.size() > 1) {
        throw formats::FormatError(
            fmt::format("the scene refers to \"{}\", which may be {}; point it at one of them",
                        written, fmt::join(found, " or ")));
    }
    const std::string neighbor = beside(file_name(written));
    return found.empty() ? conversion_.find_file(neighbor).value_or(neighbor) : found.front();
}

}  // namespace kiln::pipeline
