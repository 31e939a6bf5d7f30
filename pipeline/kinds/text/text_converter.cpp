#include "pipeline/kinds/text/text_converter.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/bytes/format_error.h"
#include "pipeline/kinds/text/catalog/chain.h"
#include "pipeline/kinds/text/catalog/fault_evidence.h"
#include "pipeline/kinds/text/catalog/pseudo.h"
#include "pipeline/kinds/text/catalog/string_states.h"
#include "pipeline/kinds/text/exchange/export_step.h"
#include "pipeline/kinds/text/language_steps.h"
#include "pipeline/kinds/text/packing/language_table.h"
#include "pipeline/kinds/text/quality/quality_check.h"
#include "pipeline/kinds/text/sheets/strings_file.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {
namespace {

void report_all(Conversion& conversion, std::vector<Diagnostic>& faults) {
    for (Diagnostic& fault : faults) {
        conversion.report(std::move(fault));
    }
}

/// A file that is ignored, or is a pointer of Git LFS, counts as missing.
std::optional<Buffer> read_neighbor(Conversion& conversion, const std::string& path) {
    try {
        return conversion.read_side_file(path);
    } catch (const formats::FormatError&) {
        return std::nullopt;
    }
}

void read_source(Conversion& conversion) {
    const Job& job = conversion.job();
    const bool is_empty =
        may_be_empty(job.subject) && job.inputs.at(0).digest == digest_of(Bytes());
    StringsFile file =
        read_strings_file(job.subject, is_empty ? Buffer() : conversion.read_source(),
                          conversion.options().get(project_settings::kSourceLanguage),
                          [&](const std::string& path) { return read_neighbor(conversion, path); });
    for (auto& [language, rows] : file.languages) {
        hand_on(conversion, language, std::move(rows));
    }
    if (file.glossary) {
        hand_on_glossary(conversion, std::move(*file.glossary));
    } else if (file.languages.empty() && !has_errors(file.faults)) {
        hand_on_nothing(conversion);
    }
    if (file.tells_source) {
        offer_source_texts(conversion);
    }
    report_all(conversion, file.faults);
}

/// Keeps an unreadable workbook's language in the game, and spares the other languages a flood of
/// reports on what is missing.
void write_placeholder(Conversion& conversion) {
    const std::string source = conversion.options().get(project_settings::kSourceLanguage);
    hand_on(conversion, language_of_path(conversion.job().subject).value_or(source),
            serialize_rows({.complete = false}));
}

formats::OwnedEntry labels_of(const LanguageRows& source) {
    std::vector<PackedLabel> labels;
    for (const RowSpan rows : source.labels()) {
        labels.push_back({rows[0].id, rows[0].base_label()});
    }
    return labels_entry(labels);
}

/// A language of the base that has no workbook gets one report, and not one for each string.
void sum_up_missing_texts(const Chain& chain, std::vector<Diagnostic>& faults) {
    const auto is_missing = [](const Diagnostic& it) { return it.code == Code::kTextMissing; };
    if (std::erase_if(faults, is_missing) > 0) {
        const std::string& language = chain.front().language();
        faults.push_back({.code = Code::kTextMissing,
                          .message = fmt::format("the game has {0}, and shows these strings "
                                                 "untranslated; `kiln strings export {0}` starts "
                                                 "a workbook for them",
                                                 language),
                          .file = chain.back().main_file(),
                          .language = language});
    }
}

/// A JSON file may be named for a language and hold something else, such as a voice's settings.
bool is_stray_catalog(const Chain& chain) {
    const LanguageRows& own = chain.front();
    const auto is_known = [&](RowSpan rows) { return !chain.back().find(rows[0].id).empty(); };
    return chain.size() > 1 && chain.back().complete() && own.has_only_catalogs() &&
           !own.labels().empty() && std::ranges::none_of(own.labels(), is_known);
}

Diagnostic stray_catalog(const Chain& chain) {
    return {.code = Code::kFileUnused,
            .message = fmt::format("the source language has none of this file's keys, so "
                                   "{} is not shipped; correct them, or add the file to ignore",
                                   chain.front().language()),
            .file = chain.front().main_file()};
}

Buffer summarize(const Chain& chain, const Catalog& catalog, const TagRules& tags,
                 std::span<const Diagnostic> faults, std::vector<ShrunkText> shrunk) {
    add_evidence(chain, tags, shrunk);
    StringTally tally = tally_strings(chain, catalog, tags, find_states(chain, catalog, faults));
    return serialize_summary({std::move(tally), std::move(shrunk)});
}

void compile_table(Conversion& conversion) {
    const LanguageStep step = step_of(conversion.job());
    const std::string& language = step.language;
    const std::string source = conversion.options().get(project_settings::kSourceLanguage);
    const std::string written_in = is_pseudo(language) ? source : language;
    const TagRules tags = read_tag_rules(conversion.options());
    if (step.icons == IconStage::kMeasuring) {
        hand_on_icons(conversion, step, tags);
        return;
    }
    const RowStore store = read_inputs(conversion, written_in);
    if (language != source && language == store.holder_of(source)) {
        return;
    }
    if (!step.has_waited && !store.has_source(source)) {
        wait_for_source(conversion, language);
        return;
    }
    if (step.icons == IconStage::kUnasked && !list_icons(tags).empty()) {
        wait_for_icons(conversion, step, tags);
        return;
    }

    std::vector<Diagnostic> faults;
    std::vector<Diagnostic> faults_of_source;
    std::vector<Diagnostic>& text_faults = is_pseudo(language) ? faults_of_source : faults;
    const Chain chain = read_chain(store, written_in, tags, conversion.options(), text_faults);
    if (!chain.back().exists()) {
        conversion.report(source_missing(chain));
        return;
    }
    if (is_stray_catalog(chain)) {
        conversion.report(stray_catalog(chain));
        return;
    }
    Catalog catalog = read_catalog(chain, tags, conversion.options(), text_faults);
    check_quality(catalog, Glossary(store.glossary(), written_in, source), tags,
                  conversion.options(), faults);
    if (is_pseudo(language)) {
        make_pseudo(catalog, language, tags);
    }
    CompiledLanguage compiled =
        compile_language(catalog, tags, read_icons(conversion), conversion, faults);
    for (formats::OwnedEntry& entry : compiled.entries) {
        conversion.add(std::move(entry));
    }
    if (language == source) {
        conversion.add(labels_of(chain.back()));
    }
    blame_untranslated(chain, catalog, faults);
    if (!is_pseudo(language)) {
        conversion.sum_up(summarize(chain, catalog, tags, faults, std::move(compiled.shrunk)));
    }
    add_evidence(chain, tags, faults);
    if (!chain.front().exists()) {
        sum_up_missing_texts(chain, faults);
    }
    report_all(conversion, faults);
}

}  // namespace

void convert_text(Conversion& conversion) {
    switch (conversion.job().action) {
        case Action::kConvert: read_source(conversion); break;
        case Action::kCombine: compile_table(conversion); break;
        case Action::kPlaceholder: write_placeholder(conversion); break;
        case Action::kExport: run_export_step(conversion); break;
    }
}

Diagnostic source_missing(const Chain& chain) {
    return {
        .code = Code::kSourceMissing,
        .message = fmt::format("no workbook holds the source language, {0}; add {0}.xlsx, or set "
                               "source under [strings] in {1}",
                               chain.back().language(), kSettingsFile),
        .file = chain.front().main_file(),
        .language = chain.front().language()};
}

}  // namespace kiln::pipeline
