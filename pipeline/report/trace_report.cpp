#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "pipeline/report/ci_reports.h"
#include "pipeline/report/json_report.h"

namespace kiln::pipeline {
namespace {

std::string track_name(std::size_t track, const std::string& name) {
    return fmt::format(
        R"({{"ph":"M","name":"thread_name","pid":1,"tid":{},"args":{{"name":"{}"}}}})", track + 1,
        name);
}

}  // namespace

std::string trace_report(std::vector<Span> spans) {
    std::ranges::stable_sort(spans, {}, &Span::start);
    std::vector<std::string> events{track_name(0, "kiln")};
    std::vector<std::int64_t> busy_until{INT64_MAX};
    for (const Span& span : spans) {
        const auto is_free = [&](std::int64_t end) { return end <= span.start; };
        const std::size_t track =
            span.converter.empty() ? 0
                                   : std::ranges::find_if(busy_until, is_free) - busy_until.begin();
        if (track == busy_until.size()) {
            busy_until.emplace_back();
            events.push_back(track_name(track, fmt::format("steps {}", track)));
        }
        busy_until[track] = track > 0 ? span.start + span.duration : INT64_MAX;
        events.push_back(
            fmt::format(R"({{"ph":"X","name":{},"cat":"{}","pid":1,"tid":{},"ts":{},"dur":{}}})",
                        json_string(span.name), span.converter.empty() ? "kiln" : span.converter,
                        track + 1, span.start - spans[0].start, span.duration));
    }
    return fmt::format("{{\"traceEvents\":[\n{}\n]}}\n", fmt::join(events, ",\n"));
}

}  // namespace kiln::pipeline
