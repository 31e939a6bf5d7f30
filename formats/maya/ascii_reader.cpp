#include "formats/maya/ascii_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/bytes/numbers_in_text.h"
#include "formats/charset/charset.h"
#include "formats/maya/needs_maya.h"
#include "formats/maya/node_commands.h"
#include "formats/maya/units.h"

namespace kiln::formats::maya {
namespace {

/// These commands have no effect on what the scene looks like.
constexpr std::array kIdleCommands{"rename",        "fileInfo",      "lockNode",    "relationship",
                                   "dataStructure", "applyMetadata", "addMetadata", "workspace"};

void check_is_complete(std::string_view text) {
    if (text.substr(0, 16).find("//Maya ASCII") == std::string_view::npos) {
        throw FormatError("this is not a Maya scene; save it again");
    }
    const std::string_view trimmed = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    if (!trimmed.substr(trimmed.find_last_of("\r\n") + 1).starts_with("// End")) {
        throw_cut_short();
    }
}

/// Windows' Maya writes in the machine's code page, and gives its number.
std::string_view as_utf8(std::string_view text, Graph& graph) {
    constexpr std::string_view kLabel = "//Codeset: ";
    const std::size_t label = text.substr(0, 1000).find(kLabel);
    const std::string_view codeset = label != std::string_view::npos
                                         ? Words(text.substr(label + kLabel.size(), 20)).word()
                                         : "UTF-8";
    const std::string encoding = fmt::format("windows-{}", codeset);
    if (is_ascii(text) || !is_encoding(encoding)) {
        return text.substr(text.find("//"));
    }
    const std::string_view decoded = graph.keep(decode_text(text, encoding));
    return decoded.substr(decoded.find("//"));
}

class AsciiReader {
public:
    explicit AsciiReader(FileReader& reader) : reader_(reader) {}

    void run(Words words) {
        using Command = void (AsciiReader::*)(Words);
        static const std::map<std::string_view, Command> kCommands{
            {"setAttr", &AsciiReader::set},           {"createNode", &AsciiReader::create},
            {"connectAttr", &AsciiReader::connect},   {"disconnectAttr", &AsciiReader::disconnect},
            {"addAttr", &AsciiReader::add},           {"select", &AsciiReader::select},
            {"parent", &AsciiReader::parent},         {"file", &AsciiReader::refer},
            {"currentUnit", &AsciiReader::set_units}, {"requires", &AsciiReader::note_version},
            {"upAxis", &AsciiReader::set_up_axis}};
        const std::string_view name = words.word();
        if (const auto command = kCommands.find(name); command != kCommands.end()) {
            (this->*command->second)(words);
        } else if (name.starts_with("<<<<<<<")) {
            throw FormatError(
                "the file has the marks of a merge conflict; check out one of the two versions");
        } else if (std::ranges::count(kIdleCommands, name) == 0) {
            throw NeedsMaya(
                fmt::format("the file holds the command \"{}\", and Kiln runs no MEL; open it in "
                            "Maya and save it again",
                            name.substr(0, 40)));
        }
    }

private:
    void create(Words words) {
        const Arguments arguments(words, {"-n", "-name", "-p", "-parent"});
        current_ = &reader_.create(arguments.others.empty() ? "" : arguments.others[0],
                                   arguments.value("-n", "-name"), arguments.value("-p", "-parent"),
                                   arguments.has("-s") || arguments.has("-shared"));
    }

    void set(Words words) {
        skip_flags(words);
        const std::string_view plug = words.word();
        const std::size_t dot = std::min(plug.find('.'), plug.size());
        if (Node* node = dot == 0 ? current_ : reader_.find_own(plug.substr(0, dot));
            node != nullptr && dot < plug.size()) {
            skip_flags(words);
            set_attribute(reader_.graph(), *node, plug.substr(dot + 1), {words.rest()},
                          reader_.units());
        }
    }

    void add(Words words) {
        if (current_ != nullptr) {
            add_attribute(*current_, words);
        }
    }

    void select(Words words) {
        const Arguments arguments(words, {});
        current_ = arguments.others.empty() ? nullptr : reader_.find_own(arguments.others[0]);
    }

    static std::vector<std::string> read_ends(Words words) {
        Arguments arguments(words, {"-l", "-lock"});
        if (arguments.others.size() < 2) {
            throw_damaged("a connection lacks an end");
        }
        return std::move(arguments.others);
    }

    void connect(Words words) {
        const std::vector<std::string> ends = read_ends(words);
        reader_.connect(ends[0], ends[1]);
    }

    void disconnect(Words words) {
        const std::vector<std::string> ends = read_ends(words);
        reader_.disconnect(ends[0], ends[1]);
    }

    void parent(Words words) {
        using enum FileReader::Parenting;
        const Arguments arguments(words, {});
        const std::vector<std::string>& nodes = arguments.others;
        if (nodes.size() >= (arguments.has("-w") ? 1 : 2)) {
            reader_.set_parent(nodes[0], nodes.size() > 1 ? nodes[1] : "",
                               arguments.has("-add") ? kAdd : kMove);
        }
    }

    /// Lines with -rdi tell which references are loaded, at any depth, and those with -r load them.
    void refer(Words words) {
        const Arguments arguments(words,
                                  {"-rdi", "-ns", "-dr", "-rfn", "-op", "-typ", "-rpr", "-shd"});
        if (arguments.has("-rdi") && arguments.value("-dr") == "1") {
            reader_.unload(arguments.value("-rfn"));
        }
        if (arguments.has("-rdi") || arguments.others.empty()) {
            return;
        }
        if (arguments.value("-typ") == "image") {
            reader_.omit(fmt::format(
                "the reference to \"{}\" is left out, since it is an image; remove it in the "
                "Reference Editor, and use a file texture",
                arguments.others.back()));
        } else {
            reader_.refer(arguments.others.back(),
                          arguments.has("-r") ? arguments.value("-ns") : "",
                          arguments.value("-rfn"));
        }
    }

    void set_units(Words words) { reader_.set_units(read_units(words, reader_.units())); }

    void note_version(Words words) {
        if (words.word() == "maya") {
            Units units = reader_.units();
            const std::string_view version = words.word();
            read_leading_number(version, units.maya_version);
            reader_.set_units(units);
        }
    }

    void set_up_axis(Words words) {
        reader_.set_z_up(Arguments(words, {"-ax", "-axis"}).value("-ax", "-axis") == "z");
    }

    FileReader& reader_;
    Node* current_ = nullptr;
};

}  // namespace

void read_ascii(std::string_view file, FileReader& reader) {
    check_is_complete(file);
    const std::string_view text = as_utf8(file, reader.graph());
    std::string_view rest = text;
    AsciiReader statements(reader);
    try {
        while (const std::optional<std::string_view> statement = take_statement(rest)) {
            statements.run(Words(*statement));
        }
    } catch (const NeedsMaya&) {
        throw;
    } catch (const FormatError& error) {
        throw FormatError(error.what(),
                          1 + static_cast<int>(std::count(text.data(), rest.data(), '\n')));
    }
}

}  // namespace kiln::formats::maya
