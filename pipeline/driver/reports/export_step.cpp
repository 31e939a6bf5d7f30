#include "pipeline/driver/reports/export_step.h"

#include "pipeline/driver/reports/translator_answers.h"
#include "pipeline/os/process.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {

std::set<std::string> export_workbooks(BuildState& state, const std::vector<std::string>& languages,
                                       Progress& /*progress*/) {
    if (languages.empty()) {
        return {};
    }
    std::vector<std::string> command{os::beside_own_program("kiln-strings"), "export",
                                     "--output=" + state.request.reports_folder};
    command.insert(command.end(), languages.begin(), languages.end());
    os::Process process(command);
    const std::string output = process.read_all();
    process.wait();
    std::set<std::string> written;
    for (const std::string& language : languages) {
        if (output.find(workbook_path("", language) + "\n") != std::string::npos) {
            written.insert(language);
        }
    }
    return written;
}

}  // namespace kiln::pipeline
