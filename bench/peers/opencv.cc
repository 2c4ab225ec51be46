#ifdef GRIDREACH_HAVE_OPENCV

#include <opencv2/imgproc.hpp>

#include "peers/peers.h"
#include "workloads.h"

namespace gridreach::bench {

RegionCounter OpenCv(const Map& map) {
  cv::setNumThreads(1);
  const cv::Mat image = cv::Mat(FreeCells(map), /*copyData=*/true).reshape(1, map.bounds().y2 + 1);
  return [image] {
    cv::Mat labels;
    return cv::connectedComponents(image, labels, 4) - 1;
  };
}

}  // namespace gridreach::bench

#endif
