// ECMA-376 part 2: a ZIP of parts, which find one another through relationships.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "formats/xml/xml_stream.h"

struct zip;

namespace kiln::formats {

/// The most that a workbook may unpack to, and the most text that its cells may hold.
inline constexpr std::size_t kLargestWorkbook = std::size_t{1} << 30;

[[noreturn]] void throw_workbook_too_large();

struct Relationship {
    std::string type;  ///< The last word of its URI, such as "worksheet".
    std::string part;
};

/// Every function throws `FormatError`.
class Package {
public:
    /// `file` must outlive it.
    explicit Package(Bytes file);

    bool has(const std::string& part) const;
    void stream(const std::string& part, XmlHandler& handler);

    /// By their ids. Those of the part "" are the package's own.
    std::map<std::string, Relationship> relationships(const std::string& part);

private:
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::size_t unpacked_ = 0;
};

}  // namespace kiln::formats
