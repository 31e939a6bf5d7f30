#include "pipeline/kinds/text/merging/merge.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "pipeline/kinds/text/grammar/grammar.h"
#include "pipeline/kinds/text/merging/cell_versions.h"
#include "pipeline/kinds/text/merging/last_review.h"
#include "pipeline/kinds/text/merging/plain_merge.h"
#include "pipeline/kinds/text/merging/remarks.h"
#include "pipeline/kinds/text/sheets/language_rows.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::string_view kNoHistory = "f=0";

/// An export spells a form in its own way: "Apples#few" for "Apples#count=few".
bool is_respelled(const Row& plain, const Copy& exported) {
    const auto is_same_word = [](const std::string& left, const std::string& right) {
        return left == right || left.ends_with("=" + right) || right.ends_with("=" + left);
    };
    const CellDigest text = digest_of_field(plain, Field::kText);
    return std::ranges::count(exported.memory[Field::kText].origins, text) > 0 ||
           std::ranges::is_permutation(form_words(plain.form()), form_words(exported.row->form()),
                                       is_same_word);
}

class ThreeWayMerge {
public:
    ThreeWayMerge(LanguageFiles& language, std::vector<Diagnostic>& faults)
        : language_(language), faults_(faults) {}

    std::vector<Row> run(std::span<Rows> exports, std::span<Rows> plain_files) {
        for (Rows& file : exports) {
            give_genders_rows(file.rows, true);
            add_export(file);
        }
        add_plain_files(plain_files);

        std::vector<Row> rows;
        for (const Copies& copies : copies_) {
            rows.push_back(merge_row(copies));
        }
        if (!exports.empty()) {
            report_superseded(exports, plain_files);
        }
        return rows;
    }

private:
    /// A gender may be a cell in one file and a row in another.
    void give_genders_rows(std::vector<Row>& rows, bool have_memory) {
        std::vector<Row> genders;
        for (Row& row : rows) {
            RowMemory memory = parse_row_memory(row.memory);
            if (!has_ink(row.gender) && memory[Field::kGender].value == 0 &&
                memory[Field::kGender].edits.empty()) {
                continue;
            }
            const RowMemory own = take_gender_memory(memory);
            genders.push_back(
                gender_row_of(row, keep(fmt::format("{}#{}", row.base_label(), kGenderForm))));
            row.gender = "";
            if (have_memory) {
                genders.back().memory = keep(to_text(own));
                row.memory = keep(to_text(memory));
            }
        }
        rows.insert(rows.end(), genders.begin(), genders.end());
    }

    static Row gender_row_of(const Row& row, std::string_view label) {
        return {.id = row.id,
                .label = label,
                .key_size = row.key_size,
                .text = row.gender,
                .sheet = row.sheet,
                .row = row.row,
                .label_column = row.label_column,
                .text_column = row.gender_column > 0 ? row.gender_column : row.label_column,
                .retired = row.retired,
                .file = row.file};
    }

    std::string_view keep(std::string text) { return language_.kept.emplace_back(std::move(text)); }

    Copies& copies_of(const Row& row) {
        const auto [place, is_new] = places_.try_emplace(form_key_of(row), copies_.size());
        return is_new ? copies_.emplace_back() : copies_[place->second];
    }

    void add_export(const Rows& file) {
        for (const Row& row : file.rows) {
            Copies& copies = copies_of(row);
            if (copies.exported.empty() && !row.form().empty()) {
                exported_forms_[row.id.value].push_back(copies_.size() - 1);
            }
            copies.exported.emplace_back(&row, &file, parse_row_memory(row.memory));
        }
    }

    void add_plain_files(std::span<Rows> files) {
        std::vector<Rows> taken(files.begin(), files.end());
        plain_rows_ = merge_plain_files(taken, language_.language, faults_);
        give_genders_rows(plain_rows_, false);
        match_respelled_forms();
        for (const Row& row : plain_rows_) {
            const auto file = std::ranges::find(files, row.file, &Rows::file);
            copies_of(row).plain.push_back({&row, &*file});
        }
        for (Rows& file : files) {
            give_genders_rows(file.rows, false);
            for (const Row& row : file.rows) {
                const auto place = places_.find(form_key_of(row));
                if (place != places_.end() && !copies_[place->second].plain.empty()) {
                    copies_[place->second].plain.push_back({&row, &file});
                }
            }
        }
    }

    /// Merges a plain file's form with an export's, where the two are one form in different
    /// spellings.
    void match_respelled_forms() {
        std::set<std::size_t> taken;
        std::vector<const Row*> unmatched;
        for (const Row& row : plain_rows_) {
            if (const auto place = places_.find(form_key_of(row)); place != places_.end()) {
                taken.insert(place->second);
            } else if (exported_forms_.contains(row.id.value)) {
                unmatched.push_back(&row);
            }
        }
        for (const Row* row : unmatched) {
            for (const std::size_t place : exported_forms_.at(row->id.value)) {
                if (!taken.contains(place) && is_respelled(*row, copies_[place].exported[0])) {
                    places_.emplace(form_key_of(*row), place);
                    taken.insert(place);
                    break;
                }
            }
        }
    }

    Row merge_row(const Copies& copies) {
        const CellVerdict text = judge_cell(copies, Field::kText);
        const Copy& latest = copies.exported.empty() ? copies.plain[0] : copies.exported[0];
        const Copy& winner = text.heads.empty() ? latest : *text.heads[0];
        if (text.rival != nullptr) {
            report_conflict(*winner.row, *text.rival->row);
        }
        note_needed(text.heads);
        note_overruled(copies, text.history.value);

        // A mark is reported where it can be cleared.
        const Copy* review = winner.row->has_text() ? find_last_review(copies, winner) : nullptr;
        Row row = review != nullptr && !is_reviewed(*review) ? *review->row : *winner.row;
        RowMemory memory{.old_labels = latest.memory.old_labels};
        memory[Field::kText] = text.history;
        row.status = merge_remarks(copies, Field::kStatus, memory);
        row.notes = merge_remarks(copies, Field::kNotes, memory);
        row.dismissed = merge_remarks(copies, Field::kDismissed, memory);
        if (row.has_text()) {
            take_review(review != nullptr ? *review : winner, row, memory);
        }
        row.retired = row.retired || latest.row->retired;
        row.memory = keep(to_text(memory));
        return row;
    }

    /// A mark takes the Status cell, so a status of someone's own moves to the notes.
    void take_review(const Copy& review, Row& row, RowMemory& memory) {
        needed_.insert(review.file);
        row.source = review.row->source;
        row.earlier_source = review.row->earlier_source;
        if (is_reviewed(review)) {
            return;
        }
        std::string notes(row.notes);
        add_remark(notes, std::exchange(row.status, review.row->status));
        memory[Field::kNotes] = memory[Field::kNotes].after(digest_of_cell(notes));
        row.notes = keep(std::move(notes));
    }

    /// Two people's notes on one row are both kept.
    std::string_view merge_remarks(const Copies& copies, Field field, RowMemory& memory) {
        const CellVerdict verdict = judge_cell(copies, field);
        note_needed(verdict.heads);
        std::string lines;
        for (const Copy* head : verdict.heads) {
            add_remark(lines, value_of(*head->row, field));
        }
        memory[field] = verdict.history.after(digest_of_cell(lines));
        return lines.empty() ? "" : keep(std::move(lines));
    }

    void note_needed(const std::vector<const Copy*>& heads) {
        for (const Copy* head : heads) {
            needed_.insert(head->file);
        }
    }

    /// Nothing proves that the text of an export without a memory was seen by whoever replaced it.
    void note_overruled(const Copies& copies, CellDigest text) {
        for (const Copy& copy : copies.plain) {
            if (!copy.file->export_time.empty() && !copy.file->is_untouched &&
                copy.row->has_text() && digest_of_field(*copy.row, Field::kText) != text) {
                overruled_.emplace(copy.file, copy.row->label);
            }
        }
    }

    void report_conflict(const Row& first, const Row& second) {
        faults_.push_back(at_text(
            second, language_.language, Code::kExportConflict,
            fmt::format(R"("{}" is "{}" in {} and "{}" in {}, and neither is known to be the )"
                        "newer; make the two cells agree",
                        second.label, first.text, first.file, second.text, second.file)));
    }

    void report_superseded(std::span<const Rows> exports, std::span<const Rows> plain_files) {
        for (const Rows& file : exports.subspan(1)) {
            report_if_superseded(file, exports[0]);
        }
        // It takes the older files to tell what an export without a memory has changed.
        const auto needs_older_files = [&](const Rows& it) {
            return !it.export_time.empty() && needed_.contains(&it);
        };
        if (std::ranges::none_of(plain_files, needs_older_files)) {
            for (const Rows& file : plain_files) {
                report_if_superseded(file, exports[0]);
            }
        }
    }

    /// The msgids of a game's own file may be all that there is of the source language.
    void report_if_superseded(const Rows& file, const Rows& latest) {
        const auto is_of_it = [&](const Diagnostic& it) {
            return it.code == Code::kFileSuperseded && it.file == file.file;
        };
        if (needed_.contains(&file) || file.tells_source ||
            std::ranges::none_of(file.rows, &Row::is_filled) ||
            std::ranges::any_of(faults_, is_of_it)) {
            return;
        }
        faults_.push_back({.code = Code::kFileSuperseded,
                           .message = fmt::format("{} and any other exports have all the "
                                                  "translations that this has, or newer ones; {}",
                                                  latest.file, advise_on(file)),
                           .file = std::string(file.file),
                           .language = language_.language});
    }

    std::string advise_on(const Rows& file) const {
        const std::string removal = advise_removal(file, language_.language);
        if (const auto label = overruled_.find(&file); label != overruled_.end()) {
            return fmt::format(R"(see that you want theirs, first for "{}", and then {})",
                               label->second, removal);
        }
        return file.export_time.empty() ? "if you need nothing else in it, " + removal
                                        : "run `kiln strings merge`";
    }

    LanguageFiles& language_;
    std::vector<Diagnostic>& faults_;
    std::vector<Row> plain_rows_;
    std::vector<Copies> copies_;
    tsl::robin_map<std::uint64_t, std::size_t> places_;

    /// By label, the places of the forms that exports have.
    std::map<std::uint64_t, std::vector<std::size_t>> exported_forms_;

    /// For an export without a memory, the first label whose text is another in the result.
    std::map<const Rows*, std::string_view> overruled_;

    /// The files without which the result would differ.
    std::set<const Rows*> needed_;
};

}  // namespace

std::vector<Row> merge_files(LanguageFiles& language, std::vector<Diagnostic>& faults) {
    const auto plain_files = std::ranges::stable_partition(language.files, &Rows::has_memory);
    const std::span<Rows> exports(language.files.begin(), plain_files.begin());
    if (exports.empty() && (language.files.size() < 2 || language.files[0].export_time.empty())) {
        return merge_plain_files(language.files, language.language, faults);
    }
    // Within one file, a repeat is a duplicate.
    for (Rows& file : exports) {
        file.rows = merge_plain_files({&file, 1}, language.language, faults);
    }
    if (language.files.size() > 1) {
        return ThreeWayMerge(language, faults).run(exports, plain_files);
    }
    for (Row& row : exports[0].rows) {
        if (needs_review(row.status) &&
            is_reviewed({&row, nullptr, parse_row_memory(row.memory)})) {
            row.status = "";
        }
        // A row that was added by hand is an edit too.
        row.memory = row.memory.empty() ? kNoHistory : row.memory;
    }
    return std::move(exports[0].rows);
}

}  // namespace kiln::pipeline
