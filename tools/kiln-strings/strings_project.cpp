#include "tools/kiln-strings/strings_project.h"

#include <fmt/core.h>

#include "pipeline/build/scan.h"
#include "pipeline/core/language_tag.h"
#include "pipeline/core/os/parallel.h"
#include "pipeline/core/project_paths.h"
#include "pipeline/core/settings/settings_file.h"
#include "pipeline/core/usage_error.h"
#include "pipeline/registry/registry.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

std::vector<std::string> find_string_files(const Settings& settings) {
    std::vector<std::string> paths;
    for (const Source& source :
         scan_sources(settings, {}, registered_converters(), os::processor_count())) {
        if (source.converter == &registered_converter("text")) {
            paths.push_back(source.path);
        }
    }
    return paths;
}

}  // namespace

StringsProject::StringsProject()
    : settings(
          parse_settings(text_of(read_settings_file()), kSettingsFile, registered_converters())),
      files(find_string_files(settings)),
      strings(step_options(settings, registered_converter("text"), Action::kCombine, {}), files) {}

std::vector<std::string> StringsProject::choose_languages(
    const std::vector<std::string>& given) const {
    std::vector<std::string> languages;
    for (const std::string& text : given) {
        const std::optional<std::string> language = parse_language(text);
        if (!language) {
            throw UsageError(fmt::format("\"{}\" is not a language tag such as de or pt-BR", text));
        }
        languages.push_back(*language);
    }
    return given.empty() ? strings.translations() : languages;
}

}  // namespace kiln::tools
