#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/bytes/buffer.h"
#include "kiln/mapped_packs.h"
#include "pipeline/core/project_paths.h"
#include "tools/cli/command_line.h"

namespace kiln::tools {

/// Which packs a command reads: a platform's, or one file that a converter wrote.
struct PackChoice {
    std::string platform = pipeline::kDefaultPlatform;
    std::string file;
};

void add_pack_options(Command& command, PackChoice& choice);

/// Throws `UsageError` for a name that cannot be a platform's.
std::string platform_name(const std::string& given);

/// Packs opened through the runtime loader, as a game would. Its errors become exceptions.
class BuiltPacks {
public:
    explicit BuiltPacks(const PackChoice& choice);

    PackSet packs() const;
    std::string file_of(std::size_t pack) const;

    /// Sorted by name and kind.
    std::vector<Entry> entries() const;

    /// The name may be in any letter case. For one that is not there, the message suggests another.
    Entry find(Kind kind, std::string_view name) const;

    /// The language that a player with this locale gets, or else the locale as it was given.
    std::string match_language(const std::string& locale) const;

    template <class View>
    View get(std::string_view name) const {
        const Result<View> view = open_entry<View>(find(View::kKind, name));
        check(view.error(), name);
        return *view;
    }

    static void check(Error error, std::string_view subject);

private:
    std::string place_;
    Buffer single_file_;
    std::vector<Pack> slots_;
    MappedPacks folder_;
};

}  // namespace kiln::tools
