#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "pipeline/driver/build_request.h"
#include "pipeline/report/outcome.h"

namespace kiln::pipeline {

struct BuildState;

/// Builds the project in the working directory, after any other build of it has ended. Throws
/// `UsageError`, and `std::runtime_error` for a fault of the machine.
class Builder {
public:
    explicit Builder(BuildRequest request);
    ~Builder();
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;

    /// Scans the whole project, and builds what has changed.
    Outcome build();

    /// Builds when only the files or folders at these paths can have changed, without scanning the
    /// others. The request must have `stays` set. Returns nothing if the build has no use for any
    /// of them.
    std::optional<Outcome> rebuild(const std::set<std::string>& paths);

    /// Returns false if the last build shows that no step reads this file.
    bool may_read(const std::string& path) const;

private:
    using Paths = std::set<std::string>;

    Outcome build_and_report(const Paths& changed);
    void build_until_settled(const Paths& changed, Outcome& outcome);
    void build_once(const Paths& changed, bool distrust_store, Outcome& outcome);
    bool may_use(const std::string& path) const;

    BuildRequest request_;

    /// The inputs of all builds since the last without errors. A step that fails may not tell what
    /// it read.
    Paths inputs_;

    /// What the last build left, if it ran to its end.
    std::unique_ptr<BuildState> last_;
};

}  // namespace kiln::pipeline
