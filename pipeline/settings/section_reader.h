#pragma once

#include <string>
#include <vector>

#include "pipeline/settings/options.h"
#include "pipeline/settings/toml_values.h"

namespace kiln::pipeline {

/// Reads the tables of kiln.toml that a `SectionSpec` describes into flat values.
class SectionReader {
public:
    SectionReader(SettingValues& values, SettingFaults& faults)
        : values_(values), faults_(faults) {}

    /// Reads one section's table, and notes its faults.
    void read(const SectionSpec& section, const toml::table& table);

    /// Returns the line on which each named table starts.
    const std::map<std::string, int>& lines() const { return lines_; }

    /// Fills in the defaults, and checks the names that refer to tables. Call it after the last
    /// section.
    void finish(const std::vector<SectionSpec>& sections);

private:
    using Specs = std::vector<SettingSpec>;

    struct Referral {
        const SettingSpec* spec;
        std::string name;
        std::uint32_t line;
    };

    void read_named_table(const Specs& specs, const toml::table& table, const std::string& prefix);
    void read_values(const Specs& specs, const toml::table& table, const std::string& prefix,
                     const std::string& language);
    std::string_view value_at(const std::string& path) const;
    void check_together(const SettingSpec& spec, const std::string& prefix) const;
    void add_defaults(const Specs& specs, const std::string& prefix, std::string_view type);

    SettingValues& values_;
    SettingFaults& faults_;
    std::vector<Referral> referrals_;
    std::map<std::string, int> lines_;
};

}  // namespace kiln::pipeline
