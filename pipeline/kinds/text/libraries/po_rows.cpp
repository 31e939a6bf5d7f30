#include "pipeline/kinds/text/libraries/po_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/bytes/lines.h"
#include "formats/bytes/take_until.h"
#include "kiln/gettext.h"
#include "kiln/grammar.h"
#include "pipeline/kinds/text/libraries/implied_source.h"
#include "pipeline/kinds/text/libraries/po_plurals.h"
#include "pipeline/kinds/text/placeholders/syntaxes.h"
#include "pipeline/kinds/text/quality/dismissal.h"
#include "pipeline/kinds/text/tags/markup.h"

namespace kiln::pipeline {
namespace {

struct FormatFlag {
    std::string_view name;
    Syntax syntax;
};

/// The flags of gettext and of Weblate, without their "-format".
constexpr auto kFormatFlags = std::to_array<FormatFlag>({
    {"c", Syntax::kPrintf},
    {"objc", Syntax::kPrintf},
    {"python", Syntax::kPrintf},
    {"java-printf", Syntax::kPrintf},
    {"javascript", Syntax::kPrintf},
    {"lua", Syntax::kPrintf},
    {"php", Syntax::kPrintf},
    {"perl", Syntax::kPrintf},
    {"ruby", Syntax::kPrintf},
    {"go", Syntax::kPrintf},
    {"csharp", Syntax::kBraces},
    {"c++", Syntax::kBraces},
    {"python-brace", Syntax::kBraces},
    {"perl-brace", Syntax::kBraces},
    {"java", Syntax::kBraces},
    {"rust", Syntax::kBraces},
    {"icu-message", Syntax::kIcu},
    {"icu", Syntax::kIcu},
    {"qt", Syntax::kPercentDigit},
    {"kde", Syntax::kPercentDigit},
});

void read_format_flags(std::string_view flags, Dialect& dialect) {
    constexpr std::string_view kSuffix = "-format";
    while (!flags.empty()) {
        std::string_view flag = formats::take_until(flags, ',');
        const bool is_denied = flag.starts_with("no-");
        flag.remove_prefix(is_denied ? 3 : 0);
        flag.remove_suffix(flag.ends_with(kSuffix) ? kSuffix.size() : 0);
        if (const auto known = std::ranges::find(kFormatFlags, flag, &FormatFlag::name);
            known != kFormatFlags.end()) {
            (is_denied ? dialect.denied : dialect.stated).add(known->syntax);
            dialect.doubles_apostrophes |= flag == "java" && !is_denied;
        }
    }
}

std::string_view find_note(std::string_view notes, std::string_view start) {
    while (!notes.empty()) {
        if (const std::string_view line = formats::take_line(notes); line.starts_with(start)) {
            return line.substr(start.size());
        }
    }
    return "";
}

/// gettext gives the msgid for an entry that is fuzzy, or whose first msgstr is empty.
bool is_translated(const formats::PoEntry& entry) {
    return !entry.fuzzy && !entry.translations[0].text.empty();
}

bool has_value_tag(std::string_view text) {
    const Markup markup = parse_markup(text);
    return text.find("</") == std::string_view::npos &&
           std::ranges::any_of(markup,
                               [](const Segment& it) { return it.is_tag() && it.value != "br"; });
}

/// A file holds another program's texts if a tool extracted it from that, or if it has other
/// placeholders and its contexts are no labels. One whose only placeholders are tags such as
/// `<player>` is Kiln's in any case.
bool holds_games_own_texts(const formats::PoFile& po) {
    const bool is_extracted = po.has_references || !po.field("POT-Creation-Date").empty();
    const auto has_context = [](const formats::PoEntry& it) { return it.context.has_value(); };
    if (!is_extracted &&
        std::ranges::count_if(po.entries, has_context) * 2 > std::ssize(po.entries)) {
        return false;
    }
    bool has_tags = false;
    for (const formats::PoEntry& entry : po.entries) {
        for (const std::string_view text :
             {std::string_view(entry.id), std::string_view(entry.translations[0].text)}) {
            if (may_hold_placeholders(text) && !value_syntaxes(text, {}, {}).empty()) {
                return true;
            }
            has_tags = has_tags || (may_hold_tags(text) && has_value_tag(text));
        }
    }
    return is_extracted && !has_tags;
}

class PoRows {
public:
    PoRows(const formats::PoFile& po, const std::string& language, bool is_source,
           std::vector<Diagnostic>& faults)
        : po_(po),
          language_(language),
          is_source_(is_source),
          faults_(faults),
          is_literal_(holds_games_own_texts(po)),
          rows_(file_.languages[language].rows) {}

    FileRows read() {
        file_.mark = parse_export_mark(po_.field(kPoMarkField));
        file_.languages[language_].tells_source = !file_.mark;
        rows_.reserve(po_.entries.size());
        for (const formats::PoEntry& entry : po_.entries) {
            if (file_.mark && !(entry.obsolete && is_source_)) {
                add_texts(exported_row(entry), entry);
            } else if (!entry.obsolete) {
                add_texts(gettext_row(entry), entry);
            }
        }
        return std::move(file_);
    }

private:
    Row plain_row(const formats::PoEntry& entry) {
        Row row = labelled_row(entry.context ? *entry.context : entry.id);
        row.source = entry.context ? std::string_view(entry.id) : "";
        row.earlier_source = entry.previous_id;
        row.notes = is_source_ && !entry.notes.empty() ? entry.notes : entry.comments;
        row.row = entry.translations[0].line;
        if (entry.flags.find("ignore-") != std::string::npos) {
            row.dismissed = file_.keep(dismissed_by_flags(entry.flags));
        }
        return row;
    }

    Row exported_row(const formats::PoEntry& entry) {
        Row row = plain_row(entry);
        if (entry.fuzzy) {
            row.status =
                find_note(entry.notes, kMarkNote) == kReusedStatus ? kReusedStatus : kStaleStatus;
        }
        row.retired = entry.obsolete;
        row.plural_rules = find_note(entry.notes, kPluralRulesNote);
        row.memory = find_note(entry.notes, kMemoryNote);
        return row;
    }

    Row gettext_row(const formats::PoEntry& entry) {
        Row row = plain_row(entry);
        row.exact_id = entry.context ? gettext_id(*entry.context, entry.id) : gettext_id(entry.id);
        row.dialect.key = entry.context ? KeyKind::kContext : KeyKind::kMsgid;
        row.dialect.is_literal = is_literal_;
        read_format_flags(entry.flags, row.dialect);
        return row;
    }

    void add_texts(Row row, const formats::PoEntry& entry) {
        const bool is_used = file_.mark || is_translated(entry);
        row.source_plural = entry.plural_id ? std::string_view(*entry.plural_id) : "";
        if (is_source_ && (!is_used || entry.translations[0].text.empty())) {
            add_source_rows(row, entry.id, file_.kept, rows_);
        } else if (entry.plural_id) {
            add_plurals(row, entry, is_used);
        } else {
            (is_used ? row.text : row.draft) = entry.translations[0].text;
            rows_.push_back(row);
        }
    }

    void add_plurals(const Row& whole, const formats::PoEntry& entry, bool is_used) {
        for (const auto& [plural, index] : plurals(whole).indices) {
            Row& row = rows_.emplace_back(
                with_form(whole, file_.keep(fmt::format("{}#{}", whole.label, describe(plural)))));
            row.dialect.counting = Counting::kCardinal;
            row.plural_rules = rules_;
            if (index < entry.translations.size()) {
                (is_used ? row.text : row.draft) = entry.translations[index].text;
                row.row = entry.translations[index].line;
            }
        }
    }

    /// Only a file that has plurals needs a valid formula.
    const PoPlurals& plurals(const Row& first_user) {
        if (plurals_.indices.empty()) {
            const std::string formula = po_.field("Plural-Forms");
            // A file that was copied from its template still has the template's words.
            plurals_ = name_plurals(formula.find("INTEGER") == std::string::npos ? formula : "",
                                    language_);
            rules_ = file_.keep(plurals_.rules);
            if (plurals_.contradiction) {
                faults_.push_back({.code = Code::kHeaderMismatch,
                                   .message = *plurals_.contradiction,
                                   .line = static_cast<int>(first_user.row),
                                   .language = language_});
            }
        }
        return plurals_;
    }

    const formats::PoFile& po_;
    const std::string& language_;
    bool is_source_;
    std::vector<Diagnostic>& faults_;

    bool is_literal_;
    FileRows file_;
    std::vector<Row>& rows_;
    PoPlurals plurals_;
    std::string_view rules_;
};

}  // namespace

FileRows read_po_rows(const formats::PoFile& po, const std::string& language, bool is_source,
                      std::vector<Diagnostic>& faults) {
    return PoRows(po, language, is_source, faults).read();
}

}  // namespace kiln::pipeline
