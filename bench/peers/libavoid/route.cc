// Routes orthogonal connectors with libavoid, and times its search alone. It is a program of its
// own, to be linked with that library.
//
// Its argument is a file of numbers: the cost of a turn; the count of boxes, and each one's x1 y1
// x2 y2; the count of connectors, and each one's two ends. It prints the seconds of a search, and
// then each connector's length with its turns.

#include <libavoid/libavoid.h>

#include <chrono>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <vector>

namespace {

// It leaves out building the visibility graph before the searches, and nudging after them.
class TimedRouter : public Avoid::Router {
 public:
  TimedRouter() : Router(Avoid::OrthogonalRouting) {}

  bool shouldContinueTransactionWithProgress(unsigned /*elapsed*/, unsigned phase,
                                             unsigned /*phases*/, double /*share*/) override {
    if (phase == Avoid::TransactionPhaseRouteSearch)
      starts_.push_back(std::chrono::steady_clock::now());
    return true;
  }

  // The mean of all but the last, whose end is not announced.
  double SecondsPerSearch() const {
    return std::chrono::duration<double>(starts_.back() - starts_.front()).count() /
           static_cast<double>(starts_.size() - 1);
  }

 private:
  std::vector<std::chrono::steady_clock::time_point> starts_;
};

template <typename T>
T Read(std::istream& in) {
  T value{};
  in >> value;
  return value;
}

Avoid::Point ReadPoint(std::istream& in, double shift = 0) {
  return {Read<double>(in) + shift, Read<double>(in) + shift};
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ifstream in(argv[1]);
  TimedRouter router;  // It owns the shapes and connectors.
  const auto turn_cost = Read<double>(in);
  router.setRoutingParameter(Avoid::segmentPenalty, turn_cost);
  // A route may run along a shape's border, so that is on the free cells round the box.
  for (int i = Read<int>(in); i > 0; --i) {
    Avoid::Rectangle box{ReadPoint(in, -1), ReadPoint(in, 1)};
    new Avoid::ShapeRef(&router, box);
  }
  std::vector<Avoid::ConnRef*> connectors(Read<size_t>(in));
  for (auto& connector : connectors)
    connector = new Avoid::ConnRef{&router, ReadPoint(in), ReadPoint(in)};
  router.processTransaction();

  std::cout << std::setprecision(15) << router.SecondsPerSearch() << '\n';
  for (Avoid::ConnRef* connector : connectors) {
    const std::vector<Avoid::Point> corners = connector->route().simplify().ps;
    double length = turn_cost * static_cast<double>(corners.size() - 2);
    for (size_t i = 1; i < corners.size(); ++i)
      length +=
          std::abs(corners[i].x - corners[i - 1].x) + std::abs(corners[i].y - corners[i - 1].y);
    std::cout << length << '\n';
  }
}
