#include "pipeline/job/conversion.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "formats/bytes/format_error.h"
#include "formats/pack/piecewise.h"
#include "formats/pack/storage.h"
#include "kiln/verify.h"
#include "pipeline/job/base_build.h"
#include "pipeline/job/lfs_pointer.h"
#include "pipeline/names/asset_boundary.h"
#include "pipeline/names/skipped_files.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/spent_memory.h"

namespace kiln::pipeline {
namespace {

void check_loader_accepts(Error error) {
    if (error != Error::kNone) {
        throw std::logic_error(std::string("the loader refuses the result: ") + describe(error));
    }
}

Buffer move_into_pack(const std::vector<formats::OwnedEntry>& entries) {
    std::vector<Entry> views(entries.size());
    std::ranges::transform(entries, views.begin(), &formats::OwnedEntry::view);
    return formats::write_pack_in_pieces(std::move(views), os::release_spent);
}

const GlobIndex& ignored_in(Workspace& workspace, const Options& options) {
    return workspace.ignored ? *workspace.ignored
                             : workspace.ignored.emplace(options.get(project_settings::kIgnore));
}

NameFinder& name_finder(Workspace& workspace, const Options& options) {
    if (workspace.in_project && !workspace.has_base) {
        if (const std::optional<std::string> folder = options.get(project_settings::kBase)) {
            workspace.names.add_base(BaseBuild(*folder));
            workspace.has_base = true;
        }
    }
    return workspace.names;
}

FileNameIndex& file_names(Workspace& workspace, const Options& options) {
    if (workspace.file_names) {
        return *workspace.file_names;
    }
    NameFinder& names = name_finder(workspace, options);
    FileNameIndex index;
    for (const auto& paths :
         {names.list_sources(ignored_in(workspace, options)), names.list_base()}) {
        for (const std::string& path : paths) {
            index.add(path);
        }
    }
    return workspace.file_names.emplace(std::move(index));
}

}  // namespace

void Conversion::reserve_memory(std::uint64_t bytes) {
    constexpr std::uint64_t kSmall = 64 << 20;
    if (bytes <= kSmall || memory_) {
        return;
    }
    const std::optional<std::int64_t> megabytes = options().get(project_settings::kMemoryLimit);
    const std::uint64_t budget =
        megabytes ? static_cast<std::uint64_t>(*megabytes) << 20 : os::memory_size() / 4 * 3;
    memory_.emplace(bytes, budget, [&, naps = 0]() mutable {
        if (naps++ % 20 == 0) {
            announce_wait(std::chrono::seconds(1));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    });
}

Buffer Conversion::read_source(const Input& source) {
    if (!os::find_stamp(source.path)) {
        throw SourceChanged();
    }
    Buffer bytes = os::read_file(source.path);
    if (digest_of(bytes) != source.digest) {
        throw SourceChanged();
    }
    if (bytes.empty()) {
        throw formats::FormatError("the file is empty; copy or save it again");
    }
    if (is_lfs_pointer(bytes)) {
        throw formats::FormatError(fmt::format("this {}", kIsLfsPointer));
    }
    return bytes;
}

/// A converter that runs as a command has no assets/ folder, and its source may lie anywhere.
std::string Conversion::why_refused(const std::string& path, NamedBy named_by) const {
    if (!workspace_.in_project) {
        return why_off_limits(path, job_.subject);
    }
    return named_by == NamedBy::kSource ? why_no_asset(path) : why_off_limits(path);
}

std::optional<std::string> Conversion::find_file(std::string path) {
    std::ranges::replace(path, '\\', '/');
    const std::string normal = os::normal_path(path);
    const bool is_outside = os::is_absolute(normal) || normal.starts_with("../");
    if (is_outside || !is_utf8(normal)) {
        const bool may_be_read = !workspace_.in_project && os::find_stamp(normal);
        return may_be_read ? std::optional(normal) : std::nullopt;
    }
    std::string found = workspace_.spellings.find(normal);
    depend_on({Probe::kSpelling, normal, SpellingFinder::answer(found)});
    if (found.empty()) {
        depend_on({Probe::kContent, normal, kNoFile});  // So that a watcher waits for it.
        return std::nullopt;
    }
    return found;
}

std::optional<Buffer> Conversion::read_named_file(const std::string& path, NamedBy named_by) {
    const std::optional<std::string> found = find_file(path);
    if (!found) {
        return std::nullopt;
    }
    if (const std::string reason = why_refused(*found, named_by); !reason.empty()) {
        depend_on({Probe::kContent, *found, refusal_answer(reason)});
        throw formats::FormatError(fmt::format("it uses {}, which {}", *found, reason));
    }
    if (!os::find_stamp(*found)) {
        depend_on({Probe::kContent, *found, kNoFile});
        return std::nullopt;
    }
    Buffer bytes = os::read_file(*found);
    depend_on({Probe::kContent, *found, digest_of(bytes)});
    if (is_lfs_pointer(bytes)) {
        throw formats::FormatError(fmt::format("it uses {}, which {}", *found, kIsLfsPointer));
    }
    return bytes;
}

std::vector<std::string> Conversion::find_sources(Probe probe, const std::string& name) {
    if (!is_utf8(name)) {
        return {};
    }
    std::vector<std::string> paths = name_finder(workspace_, options()).find(probe, name);
    depend_on({probe, name, NameFinder::answer(paths)});
    const GlobIndex& ignored = ignored_in(workspace_, options());
    std::erase_if(paths, [&](const std::string& path) {
        return !is_in_base(path) && !is_scanned(path, ignored);
    });
    return paths;
}

std::vector<std::string> Conversion::find_sources(const FileQuery& query) {
    const std::string subject = query.to_subject();
    if (!is_utf8(subject)) {
        return {};
    }
    std::vector<std::string> paths = file_names(workspace_, options()).find(query);
    depend_on({Probe::kFileName, subject, NameFinder::answer(paths)});
    return paths;
}

std::unique_ptr<BaseBuild> Conversion::open_base() {
    const std::optional<std::string> folder =
        workspace_.in_project ? options().get(project_settings::kBase) : std::nullopt;
    std::unique_ptr<BaseBuild> base = folder ? std::make_unique<BaseBuild>(*folder) : nullptr;
    depend_on({Probe::kBase, "", base_answer(base.get())});
    return base;
}

std::vector<std::string> Conversion::find_files(std::string_view folder,
                                                std::string_view extension) {
    const std::string pattern =
        fmt::format("{}{}*.{}", folder, folder.empty() ? "" : "/", extension);
    const std::vector<std::string>& paths = workspace_.names.find_files(pattern);
    depend_on({Probe::kExtension, pattern, NameFinder::answer(paths)});
    return paths;
}

void Conversion::report(Diagnostic diagnostic) {
    if (diagnostic.file.empty() && job_.action != Action::kCombine) {
        diagnostic.file = job_.subject;
    }
    details_.diagnostics.push_back(std::move(diagnostic));
}

void Conversion::abandon() {
    entries_.clear();
    details_ = {.dependencies = std::move(details_.dependencies),
                .diagnostics = std::move(details_.diagnostics)};
}

StepResult Conversion::finish() {
    std::vector<Dependency>& dependencies = details_.dependencies;
    std::ranges::sort(dependencies);
    dependencies.erase(std::unique(dependencies.begin(), dependencies.end()), dependencies.end());

    StepResult result;
    result.details = std::move(details_);
    if (entries_.empty()) {
        return result;
    }
    for (formats::OwnedEntry& entry : entries_) {
        if (compresses_ && entry.kind != Kind::kIntermediate) {
            check_loader_accepts(verify(entry.view()));
            formats::compress(entry);
        }
    }
    const Buffer object = move_into_pack(std::exchange(entries_, {}));
    const Result<Pack> pack = Pack::open(object);
    check_loader_accepts(pack ? verify(*pack) : pack.error());
    result.outputs = outputs_of(*pack);
    const bool is_bundled = workspace_.bundles_objects && result.details.topics.empty();
    result.object =
        is_bundled ? workspace_.store.put_in_bundle(object) : workspace_.store.put(object);
    return result;
}

}  // namespace kiln::pipeline
