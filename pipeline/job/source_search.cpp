#include "pipeline/job/source_search.h"

#include <algorithm>
#include <map>

#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

using Paths = std::vector<std::string>;

/// The likeliest first. A bare name at the top of assets/ is no likelier than one elsewhere.
Paths candidate_names(std::string_view folder, std::string_view whole) {
    Paths names;
    for (std::string_view end = whole; !end.empty();) {
        const std::string beside =
            folder.empty() ? std::string(end) : std::string(folder) + "/" + std::string(end);
        for (const std::string& joined :
             {beside, end.find('/') != std::string_view::npos ? std::string(end) : beside}) {
            const std::string name = os::normal_path(joined);
            const bool is_inside = !name.starts_with('/') && !name.starts_with("../");
            if (is_inside && std::ranges::count(names, name) == 0) {
                names.push_back(name);
            }
        }
        end.remove_prefix(std::min(end.find('/'), end.size() - 1) + 1);
    }
    return names;
}

std::ptrdiff_t shared_at_start(std::string_view a, std::string_view b) {
    return std::count(a.begin(), std::ranges::mismatch(a, b).in1, '/');
}

std::ptrdiff_t shared_at_end(const std::string& a, const std::string& b) {
    const auto backwards = [](const std::string& it) {
        return std::string(it.rbegin(), it.rend()) + "/";
    };
    return shared_at_start(backwards(a), backwards(b));
}

/// One for each asset name.
Paths likeliest(const Paths& found, const std::string& wanted, const std::string& from) {
    std::map<std::pair<std::ptrdiff_t, std::ptrdiff_t>, Paths> ranked;
    for (const std::string& path : found) {
        const std::string name = asset_name(path);
        Paths& equals = ranked[{shared_at_end(name, wanted), shared_at_start(name, from)}];
        if (std::ranges::count(equals, name, asset_name) == 0) {
            equals.push_back(path);
        }
    }
    return ranked.empty() ? Paths() : ranked.rbegin()->second;
}

Paths choose_among(Paths found, const std::string& from, const std::string& path,
                   std::span<const std::string_view> extensions) {
    std::erase_if(found, [&](const std::string& it) {
        return it == from || std::ranges::count(extensions, canonical(extension_of(it))) == 0;
    });
    std::ranges::stable_partition(found, [&](const std::string& it) {
        return canonical(extension_of(it)) == canonical(extension_of(path));
    });
    return likeliest(found, canonical(without_extension(path)), asset_name(from));
}

}  // namespace

Paths search_by_file_name(const std::string& from, std::string path,
                          std::span<const std::string_view> extensions, Conversion& conversion) {
    std::ranges::replace(path, '\\', '/');
    const std::string name = canonical(without_extension(file_name(path)));
    return choose_among(conversion.find_sources(Probe::kFileName, name), from, path, extensions);
}

Paths search_for_source(const std::string& from, std::string path,
                        std::span<const std::string_view> extensions, Conversion& conversion) {
    std::ranges::replace(path, '\\', '/');
    const std::string wanted = canonical(without_extension(path));
    for (const std::string& name : candidate_names(folder_of(asset_name(from)), wanted)) {
        Paths found =
            choose_among(conversion.find_sources(Probe::kName, name), from, path, extensions);
        if (!found.empty()) {
            return found;
        }
    }
    return search_by_file_name(from, path, extensions, conversion);
}

}  // namespace kiln::pipeline
