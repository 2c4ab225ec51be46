#pragma once

#include "draw/view.h"
#include "gridreach/draw.h"

namespace gridreach {

Colour Mix(Colour from, Colour to, float share);

// A picture being painted. Whatever falls outside it is ignored.
class Canvas {
 public:
  explicit Canvas(const View& view);

  Colour& colour(size_t pixel) { return picture_.colours[pixel]; }
  char& symbol(size_t pixel) { return picture_.symbols[pixel]; }

  // Paints rectangles of pixels, each grown by `margin`. A symbol of 0 leaves the old ones.
  void Fill(std::vector<Rect> rects, int32_t margin, Colour colour, char symbol, float opacity = 1);
  // Paints the pixels within `radius` of `centre`: a disc, or with `diamond` a diamond.
  void Dot(Point centre, float radius, bool diamond, Colour colour, char symbol);

  Picture Finish(bool upside_down) &&;

 private:
  void Paint(size_t pixel, Colour colour, char symbol, float opacity);

  const View& view_;
  Picture picture_;
};

}  // namespace gridreach
