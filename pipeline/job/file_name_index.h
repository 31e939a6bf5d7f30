// `Probe::kFileName`. The whole question is the probe's subject, and only the best matches are its
// answer. So a thousand files of one name cost a search no more than one does, and another of them
// makes only the steps stale whose choice it changes.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace kiln::pipeline {

/// Asks which source a path in a file means.
struct FileQuery {
    std::string from;                     ///< The file, which is never the answer.
    std::string path;                     ///< It is canonical, and has forward slashes.
    std::vector<std::string> extensions;  ///< Those that will do.

    /// These convert it to and from a dependency's subject, which ends in the path.
    std::string to_subject() const;
    static FileQuery from_subject(std::string_view subject);

    /// Returns those of some equally likely paths that will do, with one for each asset name. The
    /// path's own extension comes first. A few are enough to show that the choice is unclear, so
    /// the rest are left out.
    std::vector<std::string> choose_among(std::vector<std::string> paths) const;
};

/// Finds sources by their file name, in any folder.
class FileNameIndex {
public:
    /// Adds a path under assets/. Add all of them before the first search.
    void add(std::string_view path);

    /// Returns the sources with the path's file name whose folders end most like the path's, and of
    /// those the nearest to the file that asks.
    std::vector<std::string> find(const FileQuery& query);

private:
    /// Each path is there for each end of its name, under that end, its extension and its name.
    using PathsByEnd = std::multimap<std::string, std::string_view>;

    struct Namesakes {
        std::vector<std::string> paths;
        PathsByEnd by_end;  ///< It is filled when the name is first searched for.
    };

    std::unordered_map<std::string, Namesakes> by_file_name_;
};

}  // namespace kiln::pipeline
