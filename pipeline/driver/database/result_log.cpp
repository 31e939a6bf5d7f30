#include "pipeline/driver/database/result_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "pipeline/job/serialization.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kResultsInAFile = 4096;

/// A file's name is the time at which it was written, and then the digest of its bytes.
constexpr std::size_t kDigitsOfTime = 16;

struct LogFile {
    std::map<Digest, RecipeRecord> recipes;
    std::vector<ResultRecord> results;
};

std::string log_path(std::string_view name) { return fmt::format("{}/log/{}", kStoreFolder, name); }

/// Returns the oldest first.
std::vector<std::string> log_file_names() {
    std::vector<std::string> names;
    for (const os::FolderEntry& entry : os::list_folder_if_any(log_path(""))) {
        if (entry.name.size() == kDigitsOfTime + 2 * sizeof(Digest) ||
            os::is_unfinished_file(entry.name)) {
            names.push_back(entry.name);
        }
    }
    return names;
}

/// Returns no results for a file that is damaged, or from another version of Kiln.
LogFile read_log_file(const std::string& name) try {
    const Buffer bytes = os::read_file(log_path(name));
    return name.ends_with(digest_of(bytes).hex()) ? deserialize<LogFile>(bytes) : LogFile();
} catch (const std::runtime_error&) {
    return {};
}

}  // namespace

void ResultLog::add(const RecipeRecord& recipe, ResultRecord result) {
    recipes_.try_emplace(recipe.digest, recipe);
    results_.push_back(std::move(result));
    if (results_.size() == kResultsInAFile) {
        flush();
    }
}

void ResultLog::flush() {
    if (results_.empty()) {
        return;
    }
    const Buffer bytes =
        serialize(LogFile{std::exchange(recipes_, {}), std::exchange(results_, {})});
    const std::string name =
        fmt::format("{:0{}x}{}", os::now_ns(), kDigitsOfTime, digest_of(bytes).hex());
    os::write_file(log_path(name), bytes);
}

void restore_results_from_log(Database& database) {
    for (const std::string& name : log_file_names()) {
        const LogFile file = read_log_file(name);
        for (const RecipeRecord& recipe : file.recipes | std::views::values) {
            insert_recipe(database, recipe);
        }
        for (const ResultRecord& result : file.results) {
            insert_result(database, result);
        }
    }
}

void rewrite_result_log(Database& database) {
    const std::vector<std::string> old_names = log_file_names();
    ResultLog log;
    for_each_result(database, [&](const RecipeRecord& recipe, ResultRecord result) {
        log.add(recipe, std::move(result));
    });
    log.flush();
    for (const std::string& name : old_names) {
        os::remove_all(log_path(name));
    }
    os::remove_if_empty(log_path(""));
}

}  // namespace kiln::pipeline
