#include "pipeline/kinds/raw/own_command.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/bytes/format_error.h"
#include "formats/depfile/depfile.h"
#include "pipeline/job/lfs_pointer.h"
#include "pipeline/kinds/raw/spec/settings.h"
#include "pipeline/names/asset_boundary.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/os/destination.h"
#include "pipeline/os/disk_room.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/logged_run.h"
#include "pipeline/os/path.h"
#include "pipeline/os/program.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view kOutput = "out";

/// Replaces the placeholders in a word. It makes one pass, since a file's name may hold braces too.
std::string fill_in(std::string_view word, const std::map<std::string, std::string>& values) {
    std::string filled;
    while (!word.empty()) {
        const auto value = std::ranges::find_if(
            values, [&](const auto& it) { return word.starts_with(it.first); });
        filled += value != values.end() ? value->second : word.substr(0, 1);
        word.remove_prefix(value != values.end() ? value->first.size() : 1);
    }
    return filled;
}

/// Returns the parts of a word that may name a file: FILE, @FILE, -xFILE, and what follows an
/// equals sign.
Words paths_in(const std::string& word) {
    Words paths;
    if (!word.starts_with('-')) {
        paths = {word, word.starts_with('@') ? word.substr(1) : ""};
    } else if (!word.starts_with("--") && word.size() > 2) {
        paths.push_back(word.substr(2));
    }
    if (const std::size_t sign = word.find('='); sign != std::string::npos) {
        paths.push_back(word.substr(sign + 1));
    }
    std::erase(paths, "");
    return paths;
}

/// Makes a path in the project relative, so that other checkouts can share the result. It does not
/// resolve the links within the project, since they may change.
std::string without_project_folder(const std::string& path) {
    std::size_t slash = os::is_absolute(path) ? path.find('/', 1) : std::string::npos;
    while (slash != std::string::npos && os::relative_path(path.substr(0, slash), ".") != ".") {
        slash = path.find('/', slash + 1);
    }
    const std::size_t start = path.find_first_not_of('/', slash);
    return start == std::string::npos ? path : path.substr(start);
}

std::string usual_spelling(const std::string& given) {
    const std::string path = without_project_folder(os::with_slashes(given));
    const std::string normal = os::normal_path(path);
    // After a link, ".." does not lead back.
    const bool is_same_file =
        normal == path || os::relative_path(normal, ".") == os::relative_path(path, ".");
    return is_same_file ? normal : path;
}

/// Returns whether a file system that ignores letter case spells any part of the path otherwise.
bool differs_in_letter_case(std::string_view path) {
    while (!path.empty() && !os::has_other_spelling(std::string(path))) {
        path = folder_of(path);
    }
    return !path.empty();
}

bool may_be_a_file(const std::string& path) {
    return !os::belongs_to_the_kernel(path) && !os::is_folder(path);
}

/// In a project the folder lies under .kiln/, where the next build removes it if this one is
/// killed.
std::string make_scratch_folder(const Conversion& conversion) {
    const std::string parent =
        conversion.is_in_project() ? os::absolute_path(kJobsFolder) : os::temporary_files_folder();
    return os::make_unique_folder(parent + "/kiln-");
}

class OwnCommand {
public:
    explicit OwnCommand(Conversion& conversion)
        : conversion_(conversion),
          words_(conversion.options().get(raw_settings::kCommand)),
          source_(conversion.job().inputs.at(0)),
          folder_(make_scratch_folder(conversion)) {}
    ~OwnCommand() { os::remove_all(folder_); }
    OwnCommand(const OwnCommand&) = delete;
    OwnCommand& operator=(const OwnCommand&) = delete;

    Buffer run() {
        check_placeholders();
        note_program();
        for (const std::string& word : std::span(words_).subspan(1)) {
            note_named_files(word);
        }
        if (note(source_.path) != source_.digest) {
            throw SourceChanged();
        }
        if (is_lfs_pointer_at(source_.path)) {
            throw formats::FormatError(fmt::format("this {}", kIsLfsPointer));
        }
        run_to_its_end();
        const std::string output = find_output();
        if (!os::had_room_to_grow(output, folder_)) {
            fail("ran out of room, so what it wrote may be cut short; free some disk space");
        }
        check_nothing_changed();
        if (!note_depfile()) {
            fail("wrote a depfile that is not in Make's syntax, as in \"out: first second\"");
        }
        Buffer bytes = os::read_file(output);
        if (is_lfs_pointer(bytes)) {
            fail(fmt::format("wrote what {}", kIsLfsPointer));
        }
        return bytes;
    }

private:
    std::string path_of(std::string_view name) const { return fmt::format("{}/{}", folder_, name); }

    [[noreturn]] void fail(const std::string& how) const {
        throw Accident(Code::kCommandFailed, fmt::format("{} {}", words_[0], how));
    }

    [[noreturn]] void fail_for_change(const std::string& path) const {
        throw Accident(Code::kFileChanged,
                       fmt::format("{} keeps changing while {} runs; a command must not write a "
                                   "file that its words or its depfile name",
                                   path, words_[0]));
    }

    /// Returns a path in the project as its folders spell it, since a watcher and the check for
    /// unused files go by that. A command on Windows or in Wine may use any letter case.
    std::string spelling_on_disk(const std::string& given) {
        const std::string path = usual_spelling(given);
        const bool may_differ = !os::is_absolute(path) && path == os::normal_path(path) &&
                                (!os::find_stamp(path) || differs_in_letter_case(path));
        return may_differ ? conversion_.find_file(path).value_or(path) : path;
    }

    /// Remembers a file's stamp, and returns its digest.
    Digest note(const std::string& path) {
        const std::optional<os::Stamp> stamp = stamps_[path] = os::find_stamp(path);
        return stamp ? digest_of_file(path) : kNoFile;
    }

    [[noreturn]] void refuse(const std::string& path, std::string_view reason) const {
        throw Accident(Code::kFileUnreadable,
                       fmt::format("{} reads {}, which {}", words_[0], path, reason));
    }

    /// A source can make a command read any file, as a shader does with #include.
    void check_within_limits(const std::string& path, const std::string& trusted) {
        if (const std::string reason = why_off_limits(path, trusted); !reason.empty()) {
            conversion_.depend_on({Probe::kContent, path, refusal_answer(reason)});
            refuse(path, reason);
        }
    }

    void depend_on_input(const std::string& path, const Digest& digest) {
        conversion_.depend_on({Probe::kContent, path, digest});
        if (is_lfs_pointer_at(path)) {
            refuse(path, kIsLfsPointer);
        }
    }

    /// With a misspelled {out}, the command would write a file of that name into the project.
    void check_placeholders() const {
        for (const std::string& word : words_) {
            if (word.starts_with("{out") && !word.starts_with("{out}")) {
                fail(fmt::format("is given {} in kiln.toml; did you mean {{out}}?", word));
            }
        }
    }

    void note_program() {
        program_ = os::find_program(words_[0]);
        conversion_.depend_on({Probe::kProgram, words_[0], note(program_)});
        if (is_lfs_pointer_at(program_.empty() ? words_[0] : program_)) {
            fail(std::string(kIsLfsPointer));
        }
        if (program_.empty()) {
            fail("is not a program here; install it, or give its path from the project's folder");
        }
    }

    /// Depends on the files that a word names, such as an interpreter's script. A file that is not
    /// there counts too, since it may come later.
    void note_named_files(const std::string& word) {
        if (word.find("{out}") != std::string::npos ||
            word.find("{depfile}") != std::string::npos) {
            return;
        }
        for (const std::string& part : paths_in(word)) {
            const std::string given = fill_in(part, {{"{in}", source_.path}});
            const std::string path = os::find_stamp(given) ? spelling_on_disk(given) : given;
            if (path == source_.path || !may_be_a_file(path)) {
                continue;
            }
            // kiln.toml may name any file, but has no say in where a link among the assets leads.
            if (is_asset_path(path)) {
                check_within_limits(path, "");
            }
            depend_on_input(path, note(path));
        }
    }

    void run_to_its_end() {
        std::map<std::string, std::string> paths{
            {"{in}", source_.path}, {"{out}", path_of(kOutput)}, {"{depfile}", path_of("depfile")}};
        for (auto& [name, path] : paths) {
            path = os::path_for_program(path, program_);
        }
        Words command;
        for (const std::string& word : words_) {
            command.push_back(fill_in(word, paths));
        }
        const std::chrono::seconds limit(conversion_.options().get(project_settings::kTimeLimit));
        conversion_.announce_wait(std::chrono::seconds(5));
        started_ = os::now_ns();
        const os::LoggedRun run = os::run_logged(command, {}, path_of("log"), limit);
        const std::string said = run.last_lines.empty() ? "" : ": " + run.last_lines;
        if (run.timed_out) {
            fail(fmt::format(
                "did not end in {} s (if it is only slow, raise time-limit under [build]){}",
                limit.count(), said));
        }
        if (!run.status.succeeded()) {
            check_nothing_changed();
            note_depfile();
            fail(fmt::format("failed ({}){}", run.status.describe(), said));
        }
    }

    /// A program that picks its format by the extension is given "{out}.webm".
    std::string find_output() const {
        const std::vector<os::FolderEntry> files = os::list_folder(folder_);
        const auto found = std::ranges::find_if(files, [&](const os::FolderEntry& it) {
            const auto names_it = [&](const std::string& word) {
                return word.ends_with("{out}" + it.name.substr(kOutput.size()));
            };
            return !it.is_folder && it.name.starts_with(kOutput) &&
                   (it.name == kOutput || std::ranges::any_of(words_, names_it));
        });
        if (found == files.end()) {
            fail("reported no error, but wrote nothing to {out}");
        }
        return path_of(found->name);
    }

    void check_nothing_changed() const {
        for (const auto& [path, stamp] : stamps_) {
            if (os::find_stamp(path) != stamp) {
                fail_for_change(path);
            }
        }
        if (digest_of_file(source_.path) != source_.digest) {
            throw SourceChanged();
        }
    }

    /// Depends on the files in the depfile, and returns false if it is not in Make's syntax. The
    /// files are hashed only now, so one that was written since the start may not be what was read.
    bool note_depfile() try {
        // A file's time can lag the clock by a tick.
        constexpr std::int64_t kTick = 10'000'000;
        const Buffer text = os::read_file_if_any(path_of("depfile"));
        for (const std::string& listed : formats::read_depfile(text_of(text))) {
            if (os::with_slashes(listed).starts_with(folder_) ||
                os::is_null_device(usual_spelling(listed))) {
                continue;
            }
            const std::string path = spelling_on_disk(listed);
            if (stamps_.contains(path)) {
                continue;
            }
            check_within_limits(path, is_asset_path(path) ? "" : program_);
            const Digest digest = note(path);
            const std::int64_t changed = os::find_stamp(path).value_or(os::Stamp()).changed_ns;
            if (changed > started_ - kTick && changed <= os::now_ns()) {
                fail_for_change(path);
            }
            depend_on_input(path, digest);
        }
        return true;
    } catch (const formats::FormatError&) {
        return false;
    }

    Conversion& conversion_;
    Words words_;
    const Input& source_;
    std::string folder_;
    std::string program_;
    std::map<std::string, std::optional<os::Stamp>> stamps_;
    std::int64_t started_ = 0;
};

}  // namespace

Buffer run_own_command(Conversion& conversion) { return OwnCommand(conversion).run(); }

}  // namespace kiln::pipeline
