#include "pipeline/job/job_file.h"

#include <nlohmann/json.hpp>

#include "pipeline/os/file.h"

namespace kiln::pipeline {

using nlohmann::json;

// The library finds these by their names and their namespace.

static void to_json(json& to, const Digest& digest) { to = digest.hex(); }

static void from_json(const json& from, Digest& digest) {
    digest = Digest::from_hex(from.get_ref<const std::string&>());
}

static void to_json(json& to, Code code) { to = info(code).name; }

static void from_json(const json& from, Code& code) {
    const std::optional<Code> found = find_code(from.get<std::string>());
    if (!found) {
        throw std::invalid_argument("not the code of a diagnostic");
    }
    code = *found;
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Input, path, digest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Dependency, probe, subject, answer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Output, kind, name, size, checksum)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reference, kind, name, code, message, use, member, sheet, cell,
                                   line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, name, topics, converter)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Evidence, text, source, excess, trial)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostic, code, message, file, line, sheet, cell, label,
                                   language, evidence)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StepDetails, dependencies, references, topics, requests,
                                   diagnostics, summary)

namespace {

/// A library's message may hold any bytes.
std::string dump_line(const json& value) {
    return value.dump(-1, ' ', false, json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string to_line(const Job& job) {
    json line;
    line["action"] = job.action;
    line["subject"] = job.subject;
    line["inputs"] = job.inputs;
    line["options"] = job.options.values();
    line["admitted"] = job.options.admitted();
    return dump_line(line);
}

std::string to_line(const StepResult& result) {
    json line;
    line["outputs"] = result.outputs;
    line["microseconds"] = result.microseconds;
    line["started"] = result.started;
    line["repeatable"] = result.repeatable;
    if (result.object) {
        line["object"] = *result.object;
    }
    if (!result.details.empty()) {
        line["details"] = result.details;
    }
    return dump_line(line);
}

Job parse_job(std::string_view line) {
    const json from = json::parse(line);
    Job job;
    from.at("action").get_to(job.action);
    from.at("subject").get_to(job.subject);
    from.at("inputs").get_to(job.inputs);
    job.options = Options(from.at("options").get<SettingValues>(),
                          from.at("admitted").get<std::set<std::string>>());
    return job;
}

StepResult parse_result(std::string_view line) {
    const json from = json::parse(line);
    StepResult result;
    from.at("outputs").get_to(result.outputs);
    from.at("microseconds").get_to(result.microseconds);
    from.at("started").get_to(result.started);
    from.at("repeatable").get_to(result.repeatable);
    if (from.contains("object")) {
        result.object = from["object"].get<Digest>();
    }
    if (from.contains("details")) {
        from["details"].get_to(result.details);
    }
    return result;
}

std::vector<std::string> read_lines(const std::string& path) {
    const Buffer file = os::read_file(path);
    std::vector<std::string> lines;
    for (std::string_view rest = text_of(file); !rest.empty();) {
        lines.emplace_back(rest.substr(0, rest.find('\n')));
        rest.remove_prefix(std::min(lines.back().size() + 1, rest.size()));
    }
    return lines;
}

}  // namespace kiln::pipeline
