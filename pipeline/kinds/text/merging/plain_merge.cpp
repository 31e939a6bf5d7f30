#include "pipeline/kinds/text/merging/plain_merge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tsl/robin_map.h>

#include <algorithm>
#include <map>
#include <set>

#include "pipeline/kinds/text/merging/guessed_changes.h"
#include "pipeline/kinds/text/sheets/language_rows.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::string_view kNamespaceAdvice =
    ", or if each file has keys of its own, set namespaces = true under [strings] in kiln.toml";

class Merger {
public:
    Merger(std::span<Rows> files, const std::string& language, std::vector<Diagnostic>& faults)
        : files_(files), language_(language), faults_(faults) {}

    std::vector<Row> merge() {
        const std::set<const Rows*> witnesses = spread_known_changes(files_);

        // Most languages have one file, whose rows can stay where they are.
        for (Rows& file : files_) {
            const std::size_t first = kept_;
            if (rows_.empty()) {
                rows_ = std::move(file.rows);
            } else {
                rows_.insert(rows_.end(), file.rows.begin(), file.rows.end());
            }
            places_.reserve(rows_.size());
            for (const Row& row : std::span(rows_).subspan(first)) {
                add(row, file);
            }
            rows_.resize(kept_);
        }
        for (const Rows& file : files_) {
            if (!witnesses.contains(&file)) {
                report_if_superseded(file);
            }
        }
        return std::move(rows_);
    }

private:
    struct Place {
        std::size_t index;
        const Rows* file;
    };

    void add(const Row& row, const Rows& file) {
        // A later export wins for all of a label's forms, also those that it has emptied.
        if (const auto later = translated_in_.find(row.id.value);
            later != translated_in_.end() && later->second->export_time > file.export_time) {
            rivals_.emplace(&file, later->second);
            note_if_lost(row, file);
            return;
        }
        if (!file.export_time.empty() && row.is_filled()) {
            translated_in_.emplace(row.id.value, &file);
        }
        const auto [found, is_new] = places_.try_emplace(form_key_of(row), Place{kept_, &file});
        if (is_new) {
            rows_[kept_++] = row;
        } else {
            settle(found.value(), row, file);
        }
    }

    /// The older file may have come back after the later export was made.
    void note_if_lost(const Row& row, const Rows& file) {
        const auto place = places_.find(form_key_of(row));
        const Row later = place != places_.end() ? rows_[place->second.index] : Row();
        if ((row.has_text() && row.text != later.text) ||
            (has_ink(row.gender) && !has_ink(later.gender))) {
            overruled_[&file].push_back(row.label);
        }
    }

    /// Decides between a row and the earlier one of the same form. Among exports, a text beats an
    /// empty cell, and a current row a retired one.
    void settle(Place& place, const Row& row, const Rows& file) {
        Row& first = rows_[place.index];
        const Rows& first_file = *place.file;
        const bool are_exports = !first_file.export_time.empty();
        if (&first_file != &file && are_exports) {
            rivals_.emplace(&file, &first_file);
            rivals_.emplace(&first_file, &file);
        }
        if (canonical(first.base_label()) != canonical(row.base_label())) {
            report(row, Code::kNameCollision,
                   fmt::format(R"("{}" has the same id as "{}" at {}; rename either)", row.label,
                               first.label, place_of(first)));
        } else if (!row.is_filled() && are_exports) {
            return;
        } else if ((!first.is_filled() && are_exports) || (first.retired && !row.retired)) {
            first = row;
            place.file = &file;
        } else if (!row.retired) {
            if (first.status == kStaleStatus && row.status != kStaleStatus) {
                cleared_marks_.insert(&file);
            }
            report_repeat(first, row, are_exports && &first_file != &file);
        }
    }

    void report_repeat(Row& first, const Row& row, bool is_same_export) {
        if (!is_same_export) {
            report(row, Code::kLabelDuplicate,
                   fmt::format("the label \"{}\" is already at {}; delete or rename one of them{}",
                               row.label, place_of(first),
                               first.file == row.file ? "" : kNamespaceAdvice));
            return;
        }
        first.gender = has_ink(first.gender) ? first.gender : row.gender;
        first.status = row.status == kStaleStatus ? first.status : row.status;
        if (first.text != row.text || (has_ink(row.gender) && first.gender != row.gender)) {
            faults_.push_back(at_text(
                row, language_, Code::kExportConflict,
                fmt::format("{} and {} are copies of one export, and translate \"{}\" differently; "
                            "make the two cells agree, or empty one",
                            first.file, row.file, row.label)));
        }
    }

    void report_if_superseded(const Rows& file) {
        const auto rival = rivals_.find(&file);
        if (rival == rivals_.end()) {
            return;
        }
        const auto is_used = [&](const Row& row) {
            return row.file == file.file && row.is_filled();
        };
        const auto used = std::ranges::count_if(rows_, is_used);
        const Rows& other = *rival->second;
        const std::vector<std::string_view>& overruled = overruled_[&file];
        const std::string doubt =
            overruled.empty()
                ? ""
                : fmt::format(
                      "see that it has what you want where this one differs ({} in all, first "
                      "\"{}\"), and then ",
                      overruled.size(), overruled.front());
        const std::string removal = advise_removal(file, language_);
        if (other.export_time > file.export_time) {
            warn(file,
                 used == 0
                     ? fmt::format("{} is a later export, and replaces this; {}{}", other.file,
                                   doubt, removal)
                     : fmt::format("{} is a later export, but lacks {} of this file's texts; "
                                   "export again to gather them, {}{}",
                                   other.file, used, doubt.empty() ? "and then " : doubt, removal));
        } else if (other.export_time == file.export_time && used == 0 && !has_conflicts() &&
                   !cleared_marks_.contains(&file)) {
            warn(file, fmt::format("{} is a copy of the same export, and has all that this has; {}",
                                   other.file, removal));
            rivals_.erase(&other);
        }
    }

    bool has_conflicts() const {
        return std::ranges::count(faults_, Code::kExportConflict, &Diagnostic::code) > 0;
    }

    void warn(const Rows& file, std::string message) {
        faults_.push_back({.code = Code::kFileSuperseded,
                           .message = std::move(message),
                           .file = std::string(file.file),
                           .language = language_});
    }

    void report(const Row& row, Code code, std::string message) {
        faults_.push_back(at_label(row, language_, code, std::move(message)));
    }

    std::span<Rows> files_;
    const std::string& language_;
    std::vector<Diagnostic>& faults_;
    std::vector<Row> rows_;
    std::size_t kept_ = 0;
    tsl::robin_map<std::uint64_t, Place> places_;

    /// By label: the latest export that has a text for it.
    tsl::robin_map<std::uint64_t, const Rows*> translated_in_;

    /// For a file, another that has some of its labels.
    std::map<const Rows*, const Rows*> rivals_;
    std::map<const Rows*, std::vector<std::string_view>> overruled_;
    std::set<const Rows*> cleared_marks_;
};

}  // namespace

std::uint64_t form_key_of(const Row& row) {
    if (row.form().empty()) {
        return row.id.value;
    }
    const std::vector<std::string> words = sorted_form_words(row.form());
    return row.id.value ^ hash_name(fmt::to_string(fmt::join(words, "#")));
}

std::string advise_removal(const Rows& file, const std::string& language) {
    return file.shares_file ? fmt::format("delete the {} column from {}", language, file.file)
                            : fmt::format("delete {}", file.file);
}

std::vector<Row> merge_plain_files(std::span<Rows> files, const std::string& language,
                                   std::vector<Diagnostic>& faults) {
    return Merger(files, language, faults).merge();
}

}  // namespace kiln::pipeline
