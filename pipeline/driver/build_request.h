#pragma once

#include <span>
#include <string>

#include "pipeline/cache/shared_cache.h"
#include "pipeline/names/target.h"
#include "pipeline/report/page/build_view.h"
#include "pipeline/settings/converter_spec.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

struct BuildRequest {
    Converters converters;
    const LinkRules* link_rules = nullptr;
    std::span<const page::ReportPart> report_parts;

    Target target;
    int jobs = 1;
    bool keep_going = false;
    bool strict = false;

    /// Runs every step twice, and reports those whose results differ.
    bool checks_determinism = false;
    /// Paths or globs of sources to convert again, whatever results the store or the cache has.
    std::vector<std::string> reconverted;

    CacheChoice cache;

    /// Settings that replace those of kiln.toml for this build.
    Options overrides;

    /// Where to keep each language's page and marked workbook, if anywhere.
    std::string reports_folder;

    /// Whether the outcome is to hold its inputs.
    bool notes_inputs = false;

    /// Whether the outcome is to hold a span for each step.
    bool traces_steps = false;

    /// Keeps every step in memory, for `Builder::rebuild`.
    bool stays = false;
};

}  // namespace kiln::pipeline
