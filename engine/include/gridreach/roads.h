// Shortest routes on a weighted graph.
//
//   gridreach::RoadGraph::Builder builder;
//   builder.AddRoad("Aston", "Brook", 12.5);
//   const gridreach::RoadGraph graph = std::move(builder).Build();
//   gridreach::Router(graph).Find("Aston", "Brook")->length;

#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/model.h"

namespace gridreach {

struct RouteQuery {
  std::string from;
  std::string to;
};

struct Route {
  // A name that is not in the graph gives kStartOutside or kGoalOutside.
  Outcome outcome = Outcome::kUnreachable;
  double length = std::numeric_limits<double>::infinity();
  std::vector<std::string> nodes;
};

// Immutable, cheap to copy, and safe to share between threads.
class RoadGraph {
 public:
  class Builder {
   public:
    explicit Builder(bool directed = false);
    Builder(Builder&&) noexcept;
    Builder& operator=(Builder&&) noexcept;
    ~Builder();

    // Roads may repeat and loop. Fails for a weight that is negative or not finite.
    absl::Status AddRoad(const std::string& from, const std::string& to, double weight = 1);
    // Makes the names "1" to `count` nodes, whether or not a road meets them. They take no memory.
    // Nodes with other names stay.
    void AddNumberedNodes(int64_t count);

    RoadGraph Build() &&;

   private:
    struct Draft;
    std::unique_ptr<Draft> draft_;
  };

  int64_t node_count() const;
  // A two-way road is two arcs.
  int64_t arc_count() const;

  // The method that will run, or why the one asked for is not exact for this graph.
  absl::StatusOr<Method> ChooseMethod(Method asked) const;

  // Answers a batch on several threads: 0 means one a core. One search answers all the queries
  // that share a start or a goal. Under kAuto, once the batches on this graph would repay it, it
  // makes and keeps up to 512 MiB of tables that answer with no search. So of equally short routes
  // it may give another than Router does, or than it did before.
  absl::StatusOr<std::vector<Route>> FindRoutes(std::span<const RouteQuery> queries,
                                                Method method = Method::kAuto,
                                                int threads = 0) const;

 private:
  friend class Router;
  struct Data;
  explicit RoadGraph(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

// One for each thread. A search stops at the goal, and its cost follows what it has explored.
class Router {
 public:
  explicit Router(RoadGraph graph, Method method = Method::kAuto);
  Router(const Router&);
  Router& operator=(const Router&);
  Router(Router&&) noexcept;
  Router& operator=(Router&&) noexcept;
  ~Router();

  absl::StatusOr<Route> Find(const std::string& from, const std::string& to);

 private:
  RoadGraph graph_;
  Method method_;
  std::unique_ptr<struct RouteSearch> search_;
};

}  // namespace gridreach
