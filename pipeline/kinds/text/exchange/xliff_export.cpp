#include "pipeline/kinds/text/exchange/xliff_export.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "formats/xliff/xliff_writer.h"
#include "pipeline/kinds/text/exchange/protected_tags.h"
#include "pipeline/kinds/text/libraries/xliff_export_rows.h"

namespace kiln::pipeline {
namespace {

using formats::OutgoingUnit;

/// Some tools show only a unit's first note, so all that Kiln has to say is in one.
std::string developers_note(const ExportRow& row) {
    const auto titled = [](std::string_view title, const std::string& text) {
        return text.empty() ? "" : fmt::format("{}: {}", title, text);
    };
    std::vector<std::string> lines{
        row.notes,
        row.limits,
        row.status == kOptionalStatus ? "May be left empty" : "",
        row.status == kReusedStatus ? "Reused from another text; see that it fits here" : "",
        titled("Earlier source", row.earlier_source),
        titled("Terms", row.terms),
        titled("Problem", row.problems),
        titled("Status", std::string(own_status(row.status))),
    };
    std::erase(lines, "");
    return formats::with_visible_controls(fmt::to_string(fmt::join(lines, "\n")));
}

formats::XliffState state_of_target(const std::string& target, bool is_marked) {
    if (target.empty()) {
        return formats::XliffState::kUnfinished;
    }
    return is_marked ? formats::XliffState::kNeedsReview : formats::XliffState::kFinished;
}

/// Makes the units of one row.
class RowUnits {
public:
    RowUnits(const ExportRow& row, const TagRules& tags, bool is_retired)
        : row_(row),
          tags_(tags),
          is_retired_(is_retired),
          memory_(memory_as_sent(row)),
          gender_memory_(take_gender_memory(memory_)) {
        const Row own_source{.text = row.source};
        placeholders_ = read_source_placeholders(
            row.source_rows.empty() ? RowSpan(&own_source, 1) : row.source_rows, tags);
    }

    OutgoingUnit text_unit() const {
        OutgoingUnit unit = start_unit(row_.label, developers_note(row_), memory_);
        unit.max_chars = row_.length_limits.characters;
        unit.max_bytes = row_.length_limits.bytes;
        unit.source = tagged(row_.source);
        unit.target = tagged(row_.translation);
        unit.state = state_of_target(row_.translation, needs_review(row_.status));
        unit.notes.push_back({kTranslator, row_.own_notes});
        unit.alternatives = alternatives();
        unit.properties[kStatusProperty] =
            needs_review(row_.status) ? row_.status : own_status(row_.status);
        unit.properties[kEarlierSourceProperty] = row_.earlier_source;
        unit.properties[kPluralRulesProperty] = row_.plural_rules;
        unit.properties[kDismissedProperty] = row_.dismissed;
        return unit;
    }

    OutgoingUnit gender_unit() const {
        OutgoingUnit unit =
            start_unit(fmt::format("{}#{}", labelled_row(row_.label).base_label(), kGenderForm),
                       "Do not translate this. Give the gender's name in English, such as "
                       "masculine or feminine",
                       gender_memory_);
        unit.source = {fmt::format("The gender of \"{}\"", row_.source)};
        unit.target = {row_.gender};
        unit.state = state_of_target(row_.gender, false);
        return unit;
    }

private:
    formats::TaggedText tagged(std::string_view text) const {
        return protect_tags(text, placeholders_, tags_);
    }

    OutgoingUnit start_unit(std::string label, std::string note, RowMemory memory) const {
        memory.fixed_cells = digest_of_note(note);
        return {.name = std::move(label),
                .type = is_retired_ ? kRetiredUnit : "",
                .translate = !is_retired_,
                .notes = {{kDeveloper, std::move(note)}},
                .properties = {{kMemoryProperty, to_text(memory)}}};
    }

    /// Tools show these as they show the matches of a translation memory.
    std::vector<formats::XliffAlternative> alternatives() const {
        std::vector<formats::XliffAlternative> all;
        if (!row_.earlier_source.empty()) {
            all.push_back({.type = "previous-version",
                           .source = tagged(row_.earlier_source),
                           .target = tagged(row_.translation)});
        }
        if (const std::optional<Proposal>& match = row_.proposal) {
            all.push_back(
                {"proposal", match->percent, tagged(match->source), tagged(match->translation)});
        }
        return all;
    }

    const ExportRow& row_;
    const TagRules& tags_;
    bool is_retired_;
    RowMemory memory_;
    RowMemory gender_memory_;
    SourcePlaceholders placeholders_;
};

}  // namespace

void fit_remarks_to_xliff(Export& content) {
    for (std::vector<ExportRow>* rows : {&content.rows, &content.retired}) {
        for (ExportRow& row : *rows) {
            for (std::string* remark : {&row.own_notes, &row.status, &row.dismissed}) {
                *remark = formats::with_visible_controls(*remark);
            }
        }
    }
}

std::string write_xliff_export(const Export& content, const ExportMark& mark) {
    formats::XliffWriter writer(
        {content.source_language, content.language, to_text(mark), content.left_out});
    for (const std::vector<ExportRow>* rows : {&content.rows, &content.retired}) {
        for (const ExportRow& row : *rows) {
            const RowUnits units(row, *content.tags, rows == &content.retired);
            writer.add(units.text_unit());
            if (row.takes_gender) {
                writer.add(units.gender_unit());
            }
        }
    }
    return writer.finish();
}

}  // namespace kiln::pipeline
