#include "pipeline/kinds/text/sheets/export_mark.h"

#include <fmt/format.h>

#include "formats/bytes/take_until.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::string_view kCurrent = "Kiln export:";
constexpr std::string_view kRetired = "Kiln retired:";

std::string take_field(std::string_view& text) {
    return std::string(trim(formats::take_until(text, ',')));
}

}  // namespace

std::string to_text(const ExportMark& mark) {
    return fmt::format("{} {}, {}, {}", mark.retired ? kRetired : kCurrent, mark.language,
                       mark.time, mark.check);
}

std::optional<ExportMark> parse_export_mark(std::string_view text) {
    const bool retired = text.starts_with(kRetired);
    if (!retired && !text.starts_with(kCurrent)) {
        return std::nullopt;
    }
    text.remove_prefix(retired ? kRetired.size() : kCurrent.size());
    const std::optional<std::string> language = parse_stated_language(take_field(text));
    const ExportMark mark{language.value_or(""), take_field(text), take_field(text), retired};
    return language && !mark.time.empty() ? std::optional(mark) : std::nullopt;
}

}  // namespace kiln::pipeline
