kiln_library(PART spec
    SOURCES spec/font_axes.cpp spec/spec.cpp spec/traits.cpp
    USES pipeline/link pipeline/settings)
kiln_library(PART entry
    SOURCES entry/font_entry.cpp entry/strings_entry.cpp
    USES formats/pack
    LIBRARIES tsl::robin_map)
kiln_library(PART evidence
    SOURCES
        evidence/exhibit.cpp evidence/language_summary.cpp evidence/string_tally.cpp
        evidence/trial.cpp
    USES formats/bytes pipeline/diagnostics pipeline/job pipeline/settings)
kiln_library(PART link
    SOURCES link/language_buffer.cpp link/link.cpp link/text_header.cpp
    USES pipeline/kinds/text/spec pipeline/link pipeline/names)
kiln_library(PART report
    SOURCES
        report/drawings.cpp report/icon_frame.cpp report/painted_glyph.cpp report/report.cpp
        report/text_image.cpp
    USES
        formats/base64 formats/image pipeline/job pipeline/kinds/text/evidence
        pipeline/kinds/text/link pipeline/link pipeline/report)
kiln_converter(
    SOURCES
        catalog/catalog.cpp
        catalog/chain.cpp
        catalog/damage_check.cpp
        catalog/fault_evidence.cpp
        catalog/lost_letters.cpp
        catalog/message_reader.cpp
        catalog/mojibake.cpp
        catalog/name_check.cpp
        catalog/plain_text.cpp
        catalog/pseudo.cpp
        catalog/reuse.cpp
        catalog/string_states.cpp
        catalog/text_marks.cpp
        exchange/additions.cpp
        exchange/cell_faults.cpp
        exchange/export_file.cpp
        exchange/export_plan.cpp
        exchange/export_rows.cpp
        exchange/export_step.cpp
        exchange/folding.cpp
        exchange/label_rows.cpp
        exchange/language_export.cpp
        exchange/long_cells.cpp
        exchange/match_column.cpp
        exchange/near_matches.cpp
        exchange/offered_forms.cpp
        exchange/platform_rooms.cpp
        exchange/project_strings.cpp
        exchange/protected_tags.cpp
        exchange/reused_rows.cpp
        exchange/row_terms.cpp
        exchange/sent_notes.cpp
        exchange/status.cpp
        exchange/xliff_export.cpp
        fit/box_rules.cpp
        fit/fit_check.cpp
        fit/fit_gauges.cpp
        fit/mixed_lists.cpp
        fit/trial_dates.cpp
        fit/trial_numbers.cpp
        fit/trial_values.cpp
        fit/worst_names.cpp
        fonts/alphabet.cpp
        fonts/atlas.cpp
        fonts/emoji.cpp
        fonts/font_files.cpp
        fonts/font_set.cpp
        fonts/font_shaper.cpp
        fonts/font_style.cpp
        fonts/glyph_drawing.cpp
        fonts/kerning.cpp
        fonts/letter_runs.cpp
        fonts/name_characters.cpp
        fonts/joining.cpp
        fonts/missing_glyphs.cpp
        fonts/op_writer.cpp
        fonts/paragraph.cpp
        fonts/ruby.cpp
        fonts/soft_hyphens.cpp
        fonts/string_shaper.cpp
        fonts/style_fonts.cpp
        fonts/table_shaper.cpp
        fonts/typed_letters.cpp
        fonts/word_shaper.cpp
        grammar/cldr.cpp
        grammar/form_check.cpp
        grammar/forms.cpp
        grammar/grammar.cpp
        grammar/number_reach.cpp
        grammar/number_style.cpp
        grammar/particles.cpp
        grammar/plural_rules.cpp
        grammar/word_count.cpp
        icons/icon_measuring.cpp
        icons/icons.cpp
        keys/number_signs.cpp
        keys/outranked_rows.cpp
        keys/source_keys.cpp
        language_steps.cpp
        libraries/catalog_rows.cpp
        libraries/i18next_plurals.cpp
        libraries/implied_source.cpp
        libraries/json_rows.cpp
        libraries/po_plurals.cpp
        libraries/po_rows.cpp
        libraries/properties_rows.cpp
        libraries/xliff_export_rows.cpp
        libraries/xliff_keys.cpp
        libraries/xliff_rows.cpp
        merging/cell_versions.cpp
        merging/guessed_changes.cpp
        merging/last_review.cpp
        merging/merge.cpp
        merging/plain_merge.cpp
        merging/remarks.cpp
        merging/renames.cpp
        merging/row_memory.cpp
        packing/language_table.cpp
        packing/table_packer.cpp
        placeholders/braces.cpp
        placeholders/filling.cpp
        placeholders/message_choosers.cpp
        placeholders/message_format.cpp
        placeholders/message_rows.cpp
        placeholders/percent_signs.cpp
        placeholders/placeholder_check.cpp
        placeholders/source_placeholders.cpp
        placeholders/style_tags.cpp
        placeholders/syntaxes.cpp
        placeholders/value_formats.cpp
        placeholders/wording.cpp
        program.cpp
        quality/consistency_check.cpp
        quality/copy_check.cpp
        quality/dismissal.cpp
        quality/glossary.cpp
        quality/number_check.cpp
        quality/prose.cpp
        quality/punctuation_check.cpp
        quality/quality_check.cpp
        quality/stems.cpp
        quality/term_finder.cpp
        quality/words.cpp
        sheets/column_languages.cpp
        sheets/columns.cpp
        sheets/country_codes.cpp
        sheets/edit_check.cpp
        sheets/engine_tables.cpp
        sheets/export_mark.cpp
        sheets/file_language.cpp
        sheets/glossary_sheet.cpp
        sheets/headings.cpp
        sheets/language_names.cpp
        sheets/language_rows.cpp
        sheets/long_text_stub.cpp
        sheets/missing_rows.cpp
        sheets/namespaces.cpp
        sheets/row_reader.cpp
        sheets/row_store.cpp
        sheets/rows.cpp
        sheets/status_words.cpp
        sheets/strings_file.cpp
        tags/markup.cpp
        tags/style_values.cpp
        tags/tag_check.cpp
        tags/tag_rules.cpp
        text_converter.cpp
        values/date_pattern.cpp
        values/filled_form.cpp
        values/list_pattern.cpp
        values/number_order.cpp
        values/number_stand_in.cpp
        values/pattern_uses.cpp
        values/table_values.cpp
        values/upper_case.cpp
        values/upper_forms.cpp
    USES
        formats/bytes formats/charset formats/excel_xml formats/font formats/html formats/image
        formats/json formats/label_text formats/pack formats/po formats/properties formats/workbook
        formats/xliff formats/xlsx formats/xml pipeline/diagnostics pipeline/job
        pipeline/kinds/text/entry
        pipeline/kinds/text/evidence pipeline/kinds/text/spec pipeline/names pipeline/os
        pipeline/settings pipeline/workbook
    LIBRARIES ICU::i18n ICU::uc tsl::robin_map)
