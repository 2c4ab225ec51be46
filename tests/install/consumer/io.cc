// Prints the length of a path across a map that it decodes, with no app library.

#include <gridreach/gridreach.h>

#include <iostream>

int main() {
  const gridreach::MapFile file =
      gridreach::DecodeMap("size 100000 100000\n0 10 99998 10\n1 20 99999 20\n").value();
  const std::string saved = gridreach::EncodeIndex(gridreach::Index::Build(file.map).value());
  const gridreach::Index index = gridreach::DecodeIndex(saved).value();
  std::cout << gridreach::PathFinder(index).Find({0, 0}, {99'999, 99'999}).value().length() << '\n';
}
