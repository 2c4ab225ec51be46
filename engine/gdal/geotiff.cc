// Writes a GeoTIFF. GDAL must seek in it, so it is made in a temporary file that has no name.

#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "gdal/module.h"
#include "gdal/offline_thread.h"

namespace gridreach {
namespace {

class GdalTiff : public GisOutput {
 public:
  ~GdalTiff() override {
    thread_.Run([&] {
      // Otherwise closing a file that was given up would first fill in all its other tiles.
      if (dataset_ != nullptr) dataset_->MarkSuppressOnClose();
      dataset_.reset();
    });
    if (descriptor_ >= 0) close(descriptor_);
  }

  GisError Create(Layout layout) {
    return thread_.Run([&] {
      std::string name = std::filesystem::temp_directory_path() / "gridreach-XXXXXX";
      descriptor_ = mkstemp(name.data());
      Require(descriptor_ >= 0, "cannot make a temporary file such as " + name);
      unlink(name.c_str());
      name = "/proc/self/fd/" + std::to_string(descriptor_);

      static_assert(kTileSide == 256, "GDAL's default");
      constexpr std::array<const char*, 5> kOptions = {"TILED=YES", "COMPRESS=DEFLATE", "ZLEVEL=1",
                                                       "BIGTIFF=IF_SAFER"};
      GDALDriver* const driver = GetGDALDriverManager()->GetDriverByName("GTiff");
      Require(driver != nullptr, "this GDAL cannot write GeoTIFF");
      type_ = GdalTypeOf(layout.type);
      dataset_.reset(GDALDataset::FromHandle(GDALCreate(driver, name.c_str(), layout.width,
                                                        layout.height, 1, type_, kOptions.data())));
      Require(dataset_ != nullptr, "GDAL cannot make the file");
      dataset_->GetRasterBand(1)->SetNoDataValue(layout.no_data);
      if (layout.transform) GDALSetGeoTransform(dataset_.get(), layout.transform->data());
      if (layout.crs.empty()) return;
      const OGRSpatialReference system = SystemNamed(layout.crs);
      dataset_->SetSpatialRef(&system);
    });
  }

  GisError Write(const Rect& part, const void* samples, bool is_flipped) override {
    return thread_.Run([&] {
      const int size = GDALGetDataTypeSizeBytes(type_);
      const int width = static_cast<int>(part.width());
      const int height = static_cast<int>(part.height());
      const int64_t row_size = part.width() * size;
      char* const top = const_cast<char*>(static_cast<const char*>(samples)) +
                        (is_flipped ? (height - 1) * row_size : 0);
      GDALRasterBand& band = *dataset_->GetRasterBand(1);
      Require(band.RasterIO(GF_Write, part.x1, part.y1, width, height, top, width, height, type_,
                            size, is_flipped ? -row_size : row_size, nullptr) == CE_None &&
                  band.FlushCache() == CE_None,
              "GDAL cannot write its cells");
    });
  }

  GisError Read(std::string& bytes) override {
    return thread_.Run([&] {
      dataset_.reset();
      bytes.resize(size_t{1} << 20);
      const ssize_t count = read(descriptor_, bytes.data(), bytes.size());
      Require(count >= 0, "cannot read its temporary file");
      bytes.resize(count);
    });
  }

 private:
  OfflineThread thread_;
  int descriptor_ = -1;
  GDALDatasetUniquePtr dataset_;
  GDALDataType type_ = GDT_Unknown;
};

}  // namespace

GisError CreateGdalTiff(const GisOutput::Layout& layout, std::unique_ptr<GisOutput>& output) {
  auto created = std::make_unique<GdalTiff>();
  GisError error = created->Create(layout);
  output = std::move(created);
  return error;
}

}  // namespace gridreach
