#pragma once

#include "gridreach/path.h"
#include "paths/dense/dense.h"
#include "paths/sparse/sparse.h"

namespace gridreach {

// One thread's means to answer path queries: it picks the method, and makes a Path of the result.
class Planner {
 public:
  Planner(Index index, const PathOptions& options);

  absl::StatusOr<Path> Find(Point from, Point to, const Landmarks* landmarks = nullptr);

  const SparseSearch& sparse() const { return sparse_; }

 private:
  void Measure(Path& path) const;
  static void SetLength(Path& path, Length length);

  const Index index_;
  const PathOptions options_;
  const absl::StatusOr<Method> method_;
  SparseSearch sparse_;
  DenseSearch dense_;
};

}  // namespace gridreach
