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

    std::string_view name() const { return name_; }
    int line() const { return line_; }
    std::optional<std::string_view> attribute(std::string_view name) const;
    std::vector<std::string_view> attribute_names() const;

private:
    std::string_view name_;
    std::span<const unsigned char*> attributes_;  ///< Five pointers each, as libxml2 gives them.
    int line_;
};

/// Gets a document piece by piece, as UTF-8. It may throw.
class XmlHandler {
public:
    virtual ~XmlHandler() = default;
    virtual void start(const XmlElement& element) = 0;
    virtual void end(std::string_view name) = 0;
    virtual void text(std::string_view text) = 0;
};

/// For a document of which only the start tags matter.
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

/// Parses without building a tree. A document type declaration is refused, so no entity is ever
/// defined or fetched. Throws `FormatError` with the line.
void stream_xml(Bytes document, XmlHandler& handler);

}  // namespace kiln::formats
