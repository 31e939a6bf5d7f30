#include "tools/cli/built_packs.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "pipeline/core/language_tag.h"
#include "pipeline/core/os/file.h"
#include "pipeline/core/settings.h"
#include "pipeline/core/suggestion.h"
#include "pipeline/core/unicode.h"
#include "pipeline/core/usage_error.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

constexpr std::size_t kMostPacks = 1 << 16;

std::string missing_pack(const std::string& folder) {
    const Buffer file = os::read_file(fmt::format("{}/{}", folder, kManifestFile));
    const Manifest manifest = *Manifest::open_file(file);
    for (std::size_t index = 0; index < manifest.pack_count(); ++index) {
        if (std::string path = fmt::format("{}/{}", folder, manifest.pack_file(index));
            !os::find_stamp(path)) {
            return path;
        }
    }
    return "a pack in " + folder;
}

}  // namespace

void add_pack_options(Command& command, PackChoice& choice) {
    command.option("--platform", choice.platform, "Read this platform's packs");
    command.option("--pack", choice.file, "Read this one pack instead");
}

std::string platform_name(const std::string& given) {
    try {
        return check_platform({}, given);
    } catch (const std::invalid_argument& error) {
        throw UsageError(error.what());
    }
}

BuiltPacks::BuiltPacks(const PackChoice& choice)
    : place_(choice.file.empty() ? output_folder(platform_name(choice.platform)) : choice.file),
      slots_(choice.file.empty() ? kMostPacks : 1),
      folder_(slots_) {
    if (!choice.file.empty()) {
        if (!os::find_stamp(place_)) {
            throw UsageError("there is no file " + place_);
        }
        single_file_ = os::read_file(place_);
        const Result<Pack> pack = Pack::open(single_file_);
        check(pack.error(), place_);
        slots_[0] = *pack;
        return;
    }
    if (!os::find_stamp(fmt::format("{}/{}", place_, kManifestFile))) {
        throw UsageError(fmt::format("{} holds no packs; run `kiln build` first", place_));
    }
    const Error error = folder_.open(place_);
    if (error == Error::kNotFound) {
        throw std::runtime_error(missing_pack(place_) +
                                 " is missing; `kiln build` writes it again");
    }
    check(error, place_);
}

PackSet BuiltPacks::packs() const {
    return single_file_.empty() ? folder_.packs() : PackSet(slots_);
}

std::string BuiltPacks::file_of(std::size_t pack) const {
    return single_file_.empty() ? fmt::format("{}/{}", place_, folder_.manifest().pack_file(pack))
                                : place_;
}

std::vector<Entry> BuiltPacks::entries() const {
    std::vector<Entry> entries;
    for (const Pack& pack : packs().packs()) {
        for (std::size_t index = 0; index < pack.entry_count(); ++index) {
            entries.push_back(pack.entry(index));
        }
    }
    std::ranges::sort(entries, {}, [](const Entry& it) { return std::tuple(it.name, it.kind); });
    return entries;
}

Entry BuiltPacks::find(Kind kind, std::string_view name) const {
    if (const Result<Entry> entry = packs().find(kind, hash_name(canonical(name)))) {
        return *entry;
    }
    std::vector<std::string_view> names;
    for (const Entry& entry : entries()) {
        if (entry.kind == kind) {
            names.push_back(entry.name);
        }
    }
    const auto advise = names.size() <= 20 ? suggest_or_list : did_you_mean;
    throw UsageError(fmt::format("{} has no {} named \"{}\"{}", place_, describe(kind), name,
                                 advise(name, names)));
}

std::string BuiltPacks::match_language(const std::string& locale) const {
    const Result<Language> language = folder_.manifest().match_language(locale);
    return language ? std::string(language->tag) : parse_language(locale).value_or(locale);
}

void BuiltPacks::check(Error error, std::string_view subject) {
    if (error != Error::kNone) {
        throw std::runtime_error(fmt::format("{}: {}", subject, describe(error)));
    }
}

}  // namespace kiln::tools
