#include "pipeline/job/file_name_index.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "pipeline/job/probes.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using EndIndex = std::multimap<std::string, std::string_view>;

constexpr std::size_t kMostMatches = 5;

/// No normal path and no extension holds this.
constexpr std::string_view kFieldSeparator = "//";

/// Removes a field and its separator from the text, and returns the field.
std::string take_field(std::string_view& text, std::string_view separator) {
    std::string field(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(field.size() + separator.size(), text.size()));
    return field;
}

/// Returns "a/b/c", "b/c" and "c" for "a/b/c".
std::vector<std::string_view> ends_of(std::string_view name) {
    std::vector<std::string_view> ends{name};
    while (ends.back().find('/') != std::string_view::npos) {
        ends.push_back(ends.back().substr(ends.back().find('/') + 1));
    }
    return ends;
}

/// Returns "a/b/", "a/" and "" for "a/b/c".
std::vector<std::string> folders_above(std::string_view name) {
    std::vector<std::string> folders;
    for (name = folder_of(name); !name.empty(); name = folder_of(name)) {
        folders.push_back(std::string(name) + "/");
    }
    folders.emplace_back();
    return folders;
}

std::string key_of(std::string_view end, std::string_view extension, std::string_view name) {
    return fmt::format("{0}{3}{1}{3}{2}", end, extension, name, kFieldSeparator);
}

EndIndex index_by_end(const std::vector<std::string>& paths) {
    EndIndex index;
    for (const std::string& path : paths) {
        const std::string inner = canonical(std::string_view(path).substr(kAssetsPrefix.size()));
        const std::string_view name = without_extension(inner);
        for (const std::string_view end : ends_of(name)) {
            index.emplace(key_of(end, extension_of(inner), name), path);
        }
    }
    return index;
}

/// Returns the first few paths whose keys start so, or one more in case that is the asking file.
std::vector<std::string> first_under(const EndIndex& index, const std::string& start) {
    std::vector<std::string> paths;
    for (auto entry = index.lower_bound(start);
         entry != index.end() && entry->first.starts_with(start) && paths.size() <= kMostMatches;
         ++entry) {
        paths.emplace_back(entry->second);
    }
    return paths;
}

std::vector<std::string> nearest_ending_in(std::string_view end, const EndIndex& index,
                                           const FileQuery& query) {
    if (first_under(index, fmt::format("{}{}", end, kFieldSeparator)).empty()) {
        return {};
    }
    for (const std::string& folder : folders_above(asset_name(query.from))) {
        std::vector<std::string> paths;
        for (const std::string& extension : query.extensions) {
            std::ranges::move(first_under(index, key_of(end, extension, folder)),
                              std::back_inserter(paths));
        }
        std::ranges::sort(paths);
        if (paths = query.choose_among(std::move(paths)); !paths.empty()) {
            return paths;
        }
    }
    return {};
}

}  // namespace

std::string FileQuery::to_subject() const {
    return fmt::format("{0}.{3}{1}{3}{2}", fmt::join(extensions, "."), from, path, kFieldSeparator);
}

FileQuery FileQuery::from_subject(std::string_view subject) {
    const std::string extensions = take_field(subject, kFieldSeparator);
    FileQuery query{.from = take_field(subject, kFieldSeparator)};
    query.path = subject;
    for (std::string_view rest = extensions; !rest.empty();) {
        query.extensions.push_back(take_field(rest, "."));
    }
    return query;
}

std::vector<std::string> FileQuery::choose_among(std::vector<std::string> paths) const {
    std::erase_if(paths, [&](const std::string& it) {
        return it == from || std::ranges::count(extensions, canonical(extension_of(it))) == 0;
    });
    std::ranges::stable_partition(paths, [](const std::string& it) { return !is_in_base(it); });
    std::ranges::stable_partition(paths, [&](const std::string& it) {
        return canonical(extension_of(it)) == extension_of(path);
    });
    std::vector<std::string> chosen;
    for (std::string& candidate : paths) {
        if (chosen.size() < kMostMatches &&
            std::ranges::count(chosen, asset_name(candidate), asset_name) == 0) {
            chosen.push_back(std::move(candidate));
        }
    }
    return chosen;
}

void FileNameIndex::add(std::string_view path) {
    by_file_name_[canonical(without_extension(file_name(path)))].paths.emplace_back(path);
}

std::vector<std::string> FileNameIndex::find(const FileQuery& query) {
    const std::string_view wanted = without_extension(query.path);
    const auto found = by_file_name_.find(std::string(file_name(wanted)));
    if (found == by_file_name_.end()) {
        return {};
    }
    Namesakes& namesakes = found->second;
    if (namesakes.by_end.empty()) {
        std::ranges::sort(namesakes.paths);
        namesakes.by_end = index_by_end(namesakes.paths);
    }
    for (const std::string_view end : ends_of(wanted)) {
        if (auto paths = nearest_ending_in(end, namesakes.by_end, query); !paths.empty()) {
            return paths;
        }
    }
    return {};
}

}  // namespace kiln::pipeline
