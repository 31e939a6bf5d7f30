#include "pipeline/kinds/text/sheets/long_text_stub.h"

#include <fmt/format.h>

#include "pipeline/kinds/text/merging/row_memory.h"

namespace kiln::pipeline {
namespace {

// This is in users' files.
constexpr std::string_view kStubStart = "(A cell cannot hold this text: ";

}  // namespace

std::string stub_for(std::string_view text) {
    return fmt::format("{}{:08x})", kStubStart, digest_of_cell(text));
}

bool is_stub_of(std::string_view cell, std::string_view text) {
    return cell.starts_with(kStubStart) && cell == stub_for(text);
}

}  // namespace kiln::pipeline
