#include "pipeline/kinds/text/sheets/status_words.h"

#include "pipeline/names/unicode.h"

namespace kiln::pipeline {

bool needs_review(std::string_view status) {
    const std::string word = canonical(trim(status));
    return word == kStaleStatus || word == kReusedStatus;
}

std::string_view own_status(std::string_view status) {
    const std::string word = canonical(trim(status));
    return word == kNewStatus || word == kOptionalStatus || needs_review(word) ? "" : trim(status);
}

}  // namespace kiln::pipeline
