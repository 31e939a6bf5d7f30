#include "pipeline/text/text_converter.h"

#include <fmt/core.h>

#include "pipeline/core/language_tag.h"
#include "pipeline/core/project_paths.h"
#include "pipeline/text/language_table.h"
#include "pipeline/text/row_reader.h"
#include "pipeline/text/workbook_file.h"

namespace kiln::pipeline {
namespace {

SheetLanguages languages_of(const Conversion& conversion) {
    const std::string& path = conversion.job().subject;
    return {conversion.options().text("strings.source"), language_of_path(path)};
}

void hand_on(Conversion& conversion, const std::string& language, const Rows& rows) {
    conversion.add({Kind::kIntermediate, 0, language, serialize(rows)});
    conversion.offer(language);
    conversion.request(
        {language, fallback_chain(language, conversion.options().text("strings.source"))});
}

void report_all(Conversion& conversion, std::vector<Diagnostic>& faults) {
    for (Diagnostic& fault : faults) {
        conversion.report(std::move(fault));
    }
}

void read_source(Conversion& conversion) {
    const formats::Workbook workbook =
        read_workbook(conversion.job().subject, conversion.read_source());
    std::vector<Diagnostic> faults;
    for (const auto& [language, rows] : read_rows(workbook, languages_of(conversion), faults)) {
        hand_on(conversion, language, rows);
    }
    report_all(conversion, faults);
}

/// Keeps an unreadable workbook's language in the game, and spares the other languages a flood of
/// reports on what is missing.
void stand_in(Conversion& conversion) {
    const SheetLanguages languages = languages_of(conversion);
    hand_on(conversion, languages.of_file.value_or(languages.source), {.complete = false});
}

/// The script points into `objects`.
Script gather_script(const std::string& language, const std::vector<Input>& inputs,
                     const std::vector<Buffer>& objects, std::vector<Diagnostic>& faults) {
    Script script(language);
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        const std::string& file = inputs[index].path;
        if (const auto entry =
                Pack::open(objects[index])->find(Kind::kIntermediate, hash_name(language))) {
            script.add(deserialize_rows(entry->bytes, file), file, faults);
        }
    }
    return script;
}

formats::OwnedEntry labels_of(const Script& source) {
    std::vector<formats::PackedString> labels;
    for (const Row& row : source.rows()) {
        labels.push_back({row.id, std::string(row.label)});
    }
    return formats::labels_entry(labels);
}

Diagnostic source_missing(const Script& own, const std::string& source) {
    return {
        .code = Code::kSourceMissing,
        .message = fmt::format("no workbook holds the source language, {0}; add {0}.xml, or set "
                               "source under [strings] in {1}",
                               source, kSettingsFile),
        .file = own.first_file(),
        .language = own.language()};
}

void compile_table(Conversion& conversion) {
    const Job& job = conversion.job();
    const std::string source = job.options.text("strings.source");
    std::vector<Buffer> objects;
    for (const Input& input : job.inputs) {
        objects.push_back(conversion.read_object(input));
    }
    std::vector<Diagnostic> faults;
    std::vector<Diagnostic> faults_of_others;
    std::vector<Script> chain;
    for (const std::string& language : fallback_chain(job.subject, source)) {
        chain.push_back(gather_script(language, job.inputs, objects,
                                      chain.empty() ? faults : faults_of_others));
    }
    if (!chain.back().exists()) {
        conversion.report(source_missing(chain.front(), source));
        return;
    }
    const formats::PackedStrings table =
        compile_language(chain, read_tag_rules(job.options), faults);
    conversion.add(formats::strings_entry(job.subject, table));
    if (job.subject == source) {
        conversion.add(labels_of(chain.back()));
    }
    report_all(conversion, faults);
}

}  // namespace

void convert_text(Conversion& conversion) {
    switch (conversion.job().action) {
        case Action::kConvert: read_source(conversion); break;
        case Action::kCombine: compile_table(conversion); break;
        case Action::kPlaceholder: stand_in(conversion); break;
    }
}

}  // namespace kiln::pipeline
