// mayabatch -script FILE
//
// Stands in for Maya on Windows. It exports the project's made.fbx, and lists the scene's path with
// backslashes and in code page 1252.
#include <cstdio>
#include <regex>

#include "pipeline/os/file.h"
#include "pipeline/os/windows/win32.h"

namespace {

namespace os = kiln::pipeline::os;

/// Each stands alone on a line, as a string or as a call of `getenv`.
std::vector<std::string> paths_in(const std::string& script) {
    const std::regex argument(R"re(\n    (?:"(.*)"|getenv\("(.*)"\)),)re");
    std::vector<std::string> paths;
    for (std::sregex_iterator it(script.begin(), script.end(), argument), end; it != end; ++it) {
        const bool is_string = (*it)[1].matched;
        paths.push_back(is_string ? it->str(1)
                                  : os::variable_named(os::to_utf16(it->str(2)).c_str()));
    }
    return paths;
}

std::string in_code_page_1252(const std::wstring& text) {
    std::string bytes(text.size(), '\0');
    const int size = static_cast<int>(text.size());
    WideCharToMultiByte(1252, 0, text.data(), size, bytes.data(), size, nullptr, nullptr);
    return bytes;
}

}  // namespace

int main(int argc, char** argv) try {
    enum Path { kProject, kScene, kFbx, kStatus };
    const std::vector<std::string> words(argv, argv + argc);
    const std::vector<std::string> paths =
        paths_in(std::string(kiln::text_of(os::read_file(words.at(2)))));
    os::write_file(paths.at(kFbx), os::read_file(paths.at(kProject) + "/made.fbx"));
    const std::string status =
        in_code_page_1252(os::with_backslashes(paths.at(kScene))) + "\r\nexported 1252\r\n";
    os::write_file(paths.at(kStatus), kiln::bytes_of(status));
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
