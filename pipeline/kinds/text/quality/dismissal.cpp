#include "pipeline/kinds/text/quality/dismissal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "formats/bytes/lines.h"
#include "pipeline/kinds/text/placeholders/scanning.h"
#include "pipeline/kinds/text/spec/settings.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::string_view kFlagStart = "ignore-";
constexpr std::string_view kAllChecks = "all-checks";
constexpr std::string_view kAdviceStart = "; correct it, or if it is right, ";

struct Dismissable {
    Code code;
    const Setting<setting_types::Patterns>* setting;

    /// Weblate's flags, without their "ignore-". It has no check of numbers.
    std::vector<std::string_view> flags;
};

const std::vector<Dismissable>& dismissables() {
    using namespace text_settings;
    static const std::vector<Dismissable> kAll{
        {Code::kBreakLost, &kDismissedBreaks, {"newline-count", "escaped-newline"}},
        {Code::kNumberDiffers, &kDismissedNumbers, {"number-differs"}},
        {Code::kPunctuationLost,
         &kDismissedMarks,
         {"end-stop", "end-question", "end-exclamation", "end-colon", "end-ellipsis"}},
        {Code::kTermDiffers, &kDismissedTerms, {"check-glossary"}},
        {Code::kTextCopied, &kDismissedCopies, {"same"}},
        {Code::kTextInconsistent, &kDismissedInconsistencies, {"inconsistent"}}};
    return kAll;
}

bool is_dismissable(Code code) {
    return std::ranges::count(dismissables(), code, &Dismissable::code) > 0;
}

using Codes = std::set<Code>;

void add_every_code(Codes& codes) {
    for (const Dismissable& it : dismissables()) {
        codes.insert(it.code);
    }
}

enum class Spelling { kFlagsOnly, kCodesToo };

Codes codes_named_in(std::string_view text, Spelling spelling) {
    const auto is_in_name = [](char it) { return is_ascii_letter(it) || it == '-'; };
    Codes codes;
    while (!text.empty()) {
        take_while(text, std::not_fn(is_in_name));
        std::string name = canonical(take_while(text, is_in_name));
        const bool is_flag = name.starts_with(kFlagStart);
        name.erase(0, is_flag ? kFlagStart.size() : 0);
        for (const Dismissable& it : dismissables()) {
            const bool is_code = name == info(it.code).name;
            if (is_flag ? is_code || name == kAllChecks || std::ranges::count(it.flags, name) > 0
                        : is_code && spelling == Spelling::kCodesToo) {
                codes.insert(it.code);
            }
        }
    }
    return codes;
}

/// A line that names no code is a tick for them all. A merge puts two people's cells on two lines.
Codes codes_in_cell(std::string_view cell) {
    Codes codes;
    while (!cell.empty()) {
        const std::string_view line = formats::take_line(cell);
        Codes named = codes_named_in(line, Spelling::kCodesToo);
        if (named.empty() && is_ticked(line)) {
            add_every_code(codes);
        }
        codes.merge(named);
    }
    return codes;
}

/// An export's note may hold the warning itself, which names its flag.
bool has_flag_in_notes(std::string_view notes, Code code) {
    while (!notes.empty()) {
        const std::string_view line = formats::take_line(notes);
        if (!offers_dismissal(line) && codes_named_in(line, Spelling::kFlagsOnly).contains(code)) {
            return true;
        }
    }
    return false;
}

bool dismisses(const Row& row, Code code) {
    return codes_in_cell(row.dismissed).contains(code) || has_flag_in_notes(row.notes, code);
}

std::string way_to_dismiss(Code code, std::string_view path) {
    const std::string extension = canonical(extension_of(path));
    const std::string_view name = info(code).name;
    const std::string_view flag =
        std::ranges::find(dismissables(), code, &Dismissable::code)->flags[0];
    if (extension == "po") {
        return fmt::format("give the entry the flag or the comment {}{}", kFlagStart, flag);
    }
    if (extension == "txt" || extension == "properties" || extension.starts_with("xli") ||
        extension == "xlf") {
        return fmt::format("give it the comment {}{}", kFlagStart, name);
    }
    if (extension == "json" || extension == "arb") {
        return fmt::format("add its label to {} under [dismissed] in {}", name, kSettingsFile);
    }
    return fmt::format("type {} in the column Dismissed", name);
}

}  // namespace

bool is_ticked(std::string_view cell) {
    constexpr std::array kNo{"", "-", "0", "false", "n", "no"};
    return std::ranges::count(kNo, canonical(trim(cell))) == 0;
}

Dismissals::Dismissals(const Options& options, const std::string& language) {
    const Options own = options.for_language(language);
    for (const Dismissable& it : dismissables()) {
        // A language's list adds to the one for all.
        for (const Options* from : {&options, &own}) {
            for (const std::string& pattern : from->get(*it.setting)) {
                labels_[it.code].emplace_back(pattern);
            }
        }
    }
}

bool Dismissals::cover(const TranslatedText& text, Code code) const {
    const auto listed = labels_.find(code);
    return dismisses(*text.own, code) ||
           std::ranges::any_of(text.source_rows, [&](auto& it) { return dismisses(it, code); }) ||
           (listed != labels_.end() &&
            any_matches(listed->second, canonical(text.source->base_label())));
}

std::string dismissed_by_flags(std::string_view flags) {
    const Codes codes = codes_named_in(flags, Spelling::kFlagsOnly);
    std::string cell;
    for (const Code code : codes) {
        cell.append(cell.empty() ? "" : ", ").append(info(code).name);
    }
    return codes.size() == dismissables().size() ? "all" : cell;
}

std::string flags_for_dismissed(std::string_view cell) {
    const Codes codes = codes_in_cell(cell);
    if (codes.size() == dismissables().size()) {
        return fmt::format("{}{},", kFlagStart, kAllChecks);
    }
    std::string flags;
    for (const Dismissable& it : dismissables()) {
        for (const std::string_view flag : it.flags) {
            flags += codes.contains(it.code) ? fmt::format("{}{},", kFlagStart, flag) : "";
        }
    }
    return flags;
}

std::string with_way_to_dismiss(std::string_view cause, Code code, std::string_view path) {
    return fmt::format("{}{}{}", cause, kAdviceStart, way_to_dismiss(code, path));
}

void advise_for_export(std::span<Diagnostic> faults, std::string_view path) {
    for (Diagnostic& fault : faults) {
        if (is_dismissable(fault.code)) {
            const std::string cause = fault.message.substr(0, fault.message.rfind(kAdviceStart));
            fault.message = with_way_to_dismiss(cause, fault.code, path);
        }
    }
}

bool offers_dismissal(std::string_view messages) {
    return messages.find(kAdviceStart) != std::string_view::npos;
}

}  // namespace kiln::pipeline
