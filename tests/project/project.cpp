#include "tests/project/project.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "formats/png/png.h"
#include "pipeline/os/file.h"
#include "pipeline/os/process.h"
#include "pipeline/os/program.h"

namespace kiln::testing {
namespace {

namespace fs = std::filesystem;
namespace os = pipeline::os;
using nlohmann::json;

/// MinGW takes a plain string for Latin-1.
fs::path from_utf8(const std::string& path) { return std::u8string(path.begin(), path.end()); }

std::string to_utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Words joined(Words first, const Words& rest) {
    first.insert(first.end(), rest.begin(), rest.end());
    return first;
}

std::string describe_fault(const json& fault) {
    std::string file = fault.at("file");
    file.erase(0, file.starts_with("assets/") ? file.find('/') + 1 : 0);
    const std::string cell = fault.value("cell", "");
    return fault.at("code").get<std::string>() + " " + file + (cell.empty() ? "" : ":" + cell);
}

}  // namespace

Project::Project(const std::string& settings, const Files& sources) {
    os::make_folders(path("assets"));
    write("kiln.toml", settings);
    for (const auto& [name, content] : sources) {
        write_source(name, content);
    }
}

std::string Project::read(const std::string& name) const {
    return std::string(text_of(os::read_file(path(name))));
}

void Project::write(const std::string& name, const std::string& content) const {
    // In place, so that the file keeps its inode.
    fs::create_directories(from_utf8(path(name)).parent_path());
    std::ofstream(from_utf8(path(name)), std::ios::binary) << content;
}

void Project::remove(const std::string& name) const { os::remove_all(path(name)); }

void Project::rename(const std::string& from, const std::string& to) const {
    fs::create_directories(from_utf8(path(to)).parent_path());
    fs::rename(from_utf8(path(from)), from_utf8(path(to)));
}

void Project::copy(const std::string& from, const std::string& to) const {
    fs::copy(path(from), path(to), fs::copy_options::recursive);
}

std::string Project::program(const std::string& name) const {
    return programs_ + "/" + (name.find('.') == std::string::npos ? os::program_file(name) : name);
}

bool Project::has(const std::string& name) const { return fs::exists(from_utf8(path(name))); }

void Project::replace_program(const std::string& name, const std::string& file) {
    programs_ = path("programs");
    fs::copy(KILN_BIN, programs_, fs::copy_options::recursive | fs::copy_options::skip_existing);
    os::remove_all(program(name));
    fs::copy_file(file, program(name));
}

Ran Project::run(Words command) const {
    command[0] = os::is_absolute(command[0]) ? command[0] : program(command[0]);
    const os::TemporaryFolder scratch;
    const std::string errors = scratch.path() + "/errors";
    os::Process process(joined({KILN_RUN_IN, folder_.path(), errors}, command));
    Ran ran{.out = process.read_all()};
    const os::ExitStatus status = process.wait();
    ran.status = status.signal != 0 ? 128 + status.signal : status.code;
    ran.errors = text_of(os::read_file(errors));
    return ran;
}

Ran Project::shell(const std::string& line) const {
    return run({"/bin/sh", "-c", line, program("kiln")});
}

std::string Project::kiln(Words arguments) const {
    arguments.insert(arguments.begin(), "kiln");
    const Ran ran = run(arguments);
    EXPECT_EQ(ran.status, 0) << ran.errors;
    return ran.out;
}

Build Project::build(Words options) const {
    options.insert(options.begin(), {"kiln", "build", "--json"});
    const Ran ran = run(options);
    EXPECT_FALSE(ran.out.empty()) << ran.errors;
    const json report = json::parse(ran.out);
    EXPECT_EQ(report.at("ok").get<bool>(), ran.status == 0);
    Build build{ran.status, report.at("converted").get<Names>(),
                report.at("restored").get<Names>()};
    for (const json& fault : report.at("diagnostics")) {
        build.faults.push_back(describe_fault(fault));
        build.messages += fault.at("message").get<std::string>() + "\n";
    }
    return build;
}

Names Project::names(const std::string& kind) const {
    Names found;
    for (const json& entry : json::parse(kiln({"list", "--json"}))) {
        if (entry.at("kind") == kind) {
            found.insert(entry.at("name").get<std::string>());
        }
    }
    return found;
}

std::map<std::string, std::string> Project::texts(const std::string& language) const {
    return json::parse(kiln({"text", language, "--json"}));
}

std::string Project::raw(const std::string& name, Words options) const {
    options.insert(options.begin(), {"extract", name, "-o", "extracted.bin"});
    kiln(options);
    return read("extracted.bin");
}

formats::Image Project::image(const std::string& name, Words options) const {
    options.insert(options.begin(), {"extract", name, "-o", "extracted.png"});
    kiln(options);
    return formats::read_png(bytes_of(read("extracted.png")));
}

std::map<std::string, Vec3> Project::node_places(const std::string& name, Words options) const {
    options.insert(options.begin(), {"extract", name, "-o", "extracted.json"});
    kiln(options);
    const json pose = json::parse(read("extracted.json"));
    std::map<std::string, Vec3> places;
    for (const json& node : pose.at("nodes")) {
        const json& world = node.at("world");
        places[node.at("path")] = {world.at(12), world.at(13), world.at(14)};
    }
    return places;
}

Files Project::files(const std::string& folder) const {
    Files found;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path(folder))) {
        if (entry.is_regular_file()) {
            found[to_utf8(entry.path().lexically_relative(path(folder)))] =
                text_of(os::read_file(to_utf8(entry.path())));
        }
    }
    return found;
}

Files Project::output() const {
    Files found = files("out");
    std::erase_if(
        found, [](const auto& file) { return fs::path(file.first).filename() == "report.html"; });
    return found;
}

Files Project::clean_output(Words options) const {
    const Project clean(read("kiln.toml"), files("assets"));
    options.insert(options.end(), {"-j", "1", "--keep-going"});
    clean.build(options);
    return clean.output();
}

OpenBuild::OpenBuild(const Project& project, const std::string& platform) {
    const Build build = project.build({"--platform", platform});
    EXPECT_EQ(build.status, 0) << build.messages;
    EXPECT_EQ(packs_.open(project.path("out/" + platform)), Error::kNone);
}

LoadedStrings::LoadedStrings(const Project& project, const std::string& language) {
    EXPECT_EQ(packs_.open(project.path("out/desktop")), Error::kNone);
    table = *packs_.packs().get(LanguageId(language));
    atlas = *packs_.packs().get(AtlasId(language));
    glyphs_.resize(packs_.manifest().glyph_buffer_size());
    text_.resize(packs_.manifest().format_buffer_size());
}

TextLayout LoadedStrings::lay_out(const std::string& label, Arguments arguments,
                                  const LayoutOptions& options) {
    return kiln::lay_out(table, LabelId(label), glyphs_, arguments, options);
}

std::string LoadedStrings::format(const std::string& label, Arguments arguments,
                                  Isolates isolates) {
    const Formatted filled = kiln::format(table, LabelId(label), text_, arguments, isolates);
    EXPECT_EQ(filled.error, Error::kNone);
    return std::string(filled.text);
}

Files small_game() {
    return {{"walls/brick.tga", tga(noise(1))},
            {"ui/logo.png", png(noise(2))},
            {"strings/en.xml", sheet({{"Greeting", "Hello <player>!"}})},
            {"strings/de.xml", sheet({{"Greeting", "Hallo <player>!"}})}};
}

std::string sample_source(const std::string& name) {
    return std::string(text_of(os::read_file(KILN_SOURCE "/sample-project/assets/" + name)));
}

}  // namespace kiln::testing
