// What the page's scripts are given. web/data.js declares the same types for them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kiln::pipeline::page {

/// A glyph's picture.
struct Shape {
    int width = 0;
    std::string coverage;  ///< A byte for each pixel, in base64.
};

enum class Ink { kPlain, kStyled, kExcess };

/// A text in its box, in pixels. All is 0 for a problem without one.
struct Drawing {
    int width = 0;
    int box_height = 0;
    int height = 0;
    std::vector<int> glyphs;  ///< Four numbers each: a shape's index, left, top and ink.
};

struct Problem {
    bool is_error = false;
    std::string code;
    std::string title;
    std::string message;
    std::string owners;
    std::string kind;
    std::string language;
    std::string file;
    int line = 0;
    std::string sheet;
    std::string cell;
    std::string label;
    std::string text;
    std::string source;
    std::string excess;
    Drawing drawing;
    std::size_t more = 0;  ///< Those like it for which the page has no room.
};

struct Language {
    std::string tag;
    std::size_t done = 0;
    std::size_t stale = 0;
    std::size_t missing = 0;
    std::size_t faulty = 0;
    std::size_t words_left = 0;
    std::size_t voices = 0;
    std::size_t voices_missing = 0;
    std::size_t pictures = 0;
    std::size_t pictures_missing = 0;
    std::uint64_t bytes = 0;
};

/// The bytes or microseconds of one thing, or of `count` small ones together.
struct Share {
    std::string name;
    std::string kind;
    std::uint64_t amount = 0;
    std::size_t count = 1;
};

struct Budget {
    std::string name;
    std::string subject;
    std::uint64_t bytes = 0;
    std::uint64_t limit = 0;
    std::vector<Share> largest;
};

/// What every build writes.
struct Build {
    std::string project;
    std::string target;
    std::int64_t time = 0;  ///< In seconds since 1970.
    bool is_published = false;
    std::string failure;        ///< Why the build stopped before it was done, if it did.
    std::string only_language;  ///< For a translator's own page.
    bool is_workbook_old = false;
    std::string source_language;

    std::vector<Problem> problems;
    std::vector<Shape> shapes;
    std::vector<Language> languages;
    std::uint64_t buffer_size = 0;
    std::vector<Budget> budgets;
    std::vector<Share> sizes;
    std::vector<Share> stages;
    std::vector<Share> steps;
};

/// What is known of an asset only from its bytes. Each kind has the fields that apply to it.
struct Facts {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::size_t mips = 0;
    std::string format;
    std::uint64_t memory = 0;
    double error = -1;  ///< The root mean square, of 255. Below 0 if it is not measured.

    std::size_t triangles = 0;
    std::size_t joints = 0;
    std::vector<std::string> clips;
    std::vector<std::string> textures;

    std::string picture;  ///< A data URL.
};

struct Asset {
    std::string name;
    std::string kind;
    std::string file;
    std::uint64_t bytes = 0;
    std::int64_t microseconds = 0;  ///< Of its step, whenever that ran.
    std::vector<std::string> users;
    bool is_unused = false;
    bool is_stand_in = false;
    Facts facts;
};

}  // namespace kiln::pipeline::page
