#include "formats/xlsx/package.h"

#include <zip.h>

#include "formats/bytes/buffer.h"
#include "formats/bytes/format_error.h"
#include "formats/bytes/take_until.h"

namespace kiln::formats {
namespace {

std::string_view last_name_of(std::string_view uri) { return uri.substr(uri.rfind('/') + 1); }

/// Returns the part that a target names, from a folder that is empty or ends in a slash.
std::string resolve_part(const std::string& folder, std::string_view target) {
    std::string part = target.starts_with('/') ? "" : folder;
    while (!target.empty()) {
        const std::string_view name = take_until(target, '/');
        if (name == ".." && !part.empty()) {
            part.erase(part.rfind('/', part.size() - 2) + 1);
        } else if (!name.empty() && name != "." && name != "..") {
            part.append(name).append(target.empty() ? "" : "/");
        }
    }
    return part;
}

zip* open_archive(Bytes file) {
    zip_source_t* source = zip_source_buffer_create(file.data(), file.size(), 0, nullptr);
    zip* archive = zip_open_from_source(source, ZIP_RDONLY, nullptr);
    if (archive == nullptr) {
        zip_source_free(source);
        throw_damaged("its ZIP directory cannot be read");
    }
    return archive;
}

}  // namespace

void throw_workbook_too_large() {
    throw FormatError("the workbook unpacks to more than 1 GB, which is the limit; split it");
}

Package::Package(Bytes file) : archive_(open_archive(file), zip_discard) {}

bool Package::has(const std::string& part) const {
    return zip_name_locate(archive_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

void Package::stream(const std::string& part, XmlHandler& handler) {
    zip_stat_t status{};
    if (zip_stat(archive_.get(), part.c_str(), ZIP_FL_NOCASE, &status) != 0) {
        throw_damaged("it lacks " + part);
    }
    if (status.size > kLargestWorkbook - unpacked_) {
        throw_workbook_too_large();
    }
    unpacked_ += status.size;
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(archive_.get(), status.index, 0), zip_fclose);
    // libzip checks the CRC only on reading past the end.
    Buffer bytes(status.size + 1);
    if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) !=
                     static_cast<zip_int64_t>(status.size)) {
        throw_damaged(part + " cannot be unpacked");
    }
    try {
        stream_xml(Bytes(bytes).first(status.size), handler);
    } catch (const FormatError& error) {
        throw FormatError(error.what());  // A line within a part means nothing to the user.
    }
}

std::map<std::string, Relationship> Package::relationships(const std::string& part) {
    const std::string folder = part.substr(0, part.rfind('/') + 1);
    const std::string list = folder + "_rels/" + std::string(last_name_of(part)) + ".rels";
    std::map<std::string, Relationship> found;
    ElementHandler handler([&](const XmlElement& element) {
        if (element.name() == "Relationship") {
            found[std::string(element.attribute("Id").value_or(""))] = {
                std::string(last_name_of(element.attribute("Type").value_or(""))),
                resolve_part(folder, element.attribute("Target").value_or(""))};
        }
    });
    if (has(list)) {
        stream(list, handler);
    }
    return found;
}

}  // namespace kiln::formats
