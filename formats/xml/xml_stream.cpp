#include "formats/xml/xml_stream.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/valid.h>

#include <algorithm>
#include <cstring>
#include <exception>
#include <memory>

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

constexpr std::size_t kPointersPerAttribute = 5;

const char* chars(const xmlChar* text) { return reinterpret_cast<const char*>(text); }

std::string cause_of(const xmlError& error) {
    // Newer versions of libxml2 no longer say which encoding they expected.
    if (error.code == XML_ERR_INVALID_ENCODING) {
        return "its text is not in the encoding that it declares, or else in UTF-8";
    }
    const std::string_view message = error.message != nullptr ? error.message : "";
    return std::string(message.substr(0, message.find('\n')));
}

class Parser {
public:
    Parser(Bytes document, XmlHandler& handler, Doctype doctype)
        : rest_(document), handler_(handler), doctype_(doctype) {}

    void run() {
        xmlSAXHandler callbacks{};
        callbacks.initialized = XML_SAX2_MAGIC;
        callbacks.startElementNs = on_start;
        callbacks.endElementNs = on_end;
        callbacks.characters = on_text;
        callbacks.ignorableWhitespace = on_text;
        callbacks.cdataBlock = on_text;
        // libxml2 reads a DTD only in the `externalSubset` callback, which stays null.
        callbacks.internalSubset = on_doctype;
        callbacks.entityDecl = [](void* user, auto...) { refuse_doctype(user); };
        callbacks.attributeDecl = on_attribute_declaration;
        // Errors of encoding go to the thread's handler, and not to the parser's.
        // From libxml2 2.12 on, the error is const.
        xmlSetStructuredErrorFunc(this, [](void* user, auto* error) { on_error(user, *error); });

        context_.reset(xmlCreateIOParserCtxt(&callbacks, this, on_read, nullptr, this,
                                             XML_CHAR_ENCODING_NONE));
        if (!context_) {
            throw std::bad_alloc();
        }
        // With no DTD, NOENT only decodes &amp; and its kin in attributes.
        xmlCtxtUseOptions(context_.get(), XML_PARSE_NONET | XML_PARSE_NOENT);
        xmlParseDocument(context_.get());
        xmlSetStructuredErrorFunc(nullptr, nullptr);
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    /// An exception must not pass through libxml2, which is C.
    template <class Work>
    static void guarded(void* user, const Work& work) {
        auto& self = *static_cast<Parser*>(user);
        if (self.failure_) {
            return;
        }
        try {
            work(self.handler_);
        } catch (const FormatError& error) {
            const int line = xmlSAX2GetLineNumber(self.context_.get());
            self.failure_ = std::make_exception_ptr(FormatError(error.what(), line));
        } catch (...) {
            self.failure_ = std::current_exception();
        }
        // The parser stops when its input ends. `xmlStopParser` would free that input, which older
        // versions go on to read after they have reported an error.
        if (self.failure_) {
            self.rest_ = {};
        }
    }

    static int on_read(void* user, char* into, int size) {
        Bytes& rest = static_cast<Parser*>(user)->rest_;
        const std::size_t count = std::min<std::size_t>(size, rest.size());
        std::copy_n(rest.data(), count, reinterpret_cast<std::byte*>(into));
        rest = rest.subspan(count);
        return static_cast<int>(count);
    }

    static void on_start(void* user, const xmlChar* name, const xmlChar* /*prefix*/,
                         const xmlChar* /*uri*/, int /*namespace_count*/,
                         const xmlChar** /*namespaces*/, int attribute_count, int /*defaulted*/,
                         const xmlChar** attributes) {
        const XmlElement element(chars(name), {attributes, attribute_count * kPointersPerAttribute},
                                 xmlSAX2GetLineNumber(static_cast<Parser*>(user)->context_.get()));
        guarded(user, [&](XmlHandler& handler) { handler.start(element); });
    }

    static void on_end(void* user, const xmlChar* name, const xmlChar* /*prefix*/,
                       const xmlChar* /*uri*/) {
        guarded(user, [&](XmlHandler& handler) { handler.end(chars(name)); });
    }

    static void on_text(void* user, const xmlChar* text, int size) {
        const std::string_view piece(chars(text), size);
        guarded(user, [&](XmlHandler& handler) { handler.text(piece); });
    }

    static void on_doctype(void* user, const xmlChar* /*name*/, const xmlChar* /*public_id*/,
                           const xmlChar* /*system_id*/) {
        if (static_cast<Parser*>(user)->doctype_ == Doctype::kRefused) {
            refuse_doctype(user);
        }
    }

    static void on_attribute_declaration(void* user, const xmlChar* /*element*/,
                                         const xmlChar* /*name*/, int /*type*/, int /*use*/,
                                         const xmlChar* /*default_value*/,
                                         xmlEnumeration* choices) {
        xmlFreeEnumeration(choices);
        refuse_doctype(user);
    }

    static void refuse_doctype(void* user) {
        guarded(user, [](XmlHandler& /*handler*/) {
            throw FormatError("the file has a DOCTYPE, which Kiln never follows; remove it");
        });
        xmlStopParser(static_cast<Parser*>(user)->context_.get());
    }

    static void on_error(void* user, const xmlError& error) {
        // After a DOCTYPE, libxml2 would leave out an entity that it does not know, and go on.
        const bool is_fatal = error.level == XML_ERR_FATAL || error.code == XML_ERR_NO_MEMORY ||
                              error.code == XML_WAR_UNDECLARED_ENTITY;
        if (is_fatal) {
            guarded(user, [&](XmlHandler& /*handler*/) { throw_damaged(cause_of(error)); });
        }
    }

    Bytes rest_;
    XmlHandler& handler_;
    Doctype doctype_;
    std::unique_ptr<xmlParserCtxt, void (*)(xmlParserCtxt*)> context_{nullptr, xmlFreeParserCtxt};
    std::exception_ptr failure_;
};

}  // namespace

std::optional<std::string_view> XmlElement::attribute(std::string_view name) const {
    for (std::size_t at = 0; at < attributes_.size(); at += kPointersPerAttribute) {
        if (chars(attributes_[at]) == name) {
            return std::string_view(chars(attributes_[at + 3]), chars(attributes_[at + 4]));
        }
    }
    return std::nullopt;
}

std::vector<std::string_view> XmlElement::attribute_names() const {
    std::vector<std::string_view> names;
    for (std::size_t at = 0; at < attributes_.size(); at += kPointersPerAttribute) {
        names.emplace_back(chars(attributes_[at]));
    }
    return names;
}

void stream_xml(Bytes document, XmlHandler& handler, Doctype doctype) {
    Parser(document, handler, doctype).run();
}

std::optional<std::string> root_element_of(Bytes document) {
    // Throwing this ends the parsing at the first start tag.
    struct RootFound : std::exception {};
    std::string name;
    ElementHandler handler([&](const XmlElement& element) {
        name = element.name();
        throw RootFound();
    });
    try {
        stream_xml(document, handler);
    } catch (const RootFound&) {
        return name;
    } catch (const FormatError&) {
        return std::nullopt;
    }
    return std::nullopt;
}

}  // namespace kiln::formats
