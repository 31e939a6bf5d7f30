// The libraries in a step's key. The dynamic linker's own list, from `ldd`, is the reference.
#include "pipeline/os/libraries.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "pipeline/os/file.h"
#include "pipeline/os/program.h"
#include "tests/servers/checkout.h"
#include "tests/support/stated_sizes.h"

namespace kiln::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

Names listed_by_ldd(const Project& project, const Words& files) {
    Names paths;
    for (const std::string& file : files) {
        std::istringstream words(project.run({"/usr/bin/ldd", file}).out);
        for (std::string word; words >> word;) {
            if (word.starts_with('/')) {
                paths.insert(pipeline::os::real_path(word));
            }
        }
    }
    return paths;
}

std::vector<pipeline::os::Library> libraries_of(const Words& files) {
    return pipeline::os::find_libraries({&files, 1}).front();
}

Names found_by_kiln(const Words& files) {
    Names paths;
    for (const pipeline::os::Library& library : libraries_of(files)) {
        paths.insert(!library.path.empty() ? pipeline::os::real_path(library.path)
                                           : "no " + library.name);
    }
    return paths;
}

TEST(Libraries, AreThoseThatTheDynamicLinkerLoads) {
    const Project project;
    for (const char* name : {"kiln-texture", "kiln-scene", "kiln-text", "kiln-sound"}) {
        const Words files{project.program(name), project.program("kiln-oiio.so")};
        EXPECT_EQ(found_by_kiln(files), listed_by_ldd(project, files)) << name;
    }
}

TEST(Libraries, AreFoundAlongRpathAndRunpathWithAllTheirVariants) {
    const Project project;
    // Only an RPATH also serves the libraries of a library.
    const Ran made = project.shell("link() { " KILN_COMPILER R"( -xc -shared -nostdlib /dev/null \
            -Wl,--no-as-needed -Llib "$@"; }
        mkdir lib && link -o lib/libinner.so && link -o lib/libouter.so -linner &&
        link -o rpath -louter -Wl,--disable-new-dtags,-rpath,'$ORIGIN/lib' &&
        link -o runpath -louter -Wl,--enable-new-dtags,-rpath,'/none:${ORIGIN}/lib')");
    ASSERT_EQ(made.status, 0) << made.errors;
    const std::string outer = pipeline::os::real_path(project.path("lib/libouter.so"));
    const std::string inner = pipeline::os::real_path(project.path("lib/libinner.so"));
    const auto own_libraries_by_ldd = [&](const char* file) {
        Names paths = listed_by_ldd(project, {project.path(file)});
        // Debian 13's ldd lists the dynamic linker, even for a file that does not name it.
        std::erase_if(
            paths, [](const std::string& it) { return it.find("/ld-linux") != std::string::npos; });
        return paths;
    };
    EXPECT_EQ(found_by_kiln({project.path("rpath")}), (Names{outer, inner}));
    EXPECT_EQ(own_libraries_by_ldd("rpath"), (Names{outer, inner}));
    EXPECT_EQ(found_by_kiln({project.path("runpath")}), (Names{outer, "no libinner.so"}));
    EXPECT_EQ(own_libraries_by_ldd("runpath"), (Names{outer}));

    project.write("lib/glibc-hwcaps/newer/libouter.so", project.read("lib/libouter.so"));
    EXPECT_THAT(found_by_kiln({project.path("rpath")}), Contains(HasSubstr("/newer/libouter.so")));
}

TEST(Libraries, OfAModuleAreInTheKeyByWhatTheyAreAndNotWhere) {
    const Project project("", {{"a.jpg", progressive_jpeg()}});
    project.build();
    const auto converts = [&] {
        const Ran ran = build_with(project, {"LD_LIBRARY_PATH=/none:" + project.path("lib")});
        EXPECT_EQ(ran.status, 0) << ran.errors;
        return nlohmann::json::parse(ran.out).at("converted").size() == 1;
    };
    const auto libraries =
        libraries_of(Words{project.program("kiln-texture"), project.program("kiln-oiio.so")});
    for (const std::string start : {"libjpeg.", "libtiff.", "libOpenEXR-"}) {
        const auto library = std::ranges::find_if(
            libraries, [&](const auto& it) { return it.name.starts_with(start); });
        ASSERT_NE(library, libraries.end()) << start;
        std::string bytes(text_of(pipeline::os::read_file(library->path)));
        project.write("lib/" + library->name, bytes);
        EXPECT_FALSE(converts()) << start;

        // A rebuilt library, of the same name and size. Its id follows the note's type and name.
        bytes.at(bytes.find(from_bytes({3, 0, 0, 0, 'G', 'N', 'U', 0})) + 8) ^= 1;
        project.write("lib/" + library->name, bytes);
        EXPECT_TRUE(converts()) << start;
    }
}

}  // namespace
}  // namespace kiln::testing
