#include "pipeline/kinds/text/exchange/folding.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "formats/bytes/format_error.h"
#include "formats/bytes/lines.h"
#include "formats/workbook/workbook.h"
#include "pipeline/kinds/text/exchange/additions.h"
#include "pipeline/kinds/text/merging/plain_merge.h"
#include "pipeline/kinds/text/merging/row_memory.h"
#include "pipeline/kinds/text/sheets/strings_file.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// The digests of all the cells that translators edit. Notes count line by line, since those of
/// several people are joined.
using Contents = std::set<CellDigest>;

std::vector<CellDigest> digests_of(const Row& row) {
    std::vector<CellDigest> digests;
    for (const Field field : kFields) {
        const std::string value = value_of(row, field);
        for (std::string_view rest = row.refused ? "" : std::string_view(value); !rest.empty();) {
            digests.push_back(digest_of_cell(trim(formats::take_line(rest))));
        }
    }
    return digests;
}

Contents contents_of(RowSpan rows) {
    Contents contents{0};
    for (const Row& row : rows) {
        std::ranges::copy(digests_of(row), std::inserter(contents, contents.end()));
    }
    return contents;
}

Contents read_back(const std::string& path, Bytes file, const ProjectStrings& project,
                   const std::string& language) {
    StringsFile read = read_strings_file(path, file, project.source());
    return contents_of(deserialize_rows(read.languages.at(language), path).rows);
}

const Row* find_lost(RowSpan rows, const Contents& contents) {
    const auto is_kept = [&](CellDigest it) { return contents.contains(it); };
    const auto lost = std::ranges::find_if(
        rows, [&](const Row& it) { return !std::ranges::all_of(digests_of(it), is_kept); });
    return lost != rows.end() ? &*lost : nullptr;
}

/// Returns whether the merged rows hold all of a row. Its text counts only under the same label and
/// form.
bool is_merged(const Row& row, const LanguageRows& merged) {
    const RowSpan rows = merged.find(row.id);
    const auto has_its_text = [&](const Row& it) {
        return form_key_of(it) == form_key_of(row) &&
               value_of(it, Field::kText) == value_of(row, Field::kText);
    };
    return (!row.has_text() || std::ranges::any_of(rows, has_its_text)) &&
           find_lost({&row, 1}, contents_of(rows)) == nullptr;
}

/// Returns what an export holds that the merged file lacks, if anything. A text of an export with a
/// memory is never lost, since whoever replaced it had seen it.
std::optional<std::string> find_unread(const Rows& file, const LanguageState& state) {
    constexpr std::array kUnread{Code::kCellRetyped, Code::kCharacterInvalid, Code::kColumnIgnored,
                                 Code::kEntryIgnored, Code::kLabelMissing};
    for (const Diagnostic& fault : state.faults) {
        if (fault.file == file.file && std::ranges::count(kUnread, fault.code) > 0) {
            return fmt::format("what is at {}", fault.cell.empty()
                                                    ? fmt::format("line {}", fault.line)
                                                    : fault.cell);
        }
    }
    if (file.shares_file) {
        return "its other languages";
    }
    if (file.has_memory || file.is_untouched) {
        return std::nullopt;
    }
    const auto lost = std::ranges::find_if(
        file.rows, [&](const Row& it) { return !is_merged(it, state.chain.front()); });
    if (lost != file.rows.end()) {
        return fmt::format("its text for \"{}\", where other exports have another", lost->label);
    }
    return std::nullopt;
}

/// An export may have come back as another kind of file, such as CSV.
std::string format_of(std::string_view path) {
    const std::string extension = canonical(extension_of(path));
    if (extension == "xlf" || extension == "xliff") {
        return "xlf";
    }
    return extension == "xml" || extension == "po" ? extension : "xlsx";
}

}  // namespace

Folding fold_exports(const ProjectStrings& project, const std::string& language, std::string format,
                     const ProjectStrings::ReadFile& read_file) {
    std::vector<Rows> exports = project.files_of(language);
    std::erase_if(exports, [](const Rows& it) { return it.export_time.empty(); });
    std::ranges::stable_sort(exports, std::greater(), &Rows::export_time);
    if (exports.size() < 2) {
        return {};
    }
    const ExportOrder order{
        .format = format.empty() ? format_of(exports[0].file) : std::move(format),
        .force = true,
        .fills_in_reuse = false};
    LanguageExport merged = export_language(project, language, order);
    if (merged.refusal) {
        return {std::move(merged.faults)};
    }
    const Contents contents = read_back(order.path_of(language), merged.file, project, language);
    const LanguageState state = project.read(language);
    for (const RowSpan rows : state.chain.front().labels()) {
        if (const Row* lost = find_lost(rows, contents)) {
            throw formats::FormatError(
                fmt::format("{} cannot hold the row at {}; choose another --format", order.format,
                            place_of(*lost)));
        }
    }

    const SentNotes notes(state.chain.back().labels());
    Folding folding{.format = order.format, .file = std::move(merged.file)};
    for (const Rows& file : exports) {
        const std::string path(file.file);
        std::optional<std::string> cause = find_unread(file, state);
        cause = cause ? cause : find_addition(path, read_file(path), notes);
        if (cause) {
            folding.unfolded.push_back({path, *cause});
        } else {
            folding.folded.push_back(path);
        }
    }
    // Unless the merged file replaces at least two, the folder would not get smaller.
    if (folding.folded.size() < 2) {
        return {.unfolded = std::move(folding.unfolded)};
    }
    return folding;
}

}  // namespace kiln::pipeline
