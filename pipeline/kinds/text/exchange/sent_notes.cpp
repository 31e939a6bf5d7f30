#include "pipeline/kinds/text/exchange/sent_notes.h"

#include <algorithm>
#include <array>

#include "formats/bytes/lines.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

bool is_hint(std::string_view line) {
    constexpr std::array kStarts{"When <",
                                 "When the number before it is ",
                                 "For a tag that ends in :",
                                 "If left empty: ",
                                 "Gender: ",
                                 "Reused from "};
    return std::ranges::any_of(kStarts, [&](const char* it) { return line.starts_with(it); });
}

}  // namespace

SentNotes::SentNotes(std::span<const RowSpan> source) {
    for (const RowSpan rows : source) {
        for (const Row& row : rows) {
            for (std::string_view rest = row.notes; !rest.empty();) {
                writers_lines_.insert(trim(formats::take_line(rest)));
            }
        }
    }
}

bool SentNotes::explains(std::string_view cell) const {
    while (!cell.empty()) {
        const std::string_view line = trim(formats::take_line(cell));
        if (!line.empty() && !is_hint(line) && !writers_lines_.contains(line)) {
            return false;
        }
    }
    return true;
}

}  // namespace kiln::pipeline
