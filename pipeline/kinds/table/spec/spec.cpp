#include "pipeline/kinds/table/spec/spec.h"

namespace kiln::pipeline {
namespace {

ConverterSpec make_spec() {
    return {.name = "table",
            .summary = "Checks designers' tables, and packs them as arrays of structs",
            .owners = "Designers",
            .extensions = {"xlsx", "xlsm", "xml", "csv", "tsv", "xls", "xlsb", "ods", "numbers"},
            .folder = "tables/"};
}

}  // namespace

const ConverterSpec& table_spec() {
    static const ConverterSpec kSpec = make_spec();
    return kSpec;
}

}  // namespace kiln::pipeline
