#include "pipeline/kinds/text/merging/row_memory.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/bytes/lines.h"
#include "formats/bytes/numbers_in_text.h"
#include "formats/bytes/take_until.h"
#include "formats/workbook/workbook.h"
#include "kiln/checksum.h"
#include "pipeline/kinds/text/grammar/grammar.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

// These letters are in users' files, and never change their meaning.
constexpr std::string_view kFieldLetters = "tgsnd";
constexpr char kFixedLetter = 'f';
constexpr char kOldLabelsLetter = 'w';
constexpr char kKeyLetter = 'k';
constexpr char kMarkLetter = 'm';

template <class Number>
Number parse_hex(std::string_view digits) {
    Number number = 0;
    formats::read_leading_number(digits, number, 16);
    return number;
}

template <class Number>
std::vector<Number> parse_hex_list(std::string_view list) {
    std::vector<Number> numbers;
    while (!list.empty()) {
        numbers.push_back(parse_hex<Number>(formats::take_until(list, ',')));
    }
    return numbers;
}

}  // namespace

CellDigest digest_of_cell(std::string_view value) {
    if (value.empty()) {
        return 0;
    }
    std::string normal(value);
    formats::normalize_line_ends(normal);
    return std::max<CellDigest>(1, static_cast<CellDigest>(checksum(bytes_of(normal)) >> 32));
}

std::string value_of(const Row& row, Field field) {
    switch (field) {
        case Field::kText:
            if (row.refused) {
                return "\x01";  // No text can be this.
            }
            if (!row.has_text()) {
                return "";
            }
            return is_gender_row(row) ? gender_in(&row) : std::string(row.text);
        case Field::kGender: return has_ink(row.gender) ? gender_in(&row) : "";
        case Field::kStatus: return std::string(own_status(row.status));
        case Field::kNotes: return std::string(trim(row.notes));
        case Field::kDismissed: return std::string(trim(row.dismissed));
    }
    return "";
}

CellDigest digest_of_field(const Row& row, Field field) {
    return digest_of_cell(value_of(row, field));
}

CellHistory CellHistory::after(CellDigest now) const {
    CellHistory next = *this;
    if (now != value) {
        const std::string change = fmt::format("{:x} {:x} {:x}", value, now, fmt::join(edits, " "));
        const std::uint32_t edit = digest_of_cell(change);
        next.value = now;
        next.edits.insert(std::ranges::upper_bound(next.edits, edit), edit);
    }
    return next;
}

RowMemory take_gender_memory(RowMemory& memory) {
    RowMemory own;
    std::swap(own[Field::kText], memory[Field::kGender]);
    return own;
}

std::string to_text(const RowMemory& memory) {
    std::string text = fmt::format("{}={:x}", kFixedLetter, memory.fixed_cells);
    for (const Field field : kFields) {
        const CellHistory& cell = memory[field];
        if (cell.value != 0 || !cell.origins.empty() || !cell.edits.empty()) {
            text +=
                fmt::format(" {}={:x}/{:x}/{:x}", kFieldLetters[static_cast<std::size_t>(field)],
                            cell.value, fmt::join(cell.origins, ","), fmt::join(cell.edits, ","));
        }
    }
    if (!memory.old_labels.empty()) {
        text += fmt::format(" {}={:x}", kOldLabelsLetter, fmt::join(memory.old_labels, ","));
    }
    if (memory.exact_id != LabelId()) {
        text += fmt::format(" {}={:x}", kKeyLetter, memory.exact_id.value);
    }
    return memory.is_marked ? fmt::format("{} {}=1", text, kMarkLetter) : text;
}

RowMemory parse_row_memory(std::string_view text) {
    RowMemory memory;
    while (!text.empty()) {
        std::string_view word = formats::take_until(text, ' ');
        const std::string_view name = formats::take_until(word, '=');
        const char letter = name.size() == 1 ? name[0] : '?';
        if (const std::size_t field = kFieldLetters.find(letter); field != std::string_view::npos) {
            CellHistory& cell = memory.cells[field];
            cell.value = parse_hex<CellDigest>(formats::take_until(word, '/'));
            cell.origins = parse_hex_list<CellDigest>(formats::take_until(word, '/'));
            cell.edits = parse_hex_list<std::uint32_t>(word);
            std::ranges::sort(cell.edits);
        } else if (letter == kFixedLetter) {
            memory.fixed_cells = parse_hex<CellDigest>(word);
        } else if (letter == kKeyLetter) {
            memory.exact_id = LabelId(parse_hex<std::uint64_t>(word));
        } else if (letter == kOldLabelsLetter) {
            memory.old_labels = parse_hex_list<std::uint64_t>(word);
        }
        memory.is_marked = memory.is_marked || letter == kMarkLetter;
    }
    return memory;
}

RowMemory current_memory(const Row& row) {
    RowMemory memory = parse_row_memory(row.memory);
    for (const Field field : kFields) {
        const CellDigest now = digest_of_field(row, field);
        const bool is_origin = row.memory.empty() && now != 0;
        memory[field] = is_origin ? CellHistory{now, {now}} : memory[field].after(now);
    }
    return memory;
}

}  // namespace kiln::pipeline
