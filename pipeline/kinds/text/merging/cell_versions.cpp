#include "pipeline/kinds/text/merging/cell_versions.h"

#include <algorithm>
#include <optional>
#include <tuple>

namespace kiln::pipeline {
namespace {

/// This sorts after the time of any export.
constexpr std::string_view kNow = "~";

struct Version {
    const Copy* copy = nullptr;
    CellHistory history;
    std::string_view time;
    bool has_memory = true;
};

bool contains(const std::vector<std::uint32_t>& list, std::uint32_t item) {
    return std::ranges::find(list, item) != list.end();
}

void add_new(const std::vector<std::uint32_t>& items, std::vector<std::uint32_t>& list) {
    for (const std::uint32_t item : items) {
        if (!contains(list, item)) {
            list.push_back(item);
        }
    }
}

/// A version replaces another if it has seen the other's edits, and the value that the other
/// started from. A later export has seen the files without a memory as they were by then.
bool replaces(const Version& newer, const Version& older) {
    const std::vector<CellDigest>& origins = newer.history.origins;
    const bool saw_origin = older.history.origins.empty() ||
                            contains(origins, older.history.origins[0]) ||
                            (!origins.empty() && older.has_memory && newer.time >= older.time);
    return saw_origin && std::ranges::includes(newer.history.edits, older.history.edits);
}

std::vector<CellDigest> plain_values(const Copies& copies, Field field) {
    std::vector<CellDigest> values;
    for (const Copy& copy : copies.plain) {
        if (const CellDigest value = digest_of_field(*copy.row, field); value != 0) {
            add_new({value}, values);
        }
    }
    return values;
}

/// Returns whether an export shows that the value of a file without a memory is nothing new.
bool rules_out(const Copy& copy, const Rows& file, CellDigest value, Field field) {
    const bool is_later = !file.export_time.empty() && copy.file->export_time >= file.export_time;
    return is_later && (file.is_untouched || copy.memory[field].value == value);
}

/// A file without a memory has changed if the latest export did not see its value. If it is an
/// export itself, it has seen what those before it had, and nothing of those after it.
std::optional<Version> plain_version(const Copies& copies, Field field) {
    const std::vector<CellDigest> values = plain_values(copies, field);
    if (values.empty() || digest_of_field(*copies.plain[0].row, field) == 0) {
        return std::nullopt;
    }
    const Rows& file = *copies.plain[0].file;
    const std::string_view time = file.export_time;
    Version version{copies.plain.data(), {values[0], values}, time.empty() ? kNow : time, false};
    for (const Copy& copy : copies.exported) {
        const CellHistory& sent = copy.memory[field];
        const bool is_latest = &copy == copies.exported.data();
        if ((is_latest && contains(sent.origins, values[0])) ||
            rules_out(copy, file, values[0], field)) {
            return std::nullopt;
        }
        if (!time.empty() && copy.file->export_time <= time) {
            add_new(sent.edits, version.history.edits);
        }
    }
    std::ranges::sort(version.history.edits);
    return version;
}

std::vector<Version> versions_of(const Copies& copies, Field field) {
    std::vector<Version> versions;
    for (const Copy& copy : copies.exported) {
        const CellHistory history = copy.memory[field].after(digest_of_field(*copy.row, field));
        if (history.value != 0 || !history.edits.empty()) {
            versions.push_back({&copy, history, copy.file->export_time});
        }
    }
    if (std::optional<Version> plain = plain_version(copies, field)) {
        versions.push_back(std::move(*plain));
    }
    return versions;
}

/// A cell that went out empty and came back so is no rival to a text.
void drop_gaps(std::vector<const Version*>& heads, Field field) {
    const auto is_gap = [&](const Version* it) {
        return it->history.value == 0 && it->copy->memory[field].value == 0;
    };
    if (!std::ranges::all_of(heads, is_gap)) {
        std::erase_if(heads, is_gap);
    }
}

}  // namespace

CellVerdict judge_cell(const Copies& copies, Field field) {
    std::vector<Version> versions = versions_of(copies, field);
    const auto newness = [](const Version& it) {
        return std::tuple(it.history.edits.size(), !it.history.origins.empty(), !it.has_memory,
                          it.time);
    };
    std::ranges::stable_sort(versions, std::greater(), newness);

    CellVerdict verdict{.history = {.origins = plain_values(copies, field)}};
    std::vector<const Version*> heads;
    for (const Version& version : versions) {
        add_new(version.history.edits, verdict.history.edits);
        const auto replaces_it = [&](const Version* head) { return replaces(*head, version); };
        if (std::ranges::none_of(heads, replaces_it)) {
            heads.push_back(&version);
            add_new(version.history.origins, verdict.history.origins);
        }
    }
    std::ranges::sort(verdict.history.edits);
    drop_gaps(heads, field);
    for (const Version* head : heads) {
        verdict.heads.push_back(head->copy);
        verdict.history.value = heads[0]->history.value;
        const bool differs = head->history.value != verdict.history.value;
        verdict.rival = differs && verdict.rival == nullptr ? head->copy : verdict.rival;
    }
    return verdict;
}

}  // namespace kiln::pipeline
