// What the driver asks of a converter, and what it gets back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kiln/pack.h"
#include "pipeline/diagnostics/diagnostic.h"
#include "pipeline/job/digest.h"
#include "pipeline/settings/converter_spec.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

/// A source. When combining, it is the object that was made from the source at `path`.
struct Input {
    std::string path;
    Digest digest;

    friend bool operator==(const Input&, const Input&) = default;
};

struct Job {
    Action action = Action::kConvert;
    std::string subject;  ///< The source's path, or the name in the request to combine.
    std::vector<Input> inputs;
    Options options;
};

/// The ways in which a converter can look beyond its inputs.
enum class Probe {
    kContent,   ///< A file's bytes, or that there is no such file.
    kName,      ///< Which sources have an asset name, perhaps none.
    kFont,      ///< The bytes of the installed font of some name, or that there is none.
    kNumbered,  ///< Which sources have an asset name with any digits after it.
    kFileName,  ///< Which sources, in any folder, have a file name before their extension.
    kProgram,   ///< The bytes of the program that a name runs, or that there is none.
};

struct Dependency {
    Probe probe = Probe::kContent;
    std::string subject;
    Digest answer;

    friend bool operator==(const Dependency&, const Dependency&) = default;
};

/// The summary of one entry of an object. The link works from these.
struct Output {
    Kind kind{};
    std::string name;
    std::uint64_t size = 0;  ///< As it is stored, and so is the checksum.
    std::uint64_t checksum = 0;

    friend bool operator==(const Output&, const Output&) = default;
};

/// After a reference's name: it is needed in each language, and the message says why.
inline constexpr std::string_view kInEachLanguage = "@*";

/// An asset that an output needs. The link reports the message, if any, if it does not exist.
struct Reference {
    Kind kind{};
    std::string name;
    Code code{};
    std::string message;
    std::string use;  ///< What it is needed as, for its converter; see `ConverterSpec::used_kind`.

    /// The label that it needs of the list of labels, or the row of a table.
    std::string member;
    std::string sheet;
    std::string cell;
    int line = 0;

    friend bool operator==(const Reference&, const Reference&) = default;
};

/// Asks for a step in the next phase, which gets the object of every step that offers a topic.
struct Request {
    std::string name;
    std::vector<std::string> topics;

    /// Empty for the one that asks. For another, the name is a path that rules can match.
    std::string converter;
};

/// What few steps have, kept apart so that a build need not read it for the many.
struct StepDetails {
    std::vector<Dependency> dependencies;
    std::vector<Reference> references;
    std::vector<std::string> topics;
    std::vector<Request> requests;
    std::vector<Diagnostic> diagnostics;
    std::string summary;  ///< For the report: a language's tally.

    bool empty() const {
        return dependencies.empty() && references.empty() && topics.empty() && requests.empty() &&
               diagnostics.empty() && summary.empty();
    }
};

struct StepResult {
    std::optional<Digest> object;  ///< A pack in the store, unless the step failed outright.
    std::vector<Output> outputs;
    StepDetails details;
    std::int64_t microseconds = 0;
    std::int64_t started = 0;  ///< In microseconds since 1970, if it ran in this build.

    /// False for a crash, a full disk and the like: such a result is never reused.
    bool repeatable = true;
};

std::vector<Output> outputs_of(const Pack& object);

/// The result of a job that failed for a reason other than its inputs' content.
StepResult accident(const Job& job, Code code, std::string message);

}  // namespace kiln::pipeline
