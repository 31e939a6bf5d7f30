#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/bytes.h"

namespace kiln::formats {

/// A start tag. Names are local: prefixes and namespaces are left out.
class XmlElement {
public:
    XmlElement(std::string_view name, std::span<const unsigned char*> attributes, int line)
        : name_(name), attributes_(attributes), line_(line) {}

    /// Returns the element's name.
    std::string_view name() const { return name_; }

    /// Returns the line of the start tag.
    int line() const { return line_; }

    /// Returns the attribute's value, which is valid during the handler's call, or nothing.
    std::optional<std::string_view> attribute(std::string_view name) const;

    /// Returns the names of all attributes.
    std::vector<std::string_view> attribute_names() const;

private:
    std::string_view name_;
    std::span<const unsigned char*> attributes_;  ///< Five pointers each, as libxml2 gives them.
    int line_;
};

/// Receives a document piece by piece, as UTF-8. Its functions may throw.
class XmlHandler {
public:
    virtual ~XmlHandler() = default;

    /// Receives a start tag.
    virtual void start(const XmlElement& element) = 0;

    /// Receives an end tag.
    virtual void end(std::string_view name) = 0;

    /// Receives character data. One run of text may come in several pieces.
    virtual void text(std::string_view text) = 0;
};

/// A handler that calls a function for each start tag, and ignores the rest.
class ElementHandler : public XmlHandler {
public:
    using Visit = std::function<void(const XmlElement&)>;

    explicit ElementHandler(Visit visit) : visit_(std::move(visit)) {}
    void start(const XmlElement& element) override { visit_(element); }
    void end(std::string_view /*name*/) override {}
    void text(std::string_view /*text*/) override {}

private:
    Visit visit_;
};

/// What becomes of a document type declaration. No entity is ever defined or fetched.
enum class Doctype {
    kRefused,
    kSkipped,  ///< One that only names a DTD is skipped. One that declares anything is refused.
};

/// Parses the document without building a tree. Throws `FormatError` with the line.
void stream_xml(Bytes document, XmlHandler& handler, Doctype doctype = Doctype::kRefused);

/// Returns the name of a document's root element, or nothing if its start is not well formed.
std::optional<std::string> root_element_of(Bytes document);

}  // namespace kiln::formats
