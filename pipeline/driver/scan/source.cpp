#include "pipeline/driver/scan/source.h"

#include <algorithm>

#include "pipeline/os/path.h"

namespace kiln::pipeline {
namespace {

std::string_view folder_with_slash(std::string_view path) {
    return path.substr(0, path.rfind('/') + 1);
}

}  // namespace

bool in_scan_order(std::string_view a, std::string_view b) {
    const int order = folder_with_slash(a).compare(folder_with_slash(b));
    return order != 0 ? order < 0 : a < b;
}

const Source* find_source(std::span<const Source> sources, std::string_view path) {
    const auto found = std::ranges::lower_bound(sources, path, in_scan_order, &Source::path);
    return found != sources.end() && found->path == path ? &*found : nullptr;
}

std::span<const Source> sources_below(std::span<const Source> sources, const std::string& folder) {
    const std::string start = folder + "/";
    const auto first = std::ranges::lower_bound(sources, start, in_scan_order, &Source::path);
    const auto is_below = [&](const Source& it) { return it.path.starts_with(start); };
    return {first, std::partition_point(first, sources.end(), is_below)};
}

bool is_under_any(std::string_view path, const std::set<std::string>& paths) {
    while (!path.empty() && !paths.contains(std::string(path))) {
        path = folder_of(path);
    }
    return !path.empty();
}

}  // namespace kiln::pipeline
