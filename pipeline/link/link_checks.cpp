#include "pipeline/link/link_checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "kiln/pack.h"
#include "pipeline/link/references.h"
#include "pipeline/link/voice_check.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {
namespace {

bool collide(const LinkItem& a, const LinkItem& b) {
    return a.id == b.id && a.output->kind == b.output->kind;
}

bool comes_before(const LinkItem& a, const LinkItem& b) {
    if (a.id != b.id) {
        return a.id < b.id;
    }
    return collide(a, b) ? a.source < b.source : a.output->kind < b.output->kind;
}

Diagnostic collision(const LinkItem& kept, const LinkItem& dropped) {
    const Output& output = *dropped.output;
    const std::string cause =
        output.name == kept.output->name
            ? "also comes from"
            : fmt::format("has the same id as \"{}\" from", kept.output->name);
    return {Code::kNameCollision,
            fmt::format("the {} \"{}\" {} {}; rename or delete one of them", describe(output.kind),
                        output.name, cause, kept.source),
            std::string(dropped.source)};
}

void drop_collisions(std::vector<LinkItem>& items, std::vector<Diagnostic>& faults) {
    std::size_t kept = 0;
    for (const LinkItem& item : items) {
        if (kept > 0 && collide(items[kept - 1], item)) {
            faults.push_back(collision(items[kept - 1], item));
        } else {
            items[kept++] = item;
        }
    }
    items.resize(kept);
}

void check_language_sizes(const LinkSet& set, std::uint64_t limit,
                          std::vector<Diagnostic>& faults) {
    for (const LinkItem& item : set.items) {
        const Output& output = *item.output;
        if (output.kind == Kind::kStrings && output.size > limit) {
            faults.push_back(
                {.code = Code::kBufferExceeded,
                 .message = fmt::format("{} takes {} bytes, {} more than buffer-size in kiln.toml; "
                                        "shorten its texts, or raise that and rebuild the game",
                                        output.name, output.size, output.size - limit),
                 .file = std::string(item.source),
                 .language = output.name});
        }
    }
}

}  // namespace

std::vector<Diagnostic> check_links(LinkSet& set, const Options& sections) {
    std::vector<Diagnostic> faults;
    std::ranges::sort(set.items, [](const auto& a, const auto& b) { return comes_before(a, b); });
    drop_collisions(set.items, faults);

    if (sections.admits(kPinnedBuffer) && sections.get(kPinnedBuffer)) {
        check_language_sizes(set, *sections.get(kPinnedBuffer), faults);
    }
    return faults;
}

std::vector<Diagnostic> check_completeness(const LinkSet& set, const Options& sections,
                                           const ObjectStore& store) {
    const LinkedLanguages languages(set, sections.get(project_settings::kSourceLanguage));
    Members members(set, store);
    std::vector<Diagnostic> faults = check_references(set, languages, members);
    const std::vector<std::string> spoken = sections.get(kSpokenLabels);
    std::ranges::move(check_voices(set, languages, {spoken.begin(), spoken.end()}, members),
                      std::back_inserter(faults));
    return faults;
}

}  // namespace kiln::pipeline
