// Prints the length of a path, with the core alone.

#include <gridreach/gridreach.h>

#include <iostream>

int main() {
  gridreach::Map map(gridreach::Rect::OfSize(100'000, 100'000));
  map.Block({0, 10, 99'998, 10});
  map.Block({1, 20, 99'999, 20});
  const gridreach::Index index = gridreach::Index::Build(map).value();
  std::cout << gridreach::PathFinder(index).Find({0, 0}, {99'999, 99'999}).value().length() << '\n';
}
