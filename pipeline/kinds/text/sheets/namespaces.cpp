#include "pipeline/kinds/text/sheets/namespaces.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "kiln/gettext.h"
#include "pipeline/kinds/text/sheets/file_language.h"
#include "pipeline/kinds/text/sheets/rows.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// A file, or a `<file>` of XLIFF, is a table. Its place is its path without language and
/// extension, which ends in a slash if its name is only a language.
using Places = std::set<std::string>;

void erase_part(std::string& path, std::string_view part) {
    if (const std::size_t at = path.find(part); at != std::string::npos) {
        path.erase(at, part.size());
    }
}

/// Returns the name of a row's table: its file's path, or the name of its `<file>` if an XLIFF
/// document has several.
std::string_view table_of(const Row& row) {
    return row.text_column == 0 && !row.sheet.empty() ? row.sheet : row.file;
}

std::string place_of_table(std::string_view table, std::string_view language) {
    std::string path(table);
    std::ranges::replace(path, '\\', '/');
    for (const std::string_view part :
         {"assets/strings/", "LC_MESSAGES/", "Base.lproj/", "+intl-icu"}) {
        erase_part(path, part);
    }
    return path_without_language(path, language);
}

/// Returns the ends of a place, the shortest first: "c", "b/c" and "a/b/c".
std::vector<std::string_view> ends_of_place(std::string_view place) {
    std::vector<std::string_view> ends;
    for (std::size_t size = place.size(); size > 0; --size) {
        if (place[size - 1] == '/') {
            ends.push_back(place.substr(size));
        }
    }
    ends.push_back(place);
    return ends;
}

class Namespaces {
public:
    explicit Namespaces(Places places) : places_(std::move(places)) {
        for (const std::string& place : places_) {
            for (const std::string_view end : ends_of_place(place)) {
                by_end_[end].push_back(place);
            }
            by_folder_[folder_of(place)].push_back(place);
        }
    }

    /// Returns the namespace of a table at this place, in any language.
    std::string name_for(std::string_view place) const {
        std::string name(shortest_end(counterpart_of(place)));
        name.erase(name.find_last_not_of('/') + 1);
        std::ranges::replace(name, '/', '.');
        std::ranges::replace(name, '#', '_');
        return name;
    }

private:
    using Index = std::map<std::string_view, std::vector<std::string_view>>;

    static std::span<const std::string_view> listed(const Index& index, std::string_view key) {
        const auto found = index.find(key);
        return found != index.end() ? std::span(found->second)
                                    : std::span<const std::string_view>();
    }

    /// de.po belongs to the only table of its folder, which may be game.pot.
    std::string_view counterpart_of(std::string_view place) const {
        const auto beside = listed(by_folder_, folder_of(place));
        return file_name(place).empty() && beside.size() == 1 ? beside[0] : place;
    }

    std::string_view shortest_end(std::string_view place) const {
        for (const std::string_view end : ends_of_place(place)) {
            if (listed(by_end_, end).size() <= 1) {
                return end;
            }
        }
        return place;
    }

    Places places_;
    Index by_end_;
    Index by_folder_;
};

std::string_view language_to_remove(const Rows& rows, const std::string& language) {
    return rows.shares_file ? "" : std::string_view(language);
}

/// A template lists the same strings as other files do, so it counts only where it is alone.
Places places_of(const std::map<std::string, Buffer>& files, const std::string& language) {
    Places places;
    Places of_templates;
    for (const auto& [path, bytes] : files) {
        const Rows rows = deserialize_rows(bytes, path);
        std::set<std::string_view> tables;
        for (const Row& row : rows.export_time.empty() ? RowSpan(rows.rows) : RowSpan()) {
            tables.insert(table_of(row));
        }
        for (const std::string_view table : tables) {
            (rows.rank == FileRank::kTemplate ? of_templates : places)
                .insert(place_of_table(table, language_to_remove(rows, language)));
        }
    }
    // en.po beside game.pot is that template's table.
    for (const std::string& place : of_templates) {
        places.erase(place.substr(0, place.rfind('/') + 1));
    }
    std::set<std::string_view> names;
    for (const std::string& place : places) {
        names.insert(file_name(place));
    }
    std::erase_if(of_templates,
                  [&](const std::string& it) { return names.contains(file_name(it)); });
    places.merge(of_templates);
    return places;
}

Buffer with_namespaces(Rows rows, const std::string& language, const Namespaces& namespaces) {
    std::map<std::string_view, std::string> names;
    std::deque<std::string> labels;
    for (Row& row : rows.rows) {
        const auto [found, is_new] = names.try_emplace(table_of(row));
        if (is_new) {
            found->second = namespaces.name_for(
                place_of_table(found->first, language_to_remove(rows, language)));
        }
        if (const std::string& name = found->second; !name.empty()) {
            row.source = row.dialect.key == KeyKind::kMsgid ? row.whole_key() : row.source;
            row.label = labels.emplace_back(fmt::format("{}.{}", name, row.label));
            row.key_size += static_cast<std::uint32_t>(name.size() + 1);
            row.id = LabelId(canonical(trim(row.base_label())));
            row.exact_id = row.exact_id == LabelId() ? LabelId() : id_within(name, row.exact_id);
        }
    }
    return serialize_rows(std::move(rows));
}

}  // namespace

void add_namespaces(RowsByLanguage& files, const std::string& source_language) {
    const auto source = files.find(source_language);
    const Places of_source =
        source != files.end() ? places_of(source->second, source_language) : Places();
    for (auto& [language, of_language] : files) {
        const Namespaces namespaces(of_source.empty() ? places_of(of_language, language)
                                                      : of_source);
        for (auto& [path, bytes] : of_language) {
            if (Rows rows = deserialize_rows(bytes, path); rows.export_time.empty()) {
                bytes = with_namespaces(std::move(rows), language, namespaces);
            }
        }
    }
}

}  // namespace kiln::pipeline
