#include "pipeline/kinds/text/catalog/damage_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/kinds/text/catalog/lost_letters.h"
#include "pipeline/kinds/text/catalog/message_reader.h"
#include "pipeline/kinds/text/catalog/mojibake.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::string_view kReplacementCharacter = "\ufffd";

/// A source text has nothing to be judged against, and may be about encodings. It then quotes a
/// short sample on its own.
bool is_quoted_sample(std::string_view text, std::string_view sample) {
    constexpr std::size_t kLongestSample = 4;
    const auto is_word_at = [&](std::size_t at) {
        return at < text.size() && is_letter(static_cast<unsigned char>(text[at]));
    };
    const std::size_t start = sample.data() - text.data();
    return count_characters(sample) <= kLongestSample && !is_word_at(start - 1) &&
           !is_word_at(start + sample.size());
}

/// `source` is empty for a source text.
std::optional<std::string> describe_wrong_encoding(std::string_view text, std::string_view source) {
    const auto counts = [&](std::string_view sample) {
        return source.empty() ? !is_quoted_sample(text, sample)
                              : source.find(sample) == std::string_view::npos;
    };
    if (const std::size_t at = text.find(kReplacementCharacter);
        at != std::string_view::npos && counts(text.substr(at, kReplacementCharacter.size()))) {
        return "the text has U+FFFD (\ufffd), which a program left where it could not read a "
               "character; get the text again, in a file saved as UTF-8";
    }
    if (const std::optional<Mojibake> found = find_mojibake(text, source);
        found && counts(found->sample)) {
        return fmt::format(
            "\"{}\" is UTF-8 that a program read as {} or the like; get the text again, and "
            "choose UTF-8 when opening its file",
            found->sample, found->code_page);
    }
    return std::nullopt;
}

/// Returns whether the text is what a spreadsheet leaves of the source's number, which had a plus
/// sign or spare zeros: 1 of "+1", 7 of "007", or 2.5 of "2.50".
bool is_stripped_number(std::string_view text, std::string_view source) {
    if (text.size() >= source.size() || text.empty()) {
        return false;
    }
    source.remove_prefix(source.starts_with('+') ? 1 : 0);
    if (source.find_first_not_of("0123456789.") != std::string_view::npos) {
        return false;
    }
    while (source.size() > 1 && source[0] == '0' && source[1] != '.') {
        source.remove_prefix(1);
    }
    if (source.find('.') != std::string_view::npos) {
        source = source.substr(0, source.find_last_not_of('0') + 1);
        source.remove_suffix(source.ends_with('.') ? 1 : 0);
    }
    const auto with_point = [](char it) { return it == ',' ? '.' : it; };
    return std::ranges::equal(text, source, {}, with_point);
}

}  // namespace

std::vector<Diagnostic> DamageCheck::find_faults(const LanguageRows& language_rows, RowSpan rows,
                                                 RowSpan source_rows) {
    std::vector<Diagnostic> faults;
    for (const Row& row : rows) {
        const std::string_view source =
            &language_rows == &chain_.back() ? "" : source_text_of(row.form(), source_rows);
        if (row.refused) {
            continue;
        }
        if (const std::optional<std::string> message =
                describe_garbling(language_rows, row, source)) {
            faults.push_back(at_text(row, language_rows.language(), Code::kTextGarbled, *message));
        } else if (row.dialect.may_be_number && is_stripped_number(row.text, source)) {
            faults.push_back(at_text(
                row, language_rows.language(), Code::kCellRetyped,
                fmt::format("the spreadsheet turned \"{}\" into the number {}; format the cell as "
                            "Text and type it again",
                            source, row.text)));
        }
    }
    return faults;
}

std::optional<std::string> DamageCheck::describe_garbling(const LanguageRows& language_rows,
                                                          const Row& row, std::string_view source) {
    const LetterLoss loss = source.empty() ? LetterLoss::kNone : find_letter_loss(row.text, source);
    if (loss == LetterLoss::kCertain ||
        (loss == LetterLoss::kPossible && has_lost_its_letters(language_rows, row.file))) {
        return "question marks stand where letters were, as when a file is saved in an encoding "
               "that lacks them; get the text again, in a file saved as UTF-8";
    }
    return describe_wrong_encoding(row.text, source);
}

bool DamageCheck::has_lost_its_letters(const LanguageRows& language_rows, std::string_view file) {
    const auto [losses, is_new] = losses_.try_emplace(&language_rows);
    if (is_new) {
        for (const RowSpan rows : language_rows.labels()) {
            const RowSpan source_rows = chain_.back().find(rows[0].id);
            for (const Row& row : source_rows.empty() ? RowSpan() : rows) {
                const LetterLoss loss =
                    find_letter_loss(row.text, source_text_of(row.form(), source_rows));
                losses->second[row.file] += loss == LetterLoss::kCertain ? 1 : 0;
                losses->second[row.file] -= has_fragile_letters(row.text) ? 1 : 0;
            }
        }
    }
    return losses->second[file] > 0;
}

}  // namespace kiln::pipeline
