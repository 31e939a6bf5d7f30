// What an exported workbook has in place of a text that no cell can hold.
#pragma once

#include <string>
#include <string_view>

namespace kiln::pipeline {

/// Returns the stub for a text. It ends in a digest, so that it still tells which source text a
/// row was translated from.
std::string stub_for(std::string_view text);

/// Returns whether a cell holds the stub for this text.
bool is_stub_of(std::string_view cell, std::string_view text);

}  // namespace kiln::pipeline
