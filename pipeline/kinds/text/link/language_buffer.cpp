#include "pipeline/kinds/text/link/language_buffer.h"

#include <fmt/format.h>

#include "pipeline/kinds/text/spec/settings.h"
#include "pipeline/link/header.h"

namespace kiln::pipeline {
namespace {

std::optional<std::uint64_t> pinned_size(const Settings& settings) {
    return settings.sections.get(text_settings::kBufferSize);
}

}  // namespace

std::uint64_t language_buffer_size(const Settings& settings, std::uint64_t largest) {
    return pinned_size(settings).value_or(round_up_size(largest, 4096));
}

std::vector<Diagnostic> check_language_sizes(const LinkView& view) {
    const std::optional<std::uint64_t> limit = pinned_size(view.settings());
    if (!limit) {
        return {};
    }
    std::vector<Diagnostic> faults;
    for (const LinkItem* strings : view.items_of(Kind::kStrings)) {
        if (const std::uint64_t size = view.size_of(*strings); size > *limit) {
            faults.push_back(
                {.code = Code::kBufferExceeded,
                 .message = fmt::format("{} takes {} bytes, {} more than buffer-size in kiln.toml; "
                                        "shorten its texts, or raise that and rebuild the game",
                                        strings->name, size, size - *limit),
                 .file = std::string(strings->source),
                 .language = std::string(strings->name)});
        }
    }
    return faults;
}

}  // namespace kiln::pipeline
