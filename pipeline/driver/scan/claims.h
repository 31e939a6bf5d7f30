#pragma once

#include <set>

#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

/// Tells which converter gets a source.
class Claims {
public:
    Claims(const Settings& settings, const Target& target, Converters converters);

    /// `inner` is its canonical path under assets/. Returns null if no converter does, or the
    /// variant leaves it out.
    const ConverterSpec* converter_for(std::string_view inner) const;

private:
    bool is_in_variant(std::string_view inner) const;
    const ConverterSpec* claimed_by_rule(std::string_view inner) const;

    const Settings& settings_;
    const Target& target_;
    Converters converters_;
    GlobIndex included_;
    GlobIndex excluded_;
    std::set<std::size_t> claiming_rules_;
};

}  // namespace kiln::pipeline
