#include "tools/converter/standalone.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>

#include "kiln/manifest.h"
#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/job/companions.h"
#include "pipeline/job/requests.h"
#include "pipeline/job/uses.h"
#include "pipeline/kinds/registry.h"
#include "pipeline/link/link_checks.h"
#include "pipeline/link/merge.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/interposed/machine_failures.h"
#include "pipeline/os/parallel.h"
#include "pipeline/report/terminal_report.h"
#include "pipeline/settings/settings_file.h"
#include "tools/cli/output_file.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

/// Returns the settings that are options too, by their key in `Options`.
std::map<std::string, SettingSpec> option_settings(const ConverterSpec& spec) {
    std::map<std::string, SettingSpec> settings;
    for (const SettingSpec& setting : spec.rule_settings) {
        settings.emplace(setting.key, setting);
    }
    for (const SectionSpec& section : spec.sections) {
        for (const SettingSpec& setting : section.settings) {
            if (section.naming == Naming::kNone && setting.effect != Effect::kLinking) {
                settings.emplace(setting.path(), setting);
            }
        }
    }
    return settings;
}

/// Where two sections have the same key, the later one's option starts with its section's name.
std::string option_name_for(const SettingSpec& setting, const ConverterSpec& spec) {
    const auto has_key = [&](const SectionSpec& section) {
        return section.naming == Naming::kNone &&
               std::ranges::count(section.settings, setting.key, &SettingSpec::key) > 0;
    };
    const auto first = std::ranges::find_if(spec.sections, has_key);
    const bool is_plain = setting.section.name.empty() || first->name == setting.section.name;
    return is_plain ? std::string(setting.key)
                    : fmt::format("{}-{}", setting.section.name, setting.key);
}

std::string value_name_for(const SettingSpec& setting) {
    switch (setting.type) {
        case SettingType::kBoolean: return "true|false";
        case SettingType::kChoice: return fmt::to_string(fmt::join(setting.choices, "|"));
        case SettingType::kInteger:
        case SettingType::kAmount:
        case SettingType::kNumber: return "NUMBER";
        default: return "TEXT";
    }
}

std::string help_for(const SettingSpec& setting) {
    const std::string help(setting.description);
    return setting.default_value.empty()
               ? help
               : fmt::format("{} (default: {})", help, setting.default_value);
}

void require_file(const std::string& path) {
    if (!os::find_stamp(path)) {
        throw UsageError("there is no file " + path);
    }
}

/// A patch or a manifest is a pack too, but no converter's.
bool is_converters_pack(Bytes file) {
    return Pack::open(file).error() != Error::kNotAPack && !Manifest::open_file(file);
}

OutputFile checked_output(const StandaloneCall& call) {
    OutputPlace place{"-o", call.output, call.files};
    place.inputs.push_back(call.settings_file);
    return {place, {"a converter's pack", is_converters_pack}};
}

Settings read_settings(const std::string& path) {
    if (!path.empty()) {
        require_file(path);
    }
    return parse_settings(text_of(path.empty() ? Buffer() : os::read_file(path)), path,
                          registered_converters());
}

class StandaloneBuild {
public:
    StandaloneBuild(const Converter& converter, const StandaloneCall& call)
        : converter_(converter),
          call_(call),
          output_(checked_output(call)),
          settings_(read_settings(call.settings_file)) {
        try {
            platform_ = check_platform(settings_, call.platform);
            for (const auto& [key, setting] : option_settings(converter.spec)) {
                if (const std::string& given = call.overrides.at(key); !given.empty()) {
                    overrides_.set(setting, check_value(setting, given));
                }
            }
        } catch (const std::invalid_argument& error) {
            throw UsageError(error.what());
        }
    }

    int run() {
        const os::MachineFailureHandler handler([&](std::string_view message) {
            fmt::print(stderr, "kiln-{}: {}\n", converter_.spec.name, message);
            os::remove_all(scratch_.path());
        });
        convert_files();
        for (auto steps = board_.take_requested(); !steps.empty();
             steps = board_.take_requested()) {
            for (const RequestedStep& step : steps) {
                const Converter& converter = step.is_handed_over ? *converter_.partner : converter_;
                run_step(converter, step.sources.front(),
                         {Action::kCombine, step.name, step.inputs,
                          options(converter, Action::kCombine, step.name), step.type});
            }
        }

        std::ranges::move(links_.finish(), std::back_inserter(diagnostics_));
        LinkInputs inputs(links_, settings_, workspace_.store);
        std::ranges::move(check_part_of_project(inputs), std::back_inserter(diagnostics_));
        settle_severities(settings_, false, diagnostics_);
        sort_diagnostics(diagnostics_);
        fmt::print(stderr, "{}", list_diagnostics(diagnostics_, true));
        if (has_errors(diagnostics_)) {
            return kAssetFault;
        }
        write_pack();
        return kSuccess;
    }

private:
    Options options(const Converter& converter, Action action, const std::string& path) const {
        Options options =
            step_options(settings_, converter.spec, action,
                         matching_rules(settings_, {platform_}, path_in_project(path)), platform_);
        add_running_options(settings_, converter.spec, options);
        options.set(project_settings::kUsedAs, uses_.of(converter.spec, path));
        options.override_with(overrides_);
        return options;
    }

    /// Rules match a file's path in the project, however the command line spelled it.
    std::string path_in_project(const std::string& path) const {
        const std::string inner =
            os::relative_path(path, os::normal_path(call_.settings_file + "/.."));
        return !call_.settings_file.empty() && inner.starts_with(kAssetsPrefix) ? inner : path;
    }

    void convert_files() {
        Companions companions;
        std::vector<Job> jobs;
        for (const std::string& file : call_.files) {
            const std::string path = os::normal_path(file);
            require_file(path);
            if (const Input source{path, digest_of_file(path)};
                !companions.take(converter_.spec, source)) {
                jobs.push_back({Action::kConvert,
                                path,
                                {source},
                                options(converter_, Action::kConvert, path)});
            }
        }
        for (Job& job : jobs) {
            companions.hand_to(job.subject, job.inputs);
            if (!run_step(converter_, job.subject, job)) {
                run_step(converter_, job.subject,
                         {Action::kPlaceholder, job.subject, {}, job.options});
            }
        }
        std::ranges::move(companions.strays(), std::back_inserter(diagnostics_));
    }

    /// Returns whether the step gave an object.
    bool run_step(const Converter& converter, const std::string& source, const Job& job) {
        const auto& [kept_source, result] =
            results_.emplace_back(source, run_job(converter.convert, job, workspace_));
        board_.post(converter.spec.name, kept_source, result);
        uses_.learn_from(result);
        links_.add(kept_source, result);
        diagnostics_.insert(diagnostics_.end(), result.details.diagnostics.begin(),
                            result.details.diagnostics.end());
        return result.object.has_value();
    }

    void write_pack() const {
        std::vector<const LinkItem*> items;
        for (const LinkItem& item : links_.items()) {
            items.push_back(&item);
        }
        output_.write(merge_objects(items, links_, workspace_.store, 1));
    }

    const Converter& converter_;
    const StandaloneCall& call_;
    OutputFile output_;
    Settings settings_;
    std::string platform_;
    Options overrides_;
    os::TemporaryFolder scratch_;
    Workspace workspace_{.store = ObjectStore(scratch_.path()),
                         .in_project = false,
                         .threads = os::processor_count()};
    std::deque<std::pair<std::string, StepResult>> results_;
    RequestBoard board_;
    AssetUses uses_;
    LinkSet links_{registered_link_rules()};
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace

void add_standalone_options(Command& command, const ConverterSpec& spec, StandaloneCall& call) {
    command.option("FILES", call.files, "The sources");
    command.option("-o,--output FILE", call.output, "The pack to write");
    command.option("--settings FILE", call.settings_file,
                   "A kiln.toml whose rules and tables apply");
    command.option("--platform NAME", call.platform, "The platform whose rules apply");
    for (const auto& [key, setting] : option_settings(spec)) {
        command.option(
            fmt::format("--{} {}", option_name_for(setting, spec), value_name_for(setting)),
            call.overrides[key], help_for(setting));
    }
}

int convert_standalone(const Converter& converter, const StandaloneCall& call) {
    if (call.files.empty() || call.output.empty()) {
        throw UsageError(
            fmt::format("give the sources and the pack to write: {} FILE... -o FILE.kpak",
                        converter.spec.program()));
    }
    return StandaloneBuild(converter, call).run();
}

}  // namespace kiln::tools
