#include <fmt/format.h>

#include <charconv>

#include "kiln/format.h"
#include "kiln/label_list.h"
#include "pipeline/core/language_tag.h"
#include "pipeline/core/suggestion.h"
#include "pipeline/core/unicode.h"
#include "pipeline/core/usage_error.h"
#include "pipeline/report/json_report.h"
#include "tools/cli/built_packs.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct Arguments {
    PackChoice packs;
    std::string language;
    std::string label;
    std::vector<std::string> values;
    bool json = false;
};

/// As for a player's locale, de-AT gives de if there is no de-AT.
StringTable find_table(const BuiltPacks& packs, const std::string& given) {
    const std::string language = parse_language(given).value_or(given);
    for (const std::string& candidate :
         fallback_chain(language, language.substr(0, language.find('-')))) {
        if (packs.packs().find(Kind::kStrings, hash_name(candidate))) {
            return packs.get<StringTable>(candidate);
        }
    }
    return packs.get<StringTable>(language);
}

std::string with_tags(const StringTable& table, LabelId label) {
    std::string text;
    for (std::string_view rest = *table.find(label); !rest.empty();) {
        const Result<Piece> piece = table.take_piece(rest);
        BuiltPacks::check(piece.error(), "the string table");
        const char* slash = piece->kind == PieceKind::kStyleEnd ? "/" : "";
        text += piece->kind == PieceKind::kText ? piece->text
                                                : fmt::format("<{}{}>", slash, piece->tag.name);
    }
    return text;
}

class TextPrinter {
public:
    explicit TextPrinter(const Arguments& arguments)
        : packs_(arguments.packs),
          table_(find_table(packs_, arguments.language)),
          labels_(packs_.get<LabelList>(LabelList::kName)) {}

    std::string all_as_json() const {
        std::vector<std::string> members;
        for (std::size_t index = 0; index < labels_.size(); ++index) {
            const Label label = labels_.label(index);
            members.push_back(json_string(label.name) + ":" +
                              json_string(with_tags(table_, label.id)));
        }
        return fmt::format("{{{}}}", fmt::join(members, ","));
    }

    std::string filled(const std::string& name, const std::vector<std::string>& values) const {
        const LabelId label = find_label(name);
        std::vector<Argument> arguments;
        for (const std::string& value : values) {
            arguments.push_back(parse_argument(value));
        }
        std::string buffer(format(table_, label, {}, arguments).needed, '\0');
        return std::string(format(table_, label, buffer, arguments).text);
    }

private:
    LabelId find_label(std::string_view name) const {
        const LabelId label(canonical(trim(name)));
        if (table_.find(label)) {
            return label;
        }
        std::vector<std::string_view> names;
        for (std::size_t index = 0; index < labels_.size(); ++index) {
            names.push_back(labels_.label(index).name);
        }
        throw UsageError(
            fmt::format("there is no label \"{}\"{}", name, did_you_mean(name, names)));
    }

    /// Like a game, it may pass a value that no text uses, unless that looks like a slip.
    Tag find_tag(std::string_view name) const {
        const TagId id(canonical(name));
        std::vector<std::string_view> names;
        for (std::size_t index = 0; index < table_.tag_count(); ++index) {
            if (table_.tag(index).id == id) {
                return table_.tag(index);
            }
            names.push_back(table_.tag(index).name);
        }
        if (nearest(name, names)) {
            throw UsageError(
                fmt::format("no text has the tag <{}>{}", name, did_you_mean(name, names)));
        }
        return {id, name, TagType::kText};
    }

    Argument parse_argument(std::string_view given) const {
        const std::size_t equals = given.find('=');
        if (equals == std::string_view::npos) {
            throw UsageError(fmt::format("\"{}\" is not a value; write it as tag=value", given));
        }
        const Tag tag = find_tag(given.substr(0, equals));
        const std::string_view value = given.substr(equals + 1);
        if (tag.type == TagType::kLabel) {
            return {tag.id, find_label(value)};
        }
        if (tag.type != TagType::kNumber) {
            return {tag.id, value};
        }
        std::int64_t number = 0;
        const auto [end, error] =
            std::from_chars(value.data(), value.data() + value.size(), number);
        if (error != std::errc() || end != value.data() + value.size()) {
            throw UsageError(fmt::format("<{}> takes a whole number, not \"{}\"", tag.name, value));
        }
        return {tag.id, number};
    }

    BuiltPacks packs_;
    StringTable table_;
    LabelList labels_;
};

int print_text(const Arguments& arguments) {
    if (arguments.json != arguments.label.empty()) {
        throw UsageError("give a label, or else --json for all of them");
    }
    const TextPrinter printer(arguments);
    print_result((arguments.json ? printer.all_as_json()
                                 : printer.filled(arguments.label, arguments.values)) +
                 "\n");
    return kSuccess;
}

}  // namespace

void define_text(Command command) {
    const auto arguments = std::make_shared<Arguments>();
    command.required("LANG", arguments->language, "A language tag, such as de or pt-BR");
    command.option("LABEL", arguments->label, "The string's label");
    command.option("VALUES", arguments->values, "The tags' values, each as tag=value");
    command.flag("--json", arguments->json, "Print every string, with its tags");
    add_pack_options(command, arguments->packs);
    command.runs(print_text, arguments);
}

}  // namespace kiln::tools
