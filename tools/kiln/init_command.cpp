#include <fmt/format.h>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/kinds/registry.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/os/destination.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/settings/settings_schema.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

/// It lies in the project, so that an editor finds it offline and in any checkout.
constexpr std::string_view kSchemaFile = "kiln.schema.json";

constexpr std::string_view kSettings = R"(
platforms = ["desktop"]

[strings]
source = "en"

# Any other tag in a sheet is an error.
[tags]
player = { type = "text", max-chars = 12 }

# For each key, the last rule that matches a file wins.
[[rule]]
match = "ui/**"
mips = false
)";

constexpr std::string_view kWorkbook = R"(<?xml version="1.0" encoding="UTF-8"?>
<?mso-application progid="Excel.Sheet"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
          xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
 <Styles><Style ss:ID="text"><NumberFormat ss:Format="@"/></Style></Styles>
 <Worksheet ss:Name="Strings">
  <Table>
   <Column ss:StyleID="text" ss:Width="120"/>
   <Column ss:StyleID="text" ss:Width="360"/>
   <Row><Cell><Data ss:Type="String">Label</Data></Cell><Cell><Data ss:Type="String">Text</Data></Cell></Row>
   <Row><Cell><Data ss:Type="String">Greeting</Data></Cell><Cell><Data ss:Type="String">{}, &lt;player&gt;!</Data></Cell></Row>
  </Table>
 </Worksheet>
</Workbook>
)";

/// Returns a gray TGA of 64×64 pixels.
std::string checker_image() {
    constexpr char kSide = 64;
    std::string file{0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, kSide, 0, kSide, 0, 8, 0};
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            file += (x / 8 + y / 8) % 2 == 0 ? '\x40' : '\xc0';
        }
    }
    return file;
}

/// A link counts even if its target is missing.
bool is_taken(const std::string& path) { return os::find_stamp(path) || os::is_link(path); }

struct InitArguments {
    std::string folder = ".";
};

int init(const InitArguments& arguments) {
    const std::string folder = os::destination_of(arguments.folder);
    const auto path_of = [&](std::string_view name) { return fmt::format("{}/{}", folder, name); };
    const auto write_if_new = [&](std::string_view name, std::string_view content) {
        if (!is_taken(path_of(name))) {
            os::write_file(path_of(name), bytes_of(content));
        }
    };
    if (is_taken(path_of(kSettingsFile))) {
        throw UsageError(os::normal_path(arguments.folder + "/" + kSettingsFile) +
                         " exists already");
    }
    // Examples would only get in the way of assets that are there.
    const bool has_assets = !os::list_folder_if_any(path_of(kAssetsPrefix)).empty();
    if (!has_assets) {
        write_if_new("assets/strings/en.xml", fmt::format(kWorkbook, "Hello"));
        write_if_new("assets/strings/de.xml", fmt::format(kWorkbook, "Hallo"));
        write_if_new("assets/textures/checker.tga", checker_image());
    }
    if (os::find_stamp(path_of(".gitignore"))) {
        fmt::print(stderr, "The .gitignore there is left as it is; add /.kiln/ and /out/ to it\n");
    }
    write_if_new(".gitignore", "/.kiln/\n/out/\n");
    write_if_new(kSchemaFile, settings_schema(registered_converters()));
    write_if_new(kSettingsFile,
                 fmt::format("#:schema ./{}\n{}", kSchemaFile, has_assets ? "" : kSettings));
    fmt::print(stderr, "Started a project in {}; run `kiln build` there\n", arguments.folder);
    return kSuccess;
}

}  // namespace

void define_init(Command command) {
    const auto arguments = std::make_shared<InitArguments>();
    command.option("DIR", arguments->folder, "The project's folder");
    command.runs(init, arguments);
}

}  // namespace kiln::tools
