#include "pipeline/kinds/text/keys/outranked_rows.h"

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include <algorithm>

#include "pipeline/kinds/text/sheets/language_rows.h"

namespace kiln::pipeline {
namespace {

/// The first row with a text that a label has in its best file.
struct BestRow {
    const Rows* file = nullptr;
    const Row* row = nullptr;
};

using BestRows = tsl::robin_map<std::uint64_t, BestRow>;

/// Returns the best file's row of the same form, or null. The forms of one entry lie side by side.
const Row* find_twin(const Row& row, const BestRow& best) {
    const Row* end = best.file->rows.data() + best.file->rows.size();
    for (const Row* it = best.row; it != end && it->id == row.id; ++it) {
        if (it->form() == row.form()) {
            return it;
        }
    }
    return nullptr;
}

bool is_mere_repeat(const Row& row, const BestRow& best) {
    const bool is_same_key = row.exact_id != LabelId() && row.exact_id == best.row->exact_id;
    const Row* twin = is_same_key && best.row != &row ? find_twin(row, best) : nullptr;
    return twin != nullptr && twin != &row && (twin->text == row.text || !row.is_filled());
}

std::vector<bool> find_outranked(const Rows& file, const BestRows& best_rows,
                                 const std::string& language, std::vector<Diagnostic>& faults) {
    std::vector<bool> dropped;
    std::vector<const Row*> lost;
    for (const Row& row : file.rows) {
        const BestRow& best = best_rows.at(row.id.value);
        const bool is_outranked = best.file->rank != file.rank;
        dropped.push_back(is_outranked || is_mere_repeat(row, best));
        const Row* twin = is_outranked ? find_twin(row, best) : &row;
        if (file.rank == FileRank::kCatalog && row.has_text() &&
            (twin == nullptr || twin->text != row.text)) {
            lost.push_back(&row);
        }
    }
    if (!lost.empty()) {
        faults.push_back(
            at_text(*lost[0], language, Code::kFileSuperseded,
                    fmt::format("{} has other texts for {} of this file's labels, and the game "
                                "gets those; delete whichever is out of date",
                                best_rows.at(lost[0]->id.value).file->file, lost.size())));
    }
    return dropped;
}

}  // namespace

void drop_outranked_rows(LanguageFiles& language, std::vector<Diagnostic>& faults) {
    const auto has_exact_keys = [](const Rows& file) {
        return file.rank != FileRank::kTranslators ||
               (!file.rows.empty() && file.rows.back().exact_id != LabelId());
    };
    if (std::ranges::none_of(language.files, has_exact_keys)) {
        return;
    }
    std::ranges::stable_sort(language.files, {}, &Rows::rank);
    BestRows best_rows;
    for (const Rows& file : language.files) {
        best_rows.reserve(best_rows.size() + file.rows.size());
        if (file.has_memory) {
            continue;
        }
        for (const Row& row : file.rows) {
            BestRow& best = best_rows.try_emplace(row.id.value, BestRow{&file, &row}).first.value();
            best = !best.row->is_filled() && row.is_filled() ? BestRow{&file, &row} : best;
        }
    }
    // The rows must stay in place until all are judged.
    std::vector<std::vector<bool>> dropped;
    for (const Rows& file : language.files) {
        dropped.push_back(file.has_memory
                              ? std::vector<bool>(file.rows.size())
                              : find_outranked(file, best_rows, language.language, faults));
    }
    for (std::size_t index = 0; index < dropped.size(); ++index) {
        std::vector<Row>& rows = language.files[index].rows;
        std::erase_if(rows, [&](const Row& it) { return dropped[index][&it - rows.data()]; });
    }
}

}  // namespace kiln::pipeline
