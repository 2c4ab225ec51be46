// Pictures as text.

#include "absl/strings/str_cat.h"
#include "gridreach/draw.h"

namespace gridreach {

std::string Picture::ToText() const {
  std::string text;
  for (size_t first = 0; first < symbols.size(); first += width) {
    text.append(&symbols[first], width) += '\n';
  }
  return text;
}

// Each character is an upper half block: its ink is one pixel, and its background the one below.
std::string Picture::ToTerminal() const {
  std::string text;
  for (size_t first = 0; first < colours.size(); first += size_t{2} * width) {
    for (size_t i = first; i < first + width; ++i) {
      for (const size_t pixel : {i, i + width}) {
        if (pixel >= colours.size() || (i > first && colours[pixel] == colours[pixel - 1]))
          continue;
        const Colour c = colours[pixel];
        absl::StrAppend(&text, pixel == i ? "\x1b[38;2;" : "\x1b[48;2;", int{c.red}, ";",
                        int{c.green}, ";", int{c.blue}, "m");
      }
      text += "▀";
    }
    text += "\x1b[0m\n";
  }
  return text;
}

}  // namespace gridreach
