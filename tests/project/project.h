// Drives the built programs from outside, as their users do.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "formats/image/image.h"
#include "kiln/atlas.h"
#include "kiln/mapped_packs.h"
#include "kiln/text_layout.h"
#include "kiln/transform.h"
#include "pipeline/os/folder.h"
#include "tests/support/samples.h"

/// For a test that needs a shell, symbolic links, or a program of Debian's.
#define KILN_SKIP_WITHOUT_UNIX()  \
    if constexpr (!KILN_HAS_UNIX) \
    GTEST_SKIP()

namespace kiln::testing {

using Words = std::vector<std::string>;
using Names = std::set<std::string>;
using Files = std::map<std::string, std::string>;

struct Ran {
    int status = 0;
    std::string out;
    std::string errors;
};

/// What `kiln build --json` said.
struct Build {
    int status = 0;
    Names converted;
    Names restored;

    /// Each as "code file", with ":cell" if it has one, and without "assets/".
    Words faults;
    std::string messages;
};

class Project {
public:
    /// The files' paths are under assets/.
    explicit Project(const std::string& settings = "", const Files& sources = {});

    std::string path(const std::string& name) const { return folder_.path() + "/" + name; }
    std::string read(const std::string& name) const;
    void write(const std::string& name, const std::string& content) const;
    void write_source(const std::string& name, const std::string& content) const {
        write("assets/" + name, content);
    }
    void remove(const std::string& name) const;
    void rename(const std::string& from, const std::string& to) const;
    void copy(const std::string& from, const std::string& to) const;
    bool has(const std::string& name) const;

    /// From now on, runs a copy of the programs in which `name` is this file.
    void replace_program(const std::string& name, const std::string& file);

    /// Returns the path of one of the programs that this project runs.
    std::string program(const std::string& name) const;

    /// The first word is one of Kiln's programs, or an absolute path.
    Ran run(Words command) const;

    /// Runs a line of shell, in which "$0" is `kiln`.
    Ran shell(const std::string& line) const;

    /// Runs `kiln`, expects success, and gives what it printed.
    std::string kiln(Words arguments) const;
    Build build(Words options = {}) const;

    Names names(const std::string& kind) const;
    std::map<std::string, std::string> texts(const std::string& language) const;
    std::string raw(const std::string& name, Words options = {}) const;
    formats::Image image(const std::string& name, Words options = {}) const;
    std::map<std::string, Vec3> node_places(const std::string& name, Words options = {}) const;

    /// All that is under a folder, by the paths below it.
    Files files(const std::string& folder) const;

    /// Returns all that is under out/ but the reports, by the paths below it. Equal sources give
    /// equal files.
    Files output() const;

    /// The output of a first build of the same sources, elsewhere and with one job.
    Files clean_output(Words options = {}) const;

private:
    pipeline::os::TemporaryFolder folder_;
    std::string programs_ = KILN_BIN;
};

/// Builds a project, expects that to succeed, and opens its packs as a game would.
class OpenBuild {
public:
    explicit OpenBuild(const Project& project, const std::string& platform = "desktop");

    PackSet packs() const { return packs_.packs(); }
    const Manifest& manifest() const { return packs_.manifest(); }

    template <class View>
    View get(const std::string& name) const {
        return *packs().get(Id<View>(name));
    }

private:
    std::array<Pack, 32> slots_;
    MappedPacks packs_{slots_};
};

/// One language of a built project, in buffers of just the sizes that the manifest gives.
class LoadedStrings {
public:
    LoadedStrings(const Project& project, const std::string& language);

    TextLayout lay_out(const std::string& label, Arguments arguments = {},
                       const LayoutOptions& options = {});
    std::string format(const std::string& label, Arguments arguments = {},
                       Isolates isolates = Isolates::kUnmarked);

    StringTable table;
    Atlas atlas;

private:
    std::array<Pack, 32> slots_;
    MappedPacks packs_{slots_};
    std::vector<PlacedGlyph> glyphs_;
    std::string text_;
};

inline const std::string kTags = R"([tags]
    player = { type = "text", max-chars = 12 }
    count = { type = "number", max = 9999 }
    creature = { type = "label", labels = "Creature*" }
    red = { type = "style" }
)";

/// For a test that compares pixels. More rules may follow it.
inline const std::string kRaw = "[[rule]]\nmatch = '**'\nformat = 'rgba8'\n";

/// walls/brick.tga, ui/logo.png, and a greeting in en and de.
Files small_game();

std::string sample_source(const std::string& name);

}  // namespace kiln::testing
