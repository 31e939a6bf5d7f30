#include "pipeline/kinds/text/libraries/xliff_export_rows.h"

#include <algorithm>

#include "formats/bytes/format_error.h"
#include "formats/bytes/lines.h"
#include "pipeline/kinds/text/grammar/grammar.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// A translator dismisses a warning with a note that starts with this.
constexpr std::string_view kDismissal = "Dismissed:";

std::string without_spacing(std::string_view text) {
    std::string rest(text);
    std::erase_if(rest,
                  [](char it) { return it == ' ' || it == '\n' || it == '\t' || it == '\r'; });
    return rest;
}

/// Makes the row of one unit.
class ReturnedUnit {
public:
    ReturnedUnit(const formats::XliffUnit& unit, FileRows& file)
        : unit_(unit),
          file_(file),
          row_(labelled_row(trim(unit.name.empty() ? unit.id : unit.name))),
          memory_(parse_row_memory(property(kMemoryProperty))) {}

    Row read() {
        row_.source = unit_.source.text;
        row_.earlier_source = property(kEarlierSourceProperty);
        row_.plural_rules = property(kPluralRulesProperty);
        row_.memory = property(kMemoryProperty);
        row_.retired = unit_.type == kRetiredUnit;
        row_.row = unit_.line;
        read_target();
        read_status();
        read_notes();
        return row_;
    }

private:
    std::string_view property(std::string_view name) const {
        const auto found = unit_.properties.find(name);
        return found != unit_.properties.end() ? std::string_view(found->second) : "";
    }

    /// Returns whether the unit says that someone has finished it. A tool may keep no state at all.
    bool is_confirmed() const {
        return unit_.is_approved ||
               (unit_.has_state && unit_.state == formats::XliffState::kFinished);
    }

    bool is_unfinished() const {
        return !unit_.is_approved && unit_.state != formats::XliffState::kFinished;
    }

    /// What a tool has dropped is no edit, so the other files decide about that cell.
    void forget(Field field) {
        if (memory_[field].value != 0) {
            memory_[field] = {};
            row_.memory = file_.keep(to_text(memory_));
        }
    }

    /// A target that has changed is a translation in any state, unless a tool has only started it.
    void read_target() {
        const std::string_view target = unit_.target ? std::string_view(unit_.target->text) : "";
        const CellDigest digest = digest_of_cell(target);
        const bool is_copy = without_spacing(target) == without_spacing(unit_.source.text);
        const bool is_unwanted_copy =
            is_copy && (is_unfinished() || row_.retired || is_gender_row(row_));
        const bool is_changed = digest != memory_[Field::kText].value;
        if (is_changed && (digest == 0 ? !is_confirmed() : is_unwanted_copy)) {
            forget(Field::kText);
        } else if (is_changed && unit_.has_empty_segment && is_unfinished()) {
            row_.draft = target;
            forget(Field::kText);
        } else {
            row_.text = target;
        }
    }

    void read_status() {
        const std::string_view sent = property(kStatusProperty);
        const bool asks_for_review =
            is_unfinished() && unit_.state == formats::XliffState::kNeedsReview;
        if (needs_review(sent)) {
            row_.status = is_confirmed() && !row_.retired ? "" : sent;
        } else if (sent.empty() && asks_for_review && row_.has_text() && !is_gender_row(row_)) {
            row_.status = kStaleStatus;
        } else {
            row_.status = sent;
        }
    }

    /// If someone has written into Kiln's note, all of it is kept as theirs.
    bool is_kilns(const formats::XliffNote& note) const {
        return row_.memory.empty() ? note.from == kDeveloper
                                   : digest_of_note(note.text) == memory_.fixed_cells;
    }

    void read_notes() {
        std::string notes;
        std::string dismissed(property(kDismissedProperty));
        for (const formats::XliffNote& note : unit_.own_notes) {
            const std::string_view text = trim(note.text);
            const bool is_as_sent = digest_of_cell(text) == memory_[Field::kNotes].value;
            if (!is_as_sent && text.starts_with(kDismissal)) {
                formats::append_line(dismissed, trim(text.substr(kDismissal.size())));
            } else if (note.from == kTranslator || !is_kilns(note)) {
                formats::append_line(notes, note.text);
            }
        }
        if (notes.empty()) {
            forget(Field::kNotes);
        } else {
            row_.notes = file_.keep(std::move(notes));
        }
        if (!dismissed.empty()) {
            row_.dismissed = file_.keep(std::move(dismissed));
        }
    }

    const formats::XliffUnit& unit_;
    FileRows& file_;
    Row row_;
    RowMemory memory_;
};

}  // namespace

CellDigest digest_of_note(std::string_view note) { return digest_of_cell(without_spacing(note)); }

std::optional<FileRows> read_xliff_export(const formats::Xliff& document) {
    const auto is_marked = [](const formats::XliffFile& it) {
        return parse_export_mark(it.mark).has_value();
    };
    const auto first = std::ranges::find_if(document.files, is_marked);
    const std::optional<ExportMark> mark =
        first != document.files.end() ? parse_export_mark(first->mark) : std::nullopt;
    if (!mark) {
        return std::nullopt;
    }
    FileRows file{.mark = mark};
    std::vector<Row>& rows = file.languages[mark->language].rows;
    for (const formats::XliffFile& part : document.files) {
        if (part.mark != first->mark) {
            throw formats::FormatError(
                "this <file> is joined with another export of Kiln's; save each in a file of its "
                "own",
                part.line);
        }
        for (const formats::XliffUnit& unit : part.units) {
            rows.push_back(ReturnedUnit(unit, file).read());
        }
    }
    return file;
}

}  // namespace kiln::pipeline
