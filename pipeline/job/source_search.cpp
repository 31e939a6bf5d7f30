#include "pipeline/job/source_search.h"

#include <algorithm>

#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

using Paths = std::vector<std::string>;

/// Returns the asset names that a path may mean, the likeliest first. A bare name at the top of
/// assets/ is no likelier than one elsewhere.
Paths candidate_names(std::string_view folder, std::string_view whole) {
    Paths names;
    for (std::string_view end = whole; !end.empty();) {
        const std::string beside =
            folder.empty() ? std::string(end) : std::string(folder) + "/" + std::string(end);
        for (const std::string& joined :
             {beside, end.find('/') != std::string_view::npos ? std::string(end) : beside}) {
            const std::string name = os::normal_path(joined);
            const bool is_inside = !os::is_absolute(name) && !name.starts_with("../");
            if (is_inside && std::ranges::count(names, name) == 0) {
                names.push_back(name);
            }
        }
        end.remove_prefix(std::min(end.find('/'), end.size() - 1) + 1);
    }
    return names;
}

/// An old file may name a folder in another encoding than UTF-8. No source lies in such a folder.
FileQuery query_for(const std::string& from, std::string path,
                    std::span<const std::string> extensions) {
    std::ranges::replace(path, '\\', '/');
    while (!is_utf8(path) && path.find('/') != std::string::npos) {
        path.erase(0, path.find('/') + 1);
    }
    return {from, canonical(path), {extensions.begin(), extensions.end()}};
}

Paths follow_path(const FileQuery& query, Conversion& conversion) {
    for (const std::string& name :
         candidate_names(folder_of(asset_name(query.from)), without_extension(query.path))) {
        if (Paths found = query.choose_among(conversion.find_sources(Probe::kName, name));
            !found.empty()) {
            return found;
        }
    }
    return {};
}

/// Returns the query without these extensions, but for the one that is `kept`.
FileQuery narrowed(FileQuery query, std::span<const std::string_view> extensions,
                   std::string_view kept = "") {
    std::erase_if(query.extensions, [&](const std::string& it) {
        return it != kept && std::ranges::count(extensions, it) > 0;
    });
    return query;
}

}  // namespace

std::vector<std::string> with_base(std::span<const std::string_view> extensions,
                                   std::span<const Kind> kinds) {
    std::vector<std::string> all(extensions.begin(), extensions.end());
    std::ranges::transform(kinds, std::back_inserter(all), extension_in_base);
    return all;
}

Paths search_by_file_name(const std::string& from, std::string path,
                          std::span<const std::string> extensions, Conversion& conversion) {
    return conversion.find_sources(query_for(from, std::move(path), extensions));
}

Paths search_for_source(const std::string& from, std::string path,
                        std::span<const std::string> extensions, Conversion& conversion,
                        std::span<const std::string_view> yielding) {
    const FileQuery query = query_for(from, std::move(path), extensions);
    Paths found = follow_path(narrowed(query, yielding, extension_of(query.path)), conversion);
    if (found.empty()) {
        found = conversion.find_sources(narrowed(query, yielding));
    }
    if (!found.empty() || yielding.empty()) {
        return found;
    }
    found = follow_path(query, conversion);
    return found.empty() ? conversion.find_sources(query) : found;
}

}  // namespace kiln::pipeline
