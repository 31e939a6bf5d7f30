#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bytes/buffer.h"
#include "kiln/mapped_packs.h"
#include "pipeline/names/target.h"
#include "tools/cli/command_line.h"

namespace kiln::tools {

/// Which packs a command reads.
struct PackChoice {
    pipeline::Target target;

    /// This replaces the target's folder: an output folder, or one file that a converter wrote.
    std::string place;

    /// Patches, and the folders of expansions.
    std::vector<std::string> mounts;
};

/// Returns the paths that the choice reads, or that lead to what it reads.
std::vector<std::string> paths_of(const PackChoice& choice);

/// These add the options by which a user chooses a build, or packs.
void add_target_options(Command& command, pipeline::Target& target);
void add_pack_options(Command& command, PackChoice& choice);

/// Returns the target in lower case. Throws `UsageError` for a name that cannot be a platform's or
/// a variant's.
pipeline::Target checked_target(const pipeline::Target& given);

/// Packs opened through the runtime loader, as a game would. Its errors become exceptions.
class BuiltPacks {
public:
    explicit BuiltPacks(const PackChoice& choice);

    bool is_folder() const { return single_file_.empty(); }
    const Manifest& manifest() const { return folder_.manifest(); }
    PackSet packs() const;

    /// Returns the path of the pack with this index.
    std::string file_of(std::size_t pack) const;

    /// Returns how many packs there were once the pack with this index had been mounted, together
    /// with the rest of its build.
    std::size_t packs_when_mounted(std::size_t pack) const;

    /// Returns the file of the first build's manifest. The place must be a folder.
    Buffer read_manifest_file() const;

    /// The name may be in any letter case. For one that is not there, the message suggests another.
    Entry find(Kind kind, std::string_view name) const;

    /// The language that a player with this locale gets, or else the locale as it was given.
    std::string match_language(const std::string& locale) const;

    /// These unpack what is compressed.
    template <class View>
    Result<View> get(Id<View> id) const {
        const Result<Entry> entry = packs().find(View::kKind, id.value);
        return entry ? open_entry<View>(unpacked(*entry)) : entry.error();
    }

    template <class View>
    View get(std::string_view name) const {
        const Result<View> view = open_entry<View>(unpacked(find(View::kKind, name)));
        check(view.error(), name);
        return *view;
    }

    /// Throws, with the subject in the message, unless the error is `kNone`.
    static void check(Error error, std::string_view subject);

private:
    void open_file();
    void open_folder();
    void mount(const std::string& place);
    Entry unpacked(const Entry& entry) const;

    std::string place_;
    Buffer single_file_;
    std::vector<Pack> slots_;
    MappedPacks folder_;
    std::vector<std::string> files_;
    std::vector<std::size_t> mount_ends_;
    mutable std::deque<Buffer> unpacked_;
};

}  // namespace kiln::tools
