#include "tests/support/samples.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "formats/png/png.h"

namespace kiln::testing {
namespace {

std::string escaped(const std::string& text) {
    std::string xml;
    for (const char letter : text) {
        const bool is_special = std::string_view("<>&\n\r").find(letter) != std::string_view::npos;
        xml += is_special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
    }
    return xml;
}

}  // namespace

std::string workbook_xml(const std::string& content) {
    return fmt::format(
        "<?xml version=\"1.0\"?>\n<Workbook xmlns=\"{0}\" xmlns:ss=\"{0}\">\n{1}</Workbook>\n",
        "urn:schemas-microsoft-com:office:spreadsheet", content);
}

std::string worksheet_xml(const std::string& name, const std::string& rows_xml) {
    return fmt::format("<Worksheet ss:Name=\"{}\"><Table>\n{}</Table></Worksheet>\n", name,
                       rows_xml);
}

std::string rows_xml(const SheetRows& rows) {
    std::string xml;
    for (const SheetRow& row : rows) {
        xml += "<Row>";
        for (std::size_t column = 0; column < row.size(); ++column) {
            const bool follows_gap = column > 0 && row[column - 1].empty();
            if (!row[column].empty()) {
                xml += fmt::format(R"(<Cell{}><Data ss:Type="String">{}</Data></Cell>)",
                                   follows_gap ? fmt::format(" ss:Index=\"{}\"", column + 1) : "",
                                   escaped(row[column]));
            }
        }
        xml += "</Row>\n";
    }
    return xml;
}

std::string grid(const SheetRows& rows) {
    return workbook_xml(worksheet_xml("Sheet1", rows_xml(rows)));
}

std::string sheet(SheetRows rows) {
    rows.insert(rows.begin(), {"Label", "Text"});
    return grid(rows);
}

formats::Image noise(unsigned seed, std::uint32_t width, std::uint32_t height) {
    std::minstd_rand random(seed + 1);
    const auto next = [&] { return static_cast<std::uint8_t>(random() >> 8); };
    formats::Image image = formats::make_image(width, height);
    for (formats::Pixel& pixel : image.pixels) {
        pixel = {next(), next(), next(), 255};
    }
    return image;
}

formats::Image filled(formats::Pixel pixel, std::uint32_t width, std::uint32_t height) {
    formats::Image image = formats::make_image(width, height);
    std::ranges::fill(image.pixels, pixel);
    return image;
}

std::string tga(const formats::Image& image) {
    const auto width = static_cast<int>(image.width);
    const auto height = static_cast<int>(image.height);
    std::string file = from_bytes({0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    file += from_bytes({width % 256, width / 256, height % 256, height / 256, 32, 8});
    for (std::size_t y = image.height; y > 0; --y) {
        for (const formats::Pixel pixel : image.row(y - 1)) {
            file += from_bytes({pixel.blue, pixel.green, pixel.red, pixel.alpha});
        }
    }
    return file;
}

std::string png(const formats::Image& image) {
    return std::string(text_of(formats::write_png(image)));
}

std::string from_bytes(std::initializer_list<int> bytes) {
    std::string text;
    for (const int byte : bytes) {
        text += static_cast<char>(byte);
    }
    return text;
}

}  // namespace kiln::testing
