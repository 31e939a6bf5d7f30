#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "pipeline/core/diagnostic.h"
#include "pipeline/text/rows.h"

namespace kiln::pipeline {

/// All the rows of one language, from however many workbooks, with each label once.
class Script {
public:
    explicit Script(std::string language) : language_(std::move(language)) {}

    /// A label that is there already is left out, and reported at its later row.
    void add(const Rows& rows, std::string_view file, std::vector<Diagnostic>& faults);

    const std::string& language() const { return language_; }
    const std::vector<Row>& rows() const { return rows_; }
    const Row* find(LabelId label) const;

    /// Whether any workbook has this language, and the first that does.
    bool exists() const { return !first_file_.empty(); }
    const std::string& first_file() const { return first_file_; }
    bool complete() const { return complete_; }

    Diagnostic at_label(const Row& row, Code code, std::string message) const;
    Diagnostic at_text(const Row& row, Code code, std::string message) const;

private:
    Diagnostic report_repeat(const Row& first, const Row& repeat) const;

    std::string language_;
    std::string first_file_;
    bool complete_ = true;
    std::vector<Row> rows_;
    std::unordered_map<std::uint64_t, std::size_t> by_label_;
};

}  // namespace kiln::pipeline
