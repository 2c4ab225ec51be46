// Prints the length of a path across the map that it is given.

#include <gridreach/gridreach.h>

#include <iostream>

#ifdef BOOST_CONFIG_HPP
#error "the public headers must not include Boost"
#endif

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const gridreach::Index index = gridreach::OpenIndex(argv[1]).value();
  std::cout << gridreach::PathFinder(index).Find({0, 0}, {99'999, 99'999}).value().length() << '\n';
}
