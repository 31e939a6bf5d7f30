#include "pipeline/driver/base_stage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/bytes/format_error.h"
#include "formats/pack/build_target.h"
#include "kiln/verify.h"
#include "pipeline/driver/reports/pages.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

std::optional<std::string> base_folder(const BuildState& state) {
    constexpr std::string_view kPlaceholder = "{platform}";
    std::optional<std::string> folder = state.settings.sections.get(project_settings::kBase);
    while (folder && folder->find(kPlaceholder) != std::string::npos) {
        folder->replace(folder->find(kPlaceholder), kPlaceholder.size(),
                        state.request.target.platform);
    }
    while (folder && folder->size() > 1 && folder->ends_with('/')) {
        folder->pop_back();
    }
    return folder;
}

/// Returns an empty text if the platform is unknown. Kiln 0.1 recorded no target in the manifest,
/// but named the folder for it.
std::string platform_of_base(const BaseBuild& base, const std::string& folder) {
    const Buffer file = os::read_file(fmt::format("{}/{}", folder, kManifestFile));
    std::string_view target;
    try {
        target = formats::recorded_target(*Pack::open(file));
    } catch (const formats::FormatError&) {
        base.check(Error::kDamaged);
    }
    if (target.empty() && file_name(folder_of(folder)) == folder_of(Target().folder())) {
        target = file_name(folder);
    }
    return std::string(target.substr(0, target.find('.')));
}

void check_base_suits(const BaseBuild& base, const std::string& folder, const Target& target) {
    if (os::relative_path(folder, target.folder()) == ".") {
        throw BaseUnusable(folder, "is this project's own output; name the game's");
    }
    if (const std::string platform = platform_of_base(base, folder);
        !platform.empty() && platform != target.platform) {
        throw BaseUnusable(folder, fmt::format("is for {}, and this build for {}; put {{platform}} "
                                               "in base under [expansion]",
                                               platform, target.platform));
    }
    if (base.manifest().has_errors()) {
        throw BaseUnusable(folder,
                           "was published in spite of errors; fix them, and build the game again");
    }
}

/// A pack is named for the digest of its content, which is known while its stamp stays the same.
/// So a build need not read the whole game.
void verify_base(const BaseBuild& base, const std::string& folder, FileDigests& digests) {
    constexpr std::size_t kDigitsCompared = 16;
    for (std::size_t index = 0; index < base.packs().size(); ++index) {
        const std::string path = fmt::format("{}/{}", folder, base.manifest().pack_file(index));
        const std::optional<os::Stamp> stamp = os::find_stamp(path);
        const bool matches_its_name =
            stamp && without_extension(path).ends_with(
                         digests.of(path, *stamp).hex().substr(0, kDigitsCompared));
        if (!matches_its_name) {
            base.check(verify(base.packs()[index]));
        }
    }
}

std::string languages_text(const Manifest& manifest) {
    std::vector<std::string_view> tags(manifest.language_count());
    for (std::size_t index = 0; index < tags.size(); ++index) {
        tags[index] = manifest.language(index).tag;
    }
    return fmt::to_string(fmt::join(tags, "\t"));
}

void stop_for(const BaseUnusable& error, const BuildState& state, Outcome& outcome) {
    outcome.diagnostics = {{Code::kBaseUnusable, error.what(), kSettingsFile}};
    outcome.published = false;
    const std::vector<std::string> files = base_files(state);
    outcome.inputs.insert(files.begin(), files.end());
    write_failure_report(state.request.target, state.request.reports_folder, error.what());
}

}  // namespace

bool open_base(BuildState& state, Outcome& outcome) try {
    const std::optional<std::string> folder = base_folder(state);
    if (!folder || state.base) {
        return true;
    }
    auto base = std::make_unique<BaseBuild>(*folder);
    check_base_suits(*base, *folder, state.request.target);
    verify_base(*base, *folder, *state.scan.digests);
    state.settings.sections.set(project_settings::kBase, *folder);
    state.settings.sections.set(project_settings::kBaseLanguages, languages_text(base->manifest()));
    state.base = std::move(base);
    return true;
} catch (const BaseUnusable& error) {
    stop_for(error, state, outcome);
    return false;
}

std::vector<std::string> base_files(const BuildState& state) {
    const std::optional<std::string> folder = base_folder(state);
    return folder ? files_of_build(*folder) : std::vector<std::string>();
}

}  // namespace kiln::pipeline
