#pragma once

#include <string>
#include <vector>

#include "pipeline/settings/options.h"
#include "pipeline/settings/toml_values.h"

namespace kiln::pipeline {

/// Reads the tables of kiln.toml that a `SectionSpec` describes into flat options.
class SectionReader {
public:
    SectionReader(Options& options, SettingFaults& faults) : options_(options), faults_(faults) {}

    void read(const SectionSpec& section, const toml::table& table);

    /// Where each named table starts.
    const std::map<std::string, int>& lines() const { return lines_; }

    /// After the last section: fills in the defaults, and checks the names that refer to tables.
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
    void check_together(const SettingSpec& spec, const std::string& prefix) const;
    void add_defaults(const Specs& specs, const std::string& prefix, std::string_view type);

    Options& options_;
    SettingFaults& faults_;
    std::vector<Referral> referrals_;
    std::map<std::string, int> lines_;
};

}  // namespace kiln::pipeline
