#include "pipeline/kinds/text/libraries/json_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "formats/bytes/format_error.h"
#include "pipeline/kinds/text/libraries/catalog_rows.h"
#include "pipeline/kinds/text/libraries/i18next_plurals.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using formats::JsonType;
using formats::JsonValue;

constexpr std::string_view kChromeField = "message";
constexpr std::string_view kFormatJsField = "defaultMessage";

bool is_json_object(const JsonValue& value) { return value.type == JsonType::kObject; }
bool is_json_string(const JsonValue& value) { return value.type == JsonType::kString; }
bool is_json_container(const JsonValue& value) { return value.type >= JsonType::kArray; }

/// These describe the file to editors and translators' tools.
bool is_about_file(const JsonValue& member) {
    return member.key == "$schema" || member.key == "@metadata" || member.key.starts_with("@@");
}

std::string_view name_of_type(JsonType type) {
    switch (type) {
        case JsonType::kNull: return "null";
        case JsonType::kBoolean: return "a truth value";
        case JsonType::kNumber: return "a number";
        case JsonType::kArray: return "a list";
        default: return "an object";
    }
}

void ignore_value(const JsonValue& value, std::string_view key, CatalogRows& rows) {
    rows.ignore(value.line, key,
                fmt::format("this is {} and no text, so it is not read; make it a text in double "
                            "quotes, or delete it",
                            name_of_type(value.type)));
}

/// The values of a tree that hold no others, each under its keys joined with dots.
struct Leaves {
    KeyedTexts texts;
    std::vector<std::pair<std::string_view, const JsonValue*>> others;

    void add_members(const JsonValue& parent, std::string_view path, FileRows& file) {
        for (const JsonValue& member : parent.members) {
            if (path.empty() && is_about_file(member)) {
                continue;
            }
            const std::string_view key =
                path.empty() ? member.key : file.keep(fmt::format("{}.{}", path, member.key));
            if (is_json_container(member)) {
                add_members(member, key, file);
            } else if (is_json_string(member)) {
                texts.push_back({key, member.text, member.line});
            } else {
                others.emplace_back(key, &member);
            }
        }
    }
};

/// i18next's resources put a language's strings in a default namespace of this name.
Leaves leaves_of(const JsonValue& strings, FileRows& file) {
    const bool is_wrapped = strings.members.size() == 1 &&
                            strings.members[0].key == "translation" &&
                            is_json_object(strings.members[0]);
    Leaves leaves;
    leaves.add_members(is_wrapped ? strings.members[0] : strings, "", file);
    return leaves;
}

bool holds_text(const JsonValue& value) {
    return is_json_string(value) || std::ranges::any_of(value.members, holds_text);
}

/// Returns whether a member of a string's object describes the string, as Chrome and FormatJS
/// define it.
bool is_about_string(const JsonValue& member) {
    if (member.key == "placeholders") {
        return !is_json_string(member) && std::ranges::all_of(member.members, is_json_object);
    }
    const bool is_origin = (member.key == "file" || member.key == "id") && is_json_string(member);
    return is_origin || member.key == "description";
}

/// `field` is the key of the string's own text.
bool is_extra_text(const JsonValue& member, std::string_view field) {
    return member.key != field && !is_about_string(member) && holds_text(member);
}

bool has_text_at(const JsonValue& object, std::string_view field) {
    const JsonValue* text = object.find(field);
    return text != nullptr && is_json_string(*text);
}

template <class Test>
bool holds_for_most(const JsonValue& strings, const Test& test) {
    int balance = 0;
    for (const JsonValue& member : strings.members) {
        if (!is_about_file(member)) {
            balance += test(member) ? 1 : -1;
        }
    }
    return balance > 0;
}

bool has_message(const JsonValue& object) { return has_text_at(object, kChromeField); }

bool has_chrome_placeholders(const JsonValue& object) {
    const JsonValue* placeholders = object.find("placeholders");
    const auto has_content = [](const JsonValue& it) { return has_text_at(it, "content"); };
    return placeholders != nullptr && std::ranges::any_of(placeholders->members, has_content);
}

/// Nested keys may look like Chrome's messages, but most of them have other texts beside that one.
bool are_chrome_messages(const JsonValue& strings) {
    const auto is_extra = [](const JsonValue& it) { return is_extra_text(it, kChromeField); };
    const auto is_only_a_message = [&](const JsonValue& it) {
        return has_message(it) && std::ranges::none_of(it.members, is_extra);
    };
    return holds_for_most(strings, is_only_a_message) ||
           std::ranges::any_of(strings.members, has_chrome_placeholders);
}

/// Chrome puts the content of each named placeholder, which is mostly "$1", in place of "$NAME$".
std::string with_chrome_placeholders(std::string_view message, const JsonValue& placeholders) {
    constexpr std::size_t kLongestContent = 1000;
    std::map<std::string, std::string_view> contents;
    for (const JsonValue& it : placeholders.members) {
        if (it.text_at("content").size() > kLongestContent) {
            throw formats::FormatError(
                "this placeholder is over 1,000 bytes, the limit; shorten it", it.line);
        }
        contents[canonical(fmt::format("${}$", it.key))] = it.text_at("content");
    }
    std::string text;
    for (std::size_t at = message.find('$'); at != std::string_view::npos; at = message.find('$')) {
        const std::size_t end = message.find('$', at + 1) + 1;
        const auto found =
            end > 0 ? contents.find(canonical(message.substr(at, end - at))) : contents.end();
        text.append(message.substr(0, at)).append(found != contents.end() ? found->second : "$");
        message.remove_prefix(found != contents.end() ? end : at + 1);
    }
    return text.append(message);
}

void ignore_extra_texts(const JsonValue& record, std::string_view field, CatalogRows& rows) {
    for (const JsonValue& member : record.members) {
        if (is_extra_text(member, field)) {
            rows.ignore(
                member.line, fmt::format("{}.{}", record.key, member.key),
                fmt::format(R"(this file has each string's text under "{}", so "{}" is not read; )"
                            "make it a string of its own, or delete it",
                            field, member.key));
        }
    }
}

void add_records(const JsonValue& strings, std::string_view field, CatalogRows& rows) {
    for (const JsonValue& member : strings.members) {
        if (is_about_file(member)) {
            continue;
        }
        if (!has_text_at(member, field)) {
            rows.ignore(member.line, member.key,
                        fmt::format(R"(this file has each string's text under "{}", and this has )"
                                    "none there, so it is not read; give it one, or delete it",
                                    field));
            continue;
        }
        Row row = keyed_row(member.key);
        row.text = member.text_at(field);
        row.notes = member.text_at("description");
        row.row = member.find(field)->line;
        if (field == kFormatJsField) {
            row.dialect.stated.add(Syntax::kIcu);
        } else if (const JsonValue* placeholders = member.find("placeholders")) {
            row.text = rows.keep(with_chrome_placeholders(row.text, *placeholders));
        }
        rows.add(row);
        ignore_extra_texts(member, field, rows);
    }
}

void add_arb_rows(const JsonValue& root, CatalogRows& rows) {
    std::map<std::string_view, std::string_view> notes;
    for (const JsonValue& member : root.members) {
        if (member.key.starts_with('@')) {
            notes[std::string_view(member.key).substr(1)] = member.text_at("description");
        }
    }
    for (const JsonValue& member : root.members) {
        if (member.key.starts_with('@')) {
            continue;
        }
        if (!is_json_string(member)) {
            ignore_value(member, member.key, rows);
            continue;
        }
        Row row = keyed_row(member.key);
        row.text = member.text;
        row.notes = notes[member.key];
        row.row = member.line;
        row.dialect.is_arb = true;
        row.dialect.stated.add(Syntax::kIcu);
        rows.add(row);
    }
}

using ByLanguage = std::vector<std::pair<std::string, const JsonValue*>>;

/// Returns an object's members by language, or none unless each key is a language.
ByLanguage members_by_language(const JsonValue& object) {
    ByLanguage found;
    for (const JsonValue& member : object.members) {
        if (const std::optional<std::string> language = parse_language(member.key)) {
            found.emplace_back(*language, &member);
        } else if (!is_about_file(member)) {
            return {};
        }
    }
    return found;
}

/// Returns the strings of the source language, which may be none. It may read another file.
using FindSourceStrings = std::function<const JsonValue*()>;

class JsonRows {
public:
    JsonRows(const JsonValue& root, const FileContext& file, std::vector<Diagnostic>& faults)
        : root_(root), file_(file), faults_(faults) {}

    FileRows read() {
        const JsonValue* locale = root_.find("@@locale");
        const std::optional<std::string> language = settle_language(
            file_,
            locale != nullptr ? StatedLanguage{locale->text, locale->line} : StatedLanguage(),
            faults_);
        if (!is_json_object(root_) || is_named_like_settings(file_.path)) {
            faults_.push_back(
                unused_catalog("this file is no catalog of strings under their keys"));
        } else if (!language) {
            read_several_languages();
        } else if (locale != nullptr || canonical(extension_of(file_.path)) == "arb") {
            CatalogRows rows(result_, *language, faults_);
            add_arb_rows(root_, rows);
        } else {
            add_strings(is_wrapped(root_, *language) ? root_.members[0] : root_, *language,
                        [&] { return &strings_of_source_file(); });
        }
        return std::move(result_);
    }

private:
    /// A file may put all its strings under its own language, as those of Rails do.
    static bool is_wrapped(const JsonValue& root, const std::string& language) {
        return root.members.size() == 1 && is_json_object(root.members[0]) &&
               parse_language(root.members[0].key) &&
               have_same_language(root.members[0].key, language);
    }

    JsonValue read_source_file() const {
        try {
            const std::optional<Buffer> bytes = read_counterpart(file_);
            return bytes ? formats::read_json(*bytes) : JsonValue();
        } catch (const formats::FormatError&) {
            return {};  // That file's own step reports it.
        }
    }

    /// Returns the strings of the source language's file, which it reads only once.
    const JsonValue& strings_of_source_file() {
        if (!source_root_) {
            source_root_ = read_source_file();
        }
        const JsonValue& root = *source_root_;
        return is_wrapped(root, file_.source_language) ? root.members[0] : root;
    }

    static void check_language_count(std::size_t count) {
        constexpr std::size_t kMostLanguages = 500;
        if (count > kMostLanguages) {
            throw formats::FormatError("the file has over 500 languages, the limit; split it");
        }
    }

    void read_several_languages() {
        const ByLanguage languages = members_by_language(root_);
        const auto holds_strings = [](const auto& it) { return is_json_object(*it.second); };
        const auto source =
            std::ranges::find(languages, file_.source_language, &ByLanguage::value_type::first);
        if (std::ranges::all_of(languages, holds_strings) &&
            (languages.size() > 1 || source != languages.end())) {
            check_language_count(languages.size());
            const JsonValue no_strings;
            for (const auto& [language, strings] : languages) {
                add_strings(*strings, language, [&] {
                    return source != languages.end() ? source->second : &no_strings;
                });
            }
        } else if (!read_languages_under_keys()) {
            faults_.push_back(catalog_without_language(file_.path));
        }
    }

    /// Reads {"quit": {"en": "Quit", "de": "Ende"}}, and returns whether the file is like that.
    bool read_languages_under_keys() {
        const Leaves leaves = leaves_of(root_, result_);
        std::map<std::string_view, KeyedTexts> by_last_key;
        for (const KeyedText& it : leaves.texts) {
            const std::size_t dot = it.key.rfind('.');
            by_last_key[dot != std::string_view::npos ? it.key.substr(dot + 1) : ""].push_back(
                {it.key.substr(0, dot), it.text, it.line});
        }
        std::map<std::string, KeyedTexts> by_language;
        for (const auto& [key, texts] : by_last_key) {
            std::ranges::copy(texts,
                              std::back_inserter(by_language[parse_language(key).value_or("")]));
        }
        if (!leaves.others.empty() || by_language.contains("") ||
            !by_language.contains(file_.source_language)) {
            return false;
        }
        check_language_count(by_language.size());
        for (const auto& [language, texts] : by_language) {
            CatalogRows rows(result_, language, faults_);
            add_i18next_rows(
                texts, [&] { return by_language.at(file_.source_language); }, file_.source_language,
                rows);
        }
        return true;
    }

    /// Returns the key under which each string has its text, or an empty text for nested keys. A
    /// translation may lack the texts that tell these apart, so it follows its source.
    std::string_view find_text_field(const JsonValue& strings, const std::string& language,
                                     const FindSourceStrings& find_source) const {
        const auto is_of_format_js = [](const JsonValue& it) {
            return has_text_at(it, kFormatJsField);
        };
        if (holds_for_most(strings, is_of_format_js)) {
            return kFormatJsField;
        }
        if (std::ranges::none_of(strings.members, has_message)) {
            return "";
        }
        const JsonValue& source = language == file_.source_language ? strings : *find_source();
        const bool source_tells = std::ranges::any_of(source.members, has_message);
        return are_chrome_messages(source_tells ? source : strings) ? kChromeField : "";
    }

    void add_strings(const JsonValue& strings, const std::string& language,
                     const FindSourceStrings& find_source) {
        if (const std::string_view field = find_text_field(strings, language, find_source);
            !field.empty()) {
            CatalogRows rows(result_, language, faults_);
            add_records(strings, field, rows);
            return;
        }
        const Leaves leaves = leaves_of(strings, result_);
        const auto is_data = [](const auto& it) { return it.second->type != JsonType::kNull; };
        if (std::ranges::count_if(leaves.others, is_data) > 2 * std::ssize(leaves.texts)) {
            faults_.push_back(unused_catalog("few of this file's values are texts"));
            return;
        }
        CatalogRows rows(result_, language, faults_);
        for (const auto& [key, value] : leaves.others) {
            ignore_value(*value, key, rows);
        }
        const auto read_source = [&] { return leaves_of(*find_source(), result_).texts; };
        add_i18next_rows(leaves.texts, read_source, file_.source_language, rows);
    }

    const JsonValue& root_;
    const FileContext& file_;
    std::vector<Diagnostic>& faults_;
    FileRows result_;
    std::optional<JsonValue> source_root_;
};

}  // namespace

FileRows read_json_rows(const JsonValue& root, const FileContext& file,
                        std::vector<Diagnostic>& faults) {
    return JsonRows(root, file, faults).read();
}

}  // namespace kiln::pipeline
