// The maps and queries that are measured, and the baseline that most are measured against.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "gridreach/gridreach.h"
#include "suite.h"

namespace gridreach::bench {

// By name; workloads.cc has the list. Each is made on first use, and kept.
const Map& MapOf(const std::string& workload);
const Index& IndexOf(const std::string& workload, Diagonal diagonal = Diagonal::kNever);

std::vector<Query> UniformQueries(const Map& map, size_t count);
// Each end is within two cells of the corner of a random obstacle.
std::vector<Query> NearQueries(const Map& map, size_t count);

// Times std::sort of one 64-bit key an obstacle, from a random order.
std::string TimeSort(Suite& suite, const std::string& workload);
// Times Index::Build from the filled Map.
std::string TimeBuild(Suite& suite, const std::string& workload, int threads = 1);

// On the heap.
double BytesInUse();

// One byte a cell, row by row: 1 if it is free.
std::vector<uint8_t> FreeCells(const Map& map);

// Those of `workloads` that do not need real data, unless GRIDREACH_DATA is set.
std::vector<std::string> Available(std::vector<std::string> workloads);

// A file that lasts until the benchmark ends. `make` writes it on first use.
std::string Scratch(const std::string& name,
                    const std::function<void(const std::string&)>& make = {});
// A workload as an obstacle list.
std::string ListOf(const std::string& workload);

// In the folder that GRIDREACH_DATA names. None if that is not set.
std::vector<std::filesystem::path> MovingAiMaps();
std::filesystem::path DataFile(const std::string& name);

}  // namespace gridreach::bench
