#include "pipeline/kinds/text/merging/last_review.h"

#include <algorithm>

#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

CellDigest text_digest_of(const Copy& copy) { return digest_of_field(*copy.row, Field::kText); }

bool is_retranslated(const Copy& copy) {
    return text_digest_of(copy) != copy.memory[Field::kText].value;
}

/// A file without a memory has reviewed a changed source if its row has the new source text, and no
/// mark.
const Copy* find_review_without_memory(const Copies& copies, const Copy& winner) {
    const auto review = std::ranges::find_if(copies.plain, [&](const Copy& it) {
        return has_ink(winner.row->earlier_source) && it.row->source == winner.row->source &&
               !needs_review(it.row->status) && text_digest_of(it) == text_digest_of(winner);
    });
    return review != copies.plain.end() ? &*review : nullptr;
}

}  // namespace

bool is_reviewed(const Copy& copy) {
    return !needs_review(copy.row->status) || (copy.memory.is_marked && is_retranslated(copy));
}

const Copy* find_last_review(const Copies& copies, const Copy& winner) {
    const Copy* unmarked = nullptr;
    for (const Copy& copy : copies.exported) {
        // A review before a rename does not count for its new label.
        if (copy.memory.old_labels.size() < winner.memory.old_labels.size()) {
            break;
        }
        if (text_digest_of(copy) != text_digest_of(winner)) {
            continue;
        }
        if (!is_reviewed(copy) && !copy.memory.is_marked) {
            return &copy;  // Someone marked it, and no one has cleared that.
        }
        if (is_reviewed(copy)) {
            unmarked = unmarked != nullptr ? unmarked : &copy;
            if (copy.memory.is_marked || is_retranslated(copy)) {
                break;
            }
        }
    }
    return unmarked != nullptr ? unmarked : find_review_without_memory(copies, winner);
}

}  // namespace kiln::pipeline
