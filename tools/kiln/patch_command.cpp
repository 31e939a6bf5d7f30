#include <fmt/format.h>

#include "formats/pack/patch.h"
#include "kiln/verify.h"
#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/link/output_folder.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/os/file.h"
#include "pipeline/settings/byte_size.h"
#include "tools/cli/built_packs.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct PatchArguments {
    std::string old;
    std::string now;
    std::string output;
};

formats::Build verified(const BuiltPacks& built) {
    for (std::size_t index = 0; index < built.packs().packs().size(); ++index) {
        BuiltPacks::check(verify(built.packs().packs()[index]), built.file_of(index));
    }
    return {built.manifest(), built.packs()};
}

void check_output(const std::string& path) {
    if (file_name(path).empty() || file_name(path).find_first_of(":\\") != std::string_view::npos) {
        throw UsageError("-o must name a file, without a colon or a backslash");
    }
    if (is_pack_name(file_name(path))) {
        throw UsageError("-o is named like a build's own packs, which the next build deletes");
    }
    if (os::find_stamp(path) && Manifest::open_file(os::read_file(path))->base_build() == 0) {
        throw UsageError(fmt::format("-o would overwrite {}, which is not a patch", path));
    }
}

int write_patch(const PatchArguments& arguments) {
    check_output(arguments.output);
    const BuiltPacks old({.place = arguments.old});
    const BuiltPacks now({.place = arguments.now});
    if (!old.is_folder() || !now.is_folder()) {
        throw UsageError(
            "a patch is between two output folders, such as out/desktop and a copy of it");
    }
    if (now.manifest().has_errors()) {
        throw std::runtime_error(fmt::format(
            "{} was published in spite of errors; mend them, and build again", arguments.now));
    }
    const formats::Patch patch =
        make_patch(verified(old), verified(now), std::string(file_name(arguments.output)));
    os::write_file(arguments.output, patch.bytes);
    fmt::print(stderr, "{} added, {} changed and {} removed, in {}\n", patch.added, patch.changed,
               patch.removed, size_text(patch.bytes.size()));
    return kSuccess;
}

}  // namespace

void define_patch(Command command) {
    const auto arguments = std::make_shared<PatchArguments>();
    command.required("OLD", arguments->old, "The output folder that players have");
    command.required("NEW", arguments->now, "The output folder that they are to get");
    command.required("-o,--output FILE", arguments->output, "The patch to write");
    command.runs(write_patch, arguments);
}

}  // namespace kiln::tools
