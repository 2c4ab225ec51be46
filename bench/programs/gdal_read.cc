// Has GDAL unpack every block of a raster's first band, and keeps nothing: gdal_read FILE

#include <gdal.h>

#include <vector>

int main(int count, char** arguments) {
  GDALAllRegister();
  GDALDatasetH dataset = count == 2 ? GDALOpen(arguments[1], GA_ReadOnly) : nullptr;
  if (dataset == nullptr) return 2;
  GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
  int width = 0;
  int height = 0;
  GDALGetBlockSize(band, &width, &height);
  std::vector<double> block(static_cast<size_t>(width) * height);
  for (int y = 0; y * height < GDALGetRasterYSize(dataset); ++y) {
    for (int x = 0; x * width < GDALGetRasterXSize(dataset); ++x) {
      if (GDALReadBlock(band, x, y, block.data()) != CE_None) return 2;
    }
  }
  return 0;
}
