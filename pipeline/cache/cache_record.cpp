#include "pipeline/cache/cache_record.h"

#include "pipeline/cache/action_result.h"
#include "pipeline/job/job_file.h"

namespace kiln::pipeline {
namespace {

std::string seal_of(const Digest& key, std::string_view lines) {
    return Hasher().add(key).add(lines).finish().hex() + "\n";
}

}  // namespace

Buffer write_record(const Digest& key, const std::vector<StepResult>& results) {
    std::string lines;
    for (const StepResult& result : results) {
        lines += to_line(result);
    }
    return to_action_result(bytes_of(seal_of(key, lines) + lines));
}

std::optional<std::vector<StepResult>> read_record(const Digest& key, Bytes record) {
    const std::string_view text = text_of(from_action_result(record).value_or(Bytes()));
    std::string_view lines = text.substr(text.find('\n') + 1);
    if (!text.starts_with(seal_of(key, lines)) || !lines.ends_with('\n')) {
        return std::nullopt;
    }
    std::vector<StepResult> results;
    try {
        for (; !lines.empty(); lines.remove_prefix(lines.find('\n') + 1)) {
            results.push_back(parse_result(lines.substr(0, lines.find('\n'))));
            results.back().started = 0;
        }
    } catch (const std::exception&) {
        return std::nullopt;
    }
    return results;
}

}  // namespace kiln::pipeline
