// Reads a Shapefile, so the library must find its GDAL module.

#include <gridreach/gridreach.h>

#include <iostream>

int main(int count, char** arguments) {
  if (count != 2) return 2;
  const absl::StatusOr<gridreach::Index> index = gridreach::OpenIndex(
      arguments[1], {.resolution = 1, .extent = {{{0, 0}, {100'000, 100'000}}}});
  if (!index.ok()) {
    std::cerr << index.status() << '\n';
    return 1;
  }
  std::cout << gridreach::PathFinder(*index).Find({0, 0}, {99'999, 99'999})->length() << '\n';
}
