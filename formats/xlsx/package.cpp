#include "formats/xlsx/package.h"

#include <zip.h>

#include <filesystem>

#include "formats/bytes/buffer.h"
#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

using Path = std::filesystem::path;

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
    const Path folder = Path(part).parent_path();
    const std::string list = folder / "_rels" / (Path(part).filename().string() + ".rels");
    std::map<std::string, Relationship> found;
    ElementHandler handler([&](const XmlElement& element) {
        if (element.name() == "Relationship") {
            const Path target = folder / element.attribute("Target").value_or("");
            found[std::string(element.attribute("Id").value_or(""))] = {
                Path(element.attribute("Type").value_or("")).filename(),
                target.lexically_normal().relative_path()};
        }
    });
    if (has(list)) {
        stream(list, handler);
    }
    return found;
}

}  // namespace kiln::formats
