#include "pipeline/kinds/text/libraries/implied_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "pipeline/kinds/text/sheets/language_rows.h"

namespace kiln::pipeline {
namespace {

/// Returns what a translation's row says of its entry, without the translation.
Row entry_of(const Row& row) {
    Row entry = labelled_row(row.whole_key());
    entry.exact_id = row.exact_id;
    entry.dialect = row.dialect;
    entry.dialect.counting = Counting::kNone;
    entry.source = row.source;
    entry.source_plural = row.source_plural;
    entry.max_chars = row.max_chars;
    entry.row = row.row;
    entry.file = row.file;
    return entry;
}

/// Returns the source texts of a translation that are not yet known, and adds their ids to those.
Rows new_sources_of(const Rows& translation, std::unordered_set<std::uint64_t>& known,
                    KeptTexts& kept) {
    Rows source{.rank = FileRank::kTemplate, .file = translation.file};
    for (const Row& row : translation.rows) {
        if (translation.tells_source && row.exact_id != LabelId() &&
            !known.contains(row.id.value) && known.insert(row.exact_id.value).second) {
            const Row entry = entry_of(row);
            add_source_rows(entry, row.source.empty() ? entry.label : row.source, kept,
                            source.rows);
        }
    }
    return source;
}

}  // namespace

void add_source_rows(Row entry, std::string_view text, KeptTexts& kept, std::vector<Row>& rows) {
    entry.text = text;
    if (entry.source_plural.empty()) {
        rows.push_back(entry);
        return;
    }
    entry.dialect.counting = Counting::kCardinal;
    entry.plural_rules = "one: n = 1";
    rows.push_back(with_form(entry, kept.emplace_back(fmt::format("{}#one", entry.label))));
    entry.text = entry.source_plural;
    rows.push_back(with_form(entry, kept.emplace_back(fmt::format("{}#other", entry.label))));
}

void fill_from_sources(LanguageFiles& stand_in) {
    for (Rows& file : stand_in.files) {
        for (Row& row : file.rows) {
            const bool is_plural = !row.source_plural.empty() && row.form() != "one";
            const std::string_view singular = row.source.empty() ? row.whole_key() : row.source;
            if (file.tells_source && !row.is_filled()) {
                row.text = is_plural ? row.source_plural : singular;
            }
        }
    }
}

void complete_source(const LanguageFiles& translation, LanguageFiles& source,
                     std::vector<Diagnostic>& faults) {
    const auto has_msgids = [](const Rows& it) {
        return it.tells_source && !it.rows.empty() && it.rows[0].dialect.key != KeyKind::kKey;
    };
    if (std::ranges::none_of(translation.files, has_msgids) ||
        std::ranges::count(source.files, FileRank::kTemplate, &Rows::rank) > 0) {
        return;
    }
    std::unordered_set<std::uint64_t> known;
    for_each_row(source, [&](const Row& row) {
        known.insert(row.exact_id != LabelId() ? row.exact_id.value : row.id.value);
    });
    for (const Rows& file : translation.files) {
        Rows lacking = has_msgids(file) ? new_sources_of(file, known, source.kept) : Rows();
        if (lacking.rows.size() * 2 >= file.rows.size() && !lacking.rows.empty()) {
            faults.push_back(at_label(
                lacking.rows[0], translation.language, Code::kLabelUnknown,
                "the source language lacks this and many more of this file's entries, so only "
                "gettext_id finds them; add the game's .pot file"));
            source.files.push_back(std::move(lacking));
        }
    }
}

std::map<std::string, Buffer> imply_source(const RowStore& translations) {
    std::unordered_set<std::uint64_t> known;
    std::map<std::string, Buffer> files;
    for (const std::string& language : translations.languages()) {
        for (const Rows& file : translations.files(language).files) {
            KeptTexts kept;
            if (Rows source = new_sources_of(file, known, kept); !source.rows.empty()) {
                files[std::string(file.file)] = serialize_rows(std::move(source));
            }
        }
    }
    return files;
}

}  // namespace kiln::pipeline
