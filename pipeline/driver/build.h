#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "pipeline/cache/shared_cache.h"
#include "pipeline/names/target.h"
#include "pipeline/report/outcome.h"
#include "pipeline/settings/converter_spec.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

struct BuildRequest {
    Converters converters;
    Target target;
    int jobs = 1;
    bool keep_going = false;
    bool strict = false;

    /// Runs every step twice, and reports those whose results differ.
    bool checks_determinism = false;
    CacheChoice cache;

    /// Settings that replace those of kiln.toml for this build.
    Options overrides;

    /// Where to keep each language's page and marked workbook, if anywhere.
    std::string reports_folder;

    /// Whether the outcome is to hold its inputs.
    bool notes_inputs = false;

    /// Keeps every step in memory, for `Builder::rebuild`.
    bool stays = false;
};

class Refresher;

/// Builds the project in the working directory, after any other build of it has ended. Throws
/// `UsageError`, and `std::runtime_error` for a fault of the machine.
class Builder {
public:
    explicit Builder(BuildRequest request);
    ~Builder();
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;

    Outcome build();

    /// The same, when only the files at these paths can have changed. An edit that affects no other
    /// step then takes no longer in a large project than in a small one. Nothing if the build has
    /// no use for any of them.
    std::optional<Outcome> rebuild(const std::set<std::string>& paths);

    /// False if the last build shows that no step reads this file.
    bool may_read(const std::string& path);

private:
    void run_passes(Outcome& outcome);
    void run_and_report(Outcome& outcome);

    BuildRequest request_;

    /// Of all builds since the last without errors. A step that fails may not tell what it read.
    std::set<std::string> inputs_;
    std::unique_ptr<Refresher> last_pass_;
};

}  // namespace kiln::pipeline
