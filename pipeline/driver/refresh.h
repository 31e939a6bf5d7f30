#pragma once

#include <unordered_map>
#include <unordered_set>

#include "pipeline/driver/pass.h"

namespace kiln::pipeline {

/// Keeps a finished pass up to date, for a watcher. The project must be locked while it is made,
/// and during `refresh`.
class Refresher {
public:
    /// `earlier_inputs` must outlive it. A step that fails now may still need them.
    Refresher(std::unique_ptr<Pass> pass, const std::set<std::string>& earlier_inputs);

    /// Whether a change at this path can matter.
    bool may_use(const std::string& path) const;

    /// Whether a step would read this file, which should then be whole first.
    bool may_read(const std::string& path) const;

    /// Takes in edits by running their own steps and writing their own packs. It answers false if
    /// anything else might have to change too, and is then of no more use.
    bool refresh(const std::set<std::string>& paths, Outcome& outcome);

private:
    bool is_as_it_was_left();
    std::optional<std::vector<Step>> steps_for_edits(const std::set<std::string>& paths);
    bool take_result(Step& edited, std::vector<const LinkItem*>& changed);

    std::unique_ptr<Pass> pass_;
    const std::set<std::string>& earlier_inputs_;
    std::unordered_map<std::string_view, Source*> sources_;
    std::unordered_map<std::string_view, Step*> steps_;
    std::unordered_set<std::string_view> side_files_;
    std::unordered_set<std::string_view> missed_files_;
    std::unordered_multiset<std::uint64_t> checksums_;
    bool knows_all_side_files_ = true;  ///< A converter that crashes does not tell what it read.
    std::int64_t database_version_;
    std::int64_t database_inode_;
};

}  // namespace kiln::pipeline
