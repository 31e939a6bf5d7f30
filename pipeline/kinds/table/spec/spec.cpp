#include "pipeline/kinds/table/spec/spec.h"

namespace kiln::pipeline {

const ConverterSpec& table_spec() {
    static const ConverterSpec kSpec{
        .name = "table",
        .summary = "Checks designers' tables, and packs them as arrays of structs",
        .owners = "Designers",
        .extensions = {"xlsx", "xlsm", "xml", "csv", "tsv", "xls", "xlsb", "ods", "numbers"},
        .folder = "tables/"};
    return kSpec;
}

}  // namespace kiln::pipeline
