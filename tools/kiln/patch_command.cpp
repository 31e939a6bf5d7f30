#include <fmt/format.h>

#include <charconv>
#include <memory>

#include "formats/bytes/format_error.h"
#include "formats/pack/block_families.h"
#include "formats/pack/build_target.h"
#include "formats/pack/patch.h"
#include "formats/pack/patch_needs.h"
#include "kiln/verify.h"
#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/link/header.h"
#include "pipeline/link/output_folder.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/os/file.h"
#include "pipeline/report/terminal_report.h"
#include "pipeline/settings/byte_size.h"
#include "tools/cli/built_packs.h"
#include "tools/cli/output_file.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct PatchArguments {
    std::string old;
    std::string now;
    std::string output;
    bool any_platform = false;
};

formats::Build verified(const BuiltPacks& built) {
    for (std::size_t index = 0; index < built.packs().packs().size(); ++index) {
        BuiltPacks::check(verify(built.packs().packs()[index]), built.file_of(index));
    }
    return {built.manifest(), built.packs()};
}

/// Opens and verifies the build that players have, without which there can be no patch.
formats::Build open_release(const std::string& folder, std::unique_ptr<BuiltPacks>& packs) {
    try {
        packs = std::make_unique<BuiltPacks>(PackChoice{.place = folder});
        return verified(*packs);
    } catch (const UsageError&) {
        throw;
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format(
            "{}\nNo patch can be made from a release that this Kiln cannot read. Use an intact "
            "copy and a Kiln as new as the release, or ship the new build as a full download.",
            error.what()));
    }
}

/// Leaves `size` as it is if the header lacks the constant.
template <class Size>
void read_constant(std::string_view header, std::string_view name, Size& size) {
    const std::string start = fmt::format("#define assets_{} ", name);
    if (const std::size_t at = header.find(start); at != std::string_view::npos) {
        const std::string_view number = header.substr(at + start.size());
        std::from_chars(number.data(), number.data() + number.size(), size);
    }
}

/// The generated header leaves more room than the manifest asks for.
BufferSizes compiled_sizes(const std::string& folder, const Manifest& manifest) {
    const std::string path = folder + "/" + kHeaderFile;
    const Buffer file = os::read_file_if_any(path);
    const std::string_view header = text_of(file);
    BufferSizes sizes = manifest.buffer_sizes();
    read_constant(header, "kLanguageBufferSize", sizes.language);
    read_constant(header, "kFormatBufferSize", sizes.format);
    read_constant(header, "kGlyphBufferSize", sizes.glyphs);
    read_constant(header, "kAtlasWidth", sizes.atlas_width);
    read_constant(header, "kAtlasHeight", sizes.atlas_height);
    return sizes;
}

void warn_of_recompiling(const std::string& folder, const formats::Build& old, Bytes patch) {
    const Buffer manifest = os::read_file(fmt::format("{}/{}", folder, kManifestFile));
    std::vector<Pack> packs(old.packs.packs().begin(), old.packs.packs().end());
    packs.push_back(*Pack::open(manifest));
    const formats::ShippedGame game{PackSet(packs), compiled_sizes(folder, old.manifest)};
    for (const std::string& reason : reasons_to_recompile(game, *Pack::open(patch))) {
        fmt::print(stderr, "warning: players may need a new game executable: {}\n", reason);
    }
}

void warn_of_size(const formats::Patch& patch, const formats::Build& now) {
    constexpr std::size_t kPercentOfAFullDownload = 90;
    std::size_t build_size = 0;
    for (const Pack& pack : now.packs.packs()) {
        build_size += pack.bytes().size();
    }
    if (patch.bytes.size() * 100 >= build_size * kPercentOfAFullDownload) {
        fmt::print(stderr,
                   "note: nearly all the data differs from the old build, so a full download of "
                   "{} would do as well\n",
                   size_text(build_size));
    }
}

OutputFile checked_output(const PatchArguments& arguments) {
    const std::string_view name = file_name(arguments.output);
    if (name.empty() || name.find_first_of(":\\") != std::string_view::npos) {
        throw UsageError("-o must name a file, without a colon or a backslash");
    }
    if (is_pack_name(name)) {
        throw UsageError("-o is named like a build's own packs; leave out the 16 digits");
    }
    const auto is_patch = [](Bytes file) { return Manifest::open_file(file)->base_build() != 0; };
    return {{"-o", arguments.output, {arguments.old, arguments.now}}, {"a patch", is_patch}};
}

std::string platform_of(const std::string& folder, const BuiltPacks& packs) try {
    const Buffer file = packs.read_manifest_file();
    const std::string_view target = formats::recorded_target(*Pack::open(file));
    return printable(target.substr(0, target.find('.')));
} catch (const formats::FormatError& error) {
    throw std::runtime_error(fmt::format("{}/{}: {}", folder, kManifestFile, error.what()));
}

void check_platforms(const PatchArguments& arguments, const BuiltPacks& old,
                     const BuiltPacks& now) {
    constexpr std::string_view kFix =
        "give two builds of the same platform, or --any-platform if you mean it";
    const std::string old_platform = platform_of(arguments.old, old);
    const std::string new_platform = platform_of(arguments.now, now);
    if (old_platform.empty() || new_platform.empty()) {
        if (formats::are_for_different_gpus(old.packs(), now.packs())) {
            throw UsageError(fmt::format(
                "{} and {} are for different platforms, since one has BC textures and the other "
                "ASTC; {}",
                arguments.old, arguments.now, kFix));
        }
    } else if (old_platform != new_platform) {
        throw UsageError(fmt::format("{} was built for {}, but {} for {}; {}", arguments.old,
                                     old_platform, arguments.now, new_platform, kFix));
    }
}

int write_patch(const PatchArguments& arguments) {
    const OutputFile output = checked_output(arguments);
    std::unique_ptr<BuiltPacks> old_packs;
    const formats::Build old = open_release(arguments.old, old_packs);
    const BuiltPacks now_packs({.place = arguments.now});
    if (!old_packs->is_folder() || !now_packs.is_folder()) {
        throw UsageError(
            "a patch is between two output folders, such as out/desktop and a copy of it");
    }
    if (now_packs.manifest().has_errors()) {
        throw std::runtime_error(fmt::format(
            "{} was published in spite of errors; fix them, and build again", arguments.now));
    }
    const formats::Build now = verified(now_packs);
    if (!arguments.any_platform) {
        check_platforms(arguments, *old_packs, now_packs);
    }
    const formats::Patch patch = make_patch(old, now, std::string(file_name(arguments.output)));
    output.write(patch.bytes);
    fmt::print(stderr, "{} added, {} changed and {} removed, in {}\n", patch.added, patch.changed,
               patch.removed, size_text(patch.bytes.size()));
    warn_of_recompiling(arguments.old, old, patch.bytes);
    warn_of_size(patch, now);
    return kSuccess;
}

}  // namespace

void define_patch(Command command) {
    const auto arguments = std::make_shared<PatchArguments>();
    command.required("OLD", arguments->old, "The output folder that players have");
    command.required("NEW", arguments->now, "The output folder that they are to get");
    command.required("-o,--output FILE", arguments->output, "The patch to write");
    command.flag("--any-platform", arguments->any_platform,
                 "Accept a base that was built for another platform");
    command.runs(write_patch, arguments);
}

}  // namespace kiln::tools
