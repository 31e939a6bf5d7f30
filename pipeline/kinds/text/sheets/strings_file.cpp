#include "pipeline/kinds/text/sheets/strings_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/bytes/format_error.h"
#include "formats/label_text/label_text.h"
#include "formats/xml/xml_stream.h"
#include "pipeline/job/serialization.h"
#include "pipeline/kinds/text/grammar/plural_rules.h"
#include "pipeline/kinds/text/libraries/catalog_rows.h"
#include "pipeline/kinds/text/libraries/json_rows.h"
#include "pipeline/kinds/text/libraries/po_rows.h"
#include "pipeline/kinds/text/libraries/properties_rows.h"
#include "pipeline/kinds/text/libraries/xliff_rows.h"
#include "pipeline/kinds/text/merging/row_memory.h"
#include "pipeline/kinds/text/sheets/edit_check.h"
#include "pipeline/kinds/text/sheets/glossary_sheet.h"
#include "pipeline/kinds/text/sheets/headings.h"
#include "pipeline/kinds/text/sheets/language_rows.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"
#include "pipeline/workbook/cell_text.h"
#include "pipeline/workbook/workbook_file.h"

namespace kiln::pipeline {
namespace {

bool is_control(char byte) { return static_cast<unsigned char>(byte) < 0x20; }

/// Another library's text may hold any character on purpose, and so may an exported translation
/// whose source has it. But a zero would end the game's string.
std::optional<std::string> find_invalid_character(const Row& row) {
    const auto is_stray = [&](char byte) {
        return is_control(byte) && byte != '\n' && byte != '\t' && byte != '\r' &&
               row.source.find(byte) == std::string_view::npos;
    };
    const bool is_on_purpose =
        row.dialect.is_literal || (!row.memory.empty() && std::ranges::none_of(row.text, is_stray));
    const bool is_checked = !is_on_purpose || row.text.find('\0') != std::string_view::npos;
    return is_checked ? describe_control_character(row.text) : std::nullopt;
}

bool are_plural_rules(std::string_view text) try {
    return text.empty() || !parse_plural_rules(text).categories.empty();
} catch (const std::logic_error&) {
    return false;
}

/// Returns the line of a field of a PO file's header, or 0.
int line_of_field(std::string_view text, std::string_view name) {
    const std::size_t at = text.find(fmt::format("\"{}:", name));
    return at == std::string_view::npos
               ? 0
               : 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
}

bool are_any_headings(std::span<const std::string> fields) {
    return are_string_headings(fields) || are_glossary_headings(fields);
}

class FileReader {
public:
    explicit FileReader(FileContext context)
        : context_(std::move(context)), extension_(canonical(extension_of(context_.path))) {}

    StringsFile read(Bytes file) {
        if (file.empty() && may_be_empty(context_.path)) {
            report_empty_file();
        } else if (extension_ == "json" || extension_ == "arb") {
            read_json(file);
        } else if (extension_ == "properties") {
            finish(read_properties_rows(formats::read_properties(file), context_, result_.faults));
        } else if (extension_ == "xlf" || extension_ == "xliff" ||
                   (extension_ == "xml" && formats::root_element_of(file) == "xliff")) {
            read_xliff(file);
        } else if (extension_ == "pot") {
            read_template(file);
        } else if (std::optional<formats::Workbook> workbook =
                       read_workbook(context_.path, file, are_any_headings)) {
            read_worksheets(*workbook);
        } else if (extension_ == "po") {
            read_po(formats::decode_po(file));
        } else {
            read_label_text(formats::read_label_text(read_lines_of_text(file)));
        }
        for (Diagnostic& fault : result_.faults) {
            fault.file = context_.path;
        }
        return std::move(result_);
    }

private:
    std::optional<std::string> required_language(const StatedLanguage& stated) {
        std::optional<std::string> language = settle_language(context_, stated, result_.faults);
        if (!language) {
            result_.faults.push_back(
                {Code::kLanguageUnknown,
                 fmt::format("nothing tells this file's language; put a language "
                             "tag in its name, as in de.{0} or dialog.pt-BR.{0}",
                             extension_of(context_.path))});
        }
        return language;
    }

    /// Java projects often have an empty file for their source language.
    void report_empty_file() {
        if (extension_ != "properties" ||
            language_of_path(context_.path) != context_.source_language) {
            result_.faults.push_back(unused_catalog("this file is empty", "copy or save it again"));
        }
    }

    /// Any project may have JSON files that are not meant for Kiln, and need not be valid.
    void read_json(Bytes file) {
        formats::JsonValue root;
        try {
            root = formats::read_json(file);
        } catch (const formats::FormatError& error) {
            const bool is_catalog =
                extension_ == "arb" || settle_language(context_, {}, result_.faults);
            if (is_catalog && !is_named_like_settings(context_.path)) {
                throw;
            }
            result_.faults.push_back(
                unused_catalog("this file cannot be read", error.what(), error.line()));
            return;
        }
        finish(read_json_rows(root, context_, result_.faults));
    }

    void read_xliff(Bytes file) {
        if (formats::root_element_of(file).value_or("xliff") == "xliff") {
            finish(read_xliff_rows(formats::read_xliff(file), context_, result_.faults));
        } else {
            result_.faults.push_back(unused_catalog("this file is XML, but not XLIFF"));
        }
    }

    /// An ending such as that of menu_de.csv is the last resort, after headings and worksheets'
    /// names.
    void read_worksheets(formats::Workbook& workbook) {
        const std::vector<formats::Worksheet> glossaries = take_glossaries(workbook, context_);
        SheetLanguages languages{context_.source_language, language_of_whole_name(context_.path)};
        const Strings strings = glossaries.empty() ? Strings::kExpected : Strings::kOptional;
        FileRows file = read_rows(workbook, languages, result_.faults, strings);
        if (!languages.of_file &&
            std::ranges::count(result_.faults, Code::kLanguageUnknown, &Diagnostic::code) > 0) {
            languages.of_file = settle_language(context_, {}, result_.faults);
            if (languages.of_file) {
                result_.faults.clear();
                file = read_rows(workbook, languages, result_.faults);
            }
        }
        finish(std::move(file));
        if (!glossaries.empty()) {
            read_glossaries(glossaries);
        }
    }

    void read_glossaries(std::span<const formats::Worksheet> sheets) {
        const std::optional<std::string> language =
            result_.mark ? result_.mark->language : language_of_path(context_.path);
        std::vector<GlossaryRow> rows;
        for (const formats::Worksheet& sheet : sheets) {
            read_glossary(sheet, context_, language, rows, result_.faults);
        }
        result_.glossary = serialize(rows);
    }

    void read_po(std::string_view text) {
        const formats::PoFile po = formats::read_po(text);
        const StatedLanguage stated{std::string(trim(po.field("Language"))),
                                    line_of_field(text, "Language"),
                                    parse_export_mark(po.field(kPoMarkField))};
        if (const std::optional<std::string> language = required_language(stated)) {
            finish(
                read_po_rows(po, *language, language == context_.source_language, result_.faults));
        }
    }

    void read_template(Bytes bytes) {
        const formats::PoFile po = formats::read_po(formats::decode_po(bytes));
        FileRows file = read_po_rows(po, context_.source_language, true, result_.faults);
        file.languages[context_.source_language].rank = FileRank::kTemplate;
        finish(std::move(file));
    }

    void read_label_text(const std::vector<formats::LabelledText>& entries) {
        const std::optional<std::string> language = required_language({});
        if (!language) {
            return;
        }
        FileRows file;
        std::vector<Row>& rows = file.languages[*language].rows;
        for (const formats::LabelledText& entry : entries) {
            Row& row = rows.emplace_back(labelled_row(entry.label));
            row.text = entry.text;
            row.notes = entry.notes;
            row.row = entry.line;
        }
        finish(std::move(file));
    }

    void finish(FileRows file) {
        result_.mark = file.mark;
        for (auto& [language, rows] : file.languages) {
            const bool is_export = file.mark && file.mark->language == language;
            rows.export_time = is_export ? std::string_view(file.mark->time) : "";
            rows.shares_file = file.languages.size() > 1;
            result_.tells_source = result_.tells_source || rows.tells_source;
            check_rows(rows, language);
            if (is_export) {
                note_edits(rows, *file.mark);
            }
            result_.languages[language] = serialize_rows(std::move(rows));
        }
    }

    void note_edits(Rows& rows, const ExportMark& mark) {
        EditCheck check;
        for (Row& row : rows.rows) {
            // Blanks alone are a slip of the hand, unless they went out so.
            if (!row.text.empty() && !row.has_text()) {
                row.dialect.is_literal =
                    digest_of_cell(row.text) == parse_row_memory(row.memory)[Field::kText].value;
            }
            check.add(row);
            rows.has_memory = rows.has_memory || !row.memory.empty();
        }
        rows.is_untouched = check.text() == mark.check;
        result_.is_untouched = rows.is_untouched && !rows.shares_file;
    }

    void check_rows(Rows& rows, const std::string& language) {
        const auto has_bad_label = [&](const Row& row) {
            const bool is_bad =
                row.exact_id == LabelId() &&
                (row.base_label().empty() || std::ranges::any_of(row.label, is_control));
            if (is_bad) {
                result_.faults.push_back(at_label(row, language, Code::kLabelInvalid,
                                                  "a label must start with a name, and cannot hold "
                                                  "a line break or a tab; correct it"));
            }
            return is_bad;
        };
        rows.complete = std::erase_if(rows.rows, has_bad_label) == 0 && rows.complete;
        std::string_view valid_rules;
        for (Row& row : rows.rows) {
            if (const std::optional<std::string> fault = find_invalid_character(row)) {
                result_.faults.push_back(at_text(row, language, Code::kCharacterInvalid, *fault));
                row.refused = true;
            }
            if (row.plural_rules != valid_rules && !are_plural_rules(row.plural_rules)) {
                result_.faults.push_back(at_label(
                    row, language, Code::kFormUnknown,
                    "this row's plural rules have been changed; restore them from the export"));
                row.plural_rules = "";
                row.refused = true;
            }
            valid_rules = row.plural_rules.empty() ? valid_rules : row.plural_rules;
        }
    }

    FileContext context_;
    std::string extension_;
    StringsFile result_;
};

}  // namespace

StringsFile read_strings_file(const std::string& path, Bytes file,
                              const std::string& source_language,
                              const ReadNeighbor& read_neighbor) {
    return FileReader({path, source_language, read_neighbor}).read(file);
}

bool may_be_empty(std::string_view path) {
    constexpr std::array kExtensions{"arb", "json", "pot", "properties", "xlf", "xliff"};
    return std::ranges::count(kExtensions, canonical(extension_of(path))) > 0;
}

}  // namespace kiln::pipeline
