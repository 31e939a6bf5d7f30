#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "pipeline/job/job.h"

namespace kiln::pipeline {

/// A step that earlier ones asked for.
struct RequestedStep {
    std::string converter;
    bool is_handed_over = false;  ///< By another converter.
    std::string name;
    std::vector<Input> inputs;         ///< Sorted by path.
    std::vector<std::string> sources;  ///< Of the steps that asked.
    std::uint64_t input_bytes = 0;
    RequestType type = RequestType::kMerge;
};

/// Matches requests with the topics that steps offer.
class RequestBoard {
public:
    /// Records the topics that a step's result offers, and the steps that it asks for.
    void post(std::string_view converter, const std::string& source, const StepResult& result);

    /// Returns the steps asked for since the last call. Topics stay on offer.
    std::vector<RequestedStep> take_requested();

private:
    struct Wanted {
        RequestType type = RequestType::kMerge;
        std::set<std::string> topics;
        std::vector<std::string> sources;
        bool is_fallback = true;
    };

    std::multimap<std::string, Input> offers_;
    std::map<std::string, std::uint64_t> bytes_by_topic_;
    std::map<std::pair<std::string, std::string>, Wanted> requests_;  ///< By converter and name.
};

}  // namespace kiln::pipeline
