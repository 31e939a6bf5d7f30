#include "pipeline/kinds/text/catalog/fault_evidence.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/kinds/text/catalog/text_marks.h"
#include "pipeline/names/language_tag.h"

namespace kiln::pipeline {
namespace {

RowSpan rows_of(const LanguageRows& language_rows, const Chain& chain, std::string_view label) {
    return language_rows.find(chain.back().id_of(label));
}

/// A region holds only what differs from its language, so a gap is that language's. The result is
/// null if no translation has a file.
const LanguageRows* find_translation(const Chain& chain, std::string_view label) {
    const LanguageRows* widest = nullptr;
    for (const LanguageRows& language_rows : std::span(chain).first(chain.size() - 1)) {
        if (std::ranges::any_of(rows_of(language_rows, chain, label), &Row::is_filled)) {
            return &language_rows;
        }
        widest = language_rows.exists() ? &language_rows : widest;
    }
    return widest;
}

void move_to_translation(const Chain& chain, Diagnostic& fault) {
    const LanguageRows* language_rows = find_translation(chain, fault.label);
    const RowSpan rows =
        language_rows != nullptr ? rows_of(*language_rows, chain, fault.label) : RowSpan();
    const bool is_faulty = std::ranges::any_of(
        rows, [](const Row& it) { return it.is_filled() && !is_gender_row(it); });
    const std::string_view cause =
        std::string_view(fault.message).substr(0, fault.message.rfind("; "));
    Diagnostic moved{.code = fault.code, .language = fault.language};
    if (!rows.empty()) {
        const auto same_form = std::ranges::find(rows, fault.label, &Row::label);
        moved =
            at_text(same_form != rows.end() ? *same_form : rows[0], fault.language, fault.code, "");
    } else if (language_rows != nullptr) {
        moved.file = language_rows->main_file();
        moved.label = chain.back().find(chain.back().id_of(fault.label))[0].base_label();
    } else {
        moved = fault;
    }
    moved.message = fmt::format("{}, so the game shows the source text, and {}; {}",
                                is_faulty ? "the translation has an error" : "this is untranslated",
                                cause, is_faulty ? "fix the translation" : "translate it");
    moved.evidence = std::move(fault.evidence);
    moved.severity = fault.severity;
    fault = std::move(moved);
}

}  // namespace

void blame_untranslated(const Chain& chain, const Catalog& catalog, std::span<Diagnostic> faults) {
    const std::string& source = chain.back().language();
    const bool is_translation = !is_same_written_language(catalog.language, source);
    for (Diagnostic& fault : faults) {
        if (fault.code != Code::kTextOverflow && fault.code != Code::kGlyphMissing) {
            continue;
        }
        const std::string fallback = exhibit_of(fault).fallback;
        if (fallback == source && is_translation) {
            move_to_translation(chain, fault);
        } else if (!fallback.empty()) {
            fault.message = fmt::format("in {}, which shows this text too, {}", catalog.language,
                                        fault.message);
        }
    }
}

void add_evidence(const Chain& chain, const TagRules& rules, std::span<Diagnostic> faults) {
    for (Diagnostic& fault : faults) {
        const RowSpan source_rows = rows_of(chain.back(), chain, fault.label);
        Exhibit exhibit = exhibit_of(fault);
        // What a tag's values lack is reported at the first text that has the tag.
        if (fault.code == Code::kGlyphMissing && chain.size() > 1 && exhibit.missing.empty() &&
            std::ranges::count(source_rows, fault.evidence.text, &Row::text) > 0) {
            exhibit.fallback = chain.back().language();
        }
        if (chain.size() > 1 && exhibit.fallback != chain.back().language()) {
            fault.evidence.source = source_text_of(labelled_row(fault.label).form(), source_rows);
        }
        mark_fault(fault, source_rows, rules, exhibit);
        if (!exhibit.text_marks.empty() || !exhibit.source_marks.empty()) {
            set_exhibit(fault, exhibit);
        }
    }
}

void add_evidence(const Chain& chain, const TagRules& rules, std::span<ShrunkText> texts) {
    for (ShrunkText& it : texts) {
        it.exhibit.text_marks = mark_tags(it.text, rows_of(chain.back(), chain, it.label), rules);
    }
}

}  // namespace kiln::pipeline
