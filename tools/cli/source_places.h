#pragma once

#include <set>
#include <string>
#include <vector>

namespace kiln::tools {

/// Where the sources of some projects are.
class SourcePlaces {
public:
    /// Takes each project that holds the working folder or one of these paths.
    explicit SourcePlaces(const std::vector<std::string>& paths);

    /// Returns whether a path is a kiln.toml, or leads into or through assets/. It need not exist.
    bool hold(const std::string& path) const;

    /// Returns where the links in assets/ lead. This lists every folder of sources.
    std::set<std::string> link_destinations() const;

private:
    std::set<std::string> settings_files_;
    std::set<std::string> asset_folders_;
};

}  // namespace kiln::tools
