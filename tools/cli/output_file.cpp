#include "tools/cli/output_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "kiln/checksum.h"
#include "kiln/mapped_packs.h"
#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/names/asset_boundary.h"
#include "pipeline/os/destination.h"
#include "pipeline/os/file.h"
#include "pipeline/os/file_mark.h"
#include "pipeline/report/terminal_report.h"
#include "tools/cli/source_places.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

[[noreturn]] void refuse_output(const OutputPlace& place, std::string_view what_it_is,
                                std::string_view fix = "choose another name") {
    throw UsageError(fmt::format("{} would overwrite {}, which is {}; {}", place.option,
                                 printable(place.path), what_it_is, fix));
}

/// Returns whether there is a file whose content is not empty, and not known to be Kiln's.
bool has_foreign_content(const std::string& path, const std::function<bool(Bytes)>& is_ours) {
    if (os::descriptor_named_by(path) || os::find_stamp(path).value_or(os::Stamp()).size == 0) {
        return false;
    }
    const Result<Bytes> file = map_file(path.c_str());
    const bool is_foreign = !file || !is_ours(*file);
    unmap_file(*file);
    return is_foreign;
}

}  // namespace

void check_replaces_no_source(const OutputPlace& place) {
    const std::string destination = os::destination_of(place.path);
    const std::optional<os::Stamp> stamp = os::find_stamp(destination);
    if (!stamp) {
        return;
    }
    if (std::ranges::count(place.inputs, stamp, os::find_stamp) > 0) {
        refuse_output(place, "this command's own input");
    }
    std::vector<std::string> paths = place.inputs;
    paths.push_back(place.path);
    const SourcePlaces sources(paths);
    const auto leads_here = [&](const std::string& it) { return is_at_or_below(destination, it); };
    if (sources.hold(place.path) || std::ranges::any_of(sources.link_destinations(), leads_here)) {
        refuse_output(place, "one of a project's sources");
    }
}

void check_replaces_only(const OutputFormat& format, const OutputPlace& place) {
    if (has_foreign_content(os::destination_of(place.path), format.matches)) {
        refuse_output(place, fmt::format("not {}", format.description));
    }
}

OutputFile::OutputFile(const OutputPlace& place, const OutputFormat& format)
    : destination_(os::destination_of(place.path)) {
    check_replaces_no_source(place);
    check_replaces_only(format, place);
}

void OutputFile::write(Bytes bytes) const { os::write_file(destination_, bytes); }

void write_marked_file(const OutputPlace& place, Bytes bytes, bool force) {
    check_replaces_no_source(place);
    const std::string destination = os::destination_of(place.path);
    const auto is_ours = [&](Bytes file) {
        return std::ranges::equal(file, bytes) ||
               os::compare_mark(destination, checksum(file)) != os::Mark::kDiffers;
    };
    if (!force && has_foreign_content(destination, is_ours)) {
        refuse_output(place, "not as Kiln wrote it", "choose another name, or give --force");
    }
    os::write_file(destination, bytes);
    if (!os::descriptor_named_by(destination)) {
        os::set_mark(destination, checksum(bytes));
    }
}

}  // namespace kiln::tools
