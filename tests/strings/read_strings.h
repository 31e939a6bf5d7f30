// Reads one file of strings without a build.
#pragma once

#include <fmt/format.h>

#include <map>
#include <stdexcept>
#include <string>

#include "pipeline/kinds/text/sheets/rows.h"
#include "pipeline/kinds/text/sheets/strings_file.h"
#include "pipeline/names/unicode.h"
#include "tests/project/project.h"

namespace kiln::testing {

using TextsByLabel = std::map<std::string, std::string>;

/// One file under assets/strings/, read into rows. The source language is English.
class ReadStrings {
public:
    ReadStrings(const std::string& name, std::string_view content, const Files& neighbors = {}) {
        const std::string folder = "assets/strings/";
        const auto read_neighbor = [&](const std::string& path) {
            const auto found = neighbors.find(path.substr(folder.size()));
            return found != neighbors.end() ? std::optional(to_buffer(found->second))
                                            : std::nullopt;
        };
        file = pipeline::read_strings_file(folder + name, bytes_of(content), "en", read_neighbor);
    }

    /// Returns the languages, each followed by a space, and then each fault as "code:line".
    std::string outcome() const {
        std::string text;
        for (const auto& [language, rows] : file.languages) {
            text += language + " ";
        }
        for (const pipeline::Diagnostic& fault : file.faults) {
            text += fmt::format("{}:{} ", info(fault.code).name, fault.line);
        }
        return std::string(pipeline::trim(text));
    }

    pipeline::Rows rows(const std::string& language = "") const {
        const Buffer& bytes = file.languages.at(language.empty() ? first_language() : language);
        return pipeline::deserialize_rows(bytes, "");
    }

    TextsByLabel texts(const std::string& language = "") const {
        TextsByLabel found;
        for (const pipeline::Row& it : rows(language).rows) {
            found[std::string(it.label)] = it.text;
        }
        return found;
    }

    pipeline::Row row(std::string_view label) const {
        for (const pipeline::Row& it : rows().rows) {
            if (it.label == label) {
                return it;
            }
        }
        throw std::out_of_range(std::string(label));
    }

    pipeline::StringsFile file;

private:
    std::string first_language() const {
        return file.languages.empty() ? "" : file.languages.begin()->first;
    }
};

inline std::string xliff_one(std::string_view language, std::string_view body,
                             std::string_view attributes = "") {
    return fmt::format(
        "<xliff version='1.2' xmlns='urn:oasis:names:tc:xliff:document:1.2'>"
        "<file source-language='en' target-language='{}' {}><body>{}</body></file></xliff>",
        language, attributes, body);
}

inline std::string trans_unit(std::string_view id, std::string_view source,
                              std::string_view target) {
    return fmt::format("<trans-unit id='{}'><source>{}</source><target>{}</target></trans-unit>",
                       id, source, target);
}

}  // namespace kiln::testing
