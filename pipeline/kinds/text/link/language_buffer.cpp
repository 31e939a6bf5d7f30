#include "pipeline/kinds/text/link/language_buffer.h"

#include <fmt/format.h>

#include "pipeline/kinds/text/spec/settings.h"
#include "pipeline/link/header.h"

namespace kiln::pipeline {
namespace {

/// The buffer holds an expansion's table, and after it the game's.
std::uint64_t size_in_buffer(const LinkItem& strings, const LinkView& view) {
    const Entry* in_base = view.find_in_base(Kind::kStrings, strings.name);
    const std::uint64_t size = view.size_of(strings);
    return in_base != nullptr ? align_up(size) + in_base->bytes.size() : size;
}

}  // namespace

std::uint64_t language_buffer_size(const Settings& settings, std::uint64_t largest) {
    return settings.sections.get(text_settings::kBufferSize).value_or(round_up_size(largest, 4096));
}

std::vector<Diagnostic> check_language_sizes(const LinkView& view) {
    const std::optional<std::uint64_t> limit =
        view.settings().sections.get(text_settings::kBufferSize);
    if (!limit) {
        return {};
    }
    std::vector<Diagnostic> faults;
    for (const LinkItem* strings : view.items_of(Kind::kStrings)) {
        if (const std::uint64_t size = size_in_buffer(*strings, view); size > *limit) {
            faults.push_back({.code = Code::kBufferExceeded,
                              .message = fmt::format(
                                  "{} takes {} bytes{}, {} more than buffer-size in kiln.toml; "
                                  "shorten its texts, or raise that and rebuild the game",
                                  strings->name, size,
                                  view.base() != nullptr ? " with the game's" : "", size - *limit),
                              .file = std::string(strings->source),
                              .language = std::string(strings->name)});
        }
    }
    return faults;
}

}  // namespace kiln::pipeline
