// Reads rasters and vector layers.

#include <ogrsf_frmts.h>

#include <algorithm>

#include "gdal/module.h"
#include "gdal/offline_thread.h"

namespace gridreach {
namespace {

SampleType SampleTypeOf(GDALRasterBand& band) {
  using enum SampleType;
  const GDALDataType stored = band.GetRasterDataType();
  Require(GDALDataTypeIsComplex(stored) == 0, "the band holds complex numbers");
  const char* const pixel_type =
      stored == GDT_Byte ? band.GetMetadataItem("PIXELTYPE", "IMAGE_STRUCTURE") : nullptr;
  if (pixel_type != nullptr && EQUAL(pixel_type, "SIGNEDBYTE")) return kInt8;
  for (const SampleType type : {kUint8, kUint16, kInt16, kInt32, kFloat32}) {
    if (GdalTypeOf(type) == stored) return type;
  }
  return kFloat64;
}

// Null if there is none, or if it would only repeat the no-data value.
GDALRasterBand* MaskOf(GDALRasterBand& band, GDALDataset& dataset) {
  if (band.GetMaskFlags() != GMF_ALL_VALID && band.GetMaskFlags() != GMF_NODATA)
    return band.GetMaskBand();
  // GDAL takes only some types of alpha for a mask, but gdalwarp writes it in any.
  for (GDALRasterBand* other : dataset.GetBands()) {
    if (other != &band && other->GetColorInterpretation() == GCI_AlphaBand) return other;
  }
  return nullptr;
}

// Whole rows of blocks, so that each block is unpacked once; unless those would take too much
// memory.
int32_t RowsPerRead(int64_t row_bytes, int64_t block_height) {
  constexpr int64_t kLeastBytes = int64_t{1} << 22;  // Each read costs two switches of thread.
  constexpr int64_t kMostBytes = int64_t{1} << 27;
  const int64_t blocks = std::max<int64_t>(1, kLeastBytes / (row_bytes * block_height));
  return static_cast<int32_t>(
      std::max<int64_t>(1, std::min(blocks * block_height, kMostBytes / row_bytes)));
}

// The variable or table that ends a name such as NETCDF:"/a/b.nc":height.
std::string ShortNameOf(const std::string& part) {
  const std::string name = part.substr(part.rfind(':') + 1);
  return name.substr(std::min(name.find_first_not_of('/'), name.size()));
}

double CostOf(const OGRFeature& feature) {
  const int field = feature.GetFieldIndex("cost");
  const char* const text = field < 0 ? "" : feature.GetFieldAsString(field);
  Require(CPLGetValueType(text) != CPL_VALUE_STRING,
          "feature " + std::to_string(feature.GetFID()) + " has no number in a field \"cost\"");
  return feature.GetFieldAsDouble(field);
}

class GdalFile : public GisFile {
 public:
  ~GdalFile() override {
    thread_.Run([&] { dataset_.reset(); });
  }

  GisError Open(const std::string& name) {
    return thread_.Run([&] {
      // The @ is for the drivers that have no such option.
      constexpr std::array<const char*, 3> kOptions = {"@WRITE_GFS=NO", "@DOWNLOAD_SCHEMA=NO"};
      dataset_.reset(GDALDataset::Open(name.c_str(),
                                       GDAL_OF_RASTER | GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR,
                                       nullptr, kOptions.data()));
      Require(dataset_ != nullptr, "GDAL cannot open it");
      thread_.Forgive();
      ListContents();
    });
  }

  const GisContents& contents() const override { return contents_; }
  GisError OpenPart(size_t place) override { return Open(std::string(parts_[place])); }

  GisError OpenBand(size_t place, GisBand& about) override {
    return thread_.Run([&] {
      band_ = bands_[place];
      mask_ = MaskOf(*band_, *dataset_);
      about = {.width = band_->GetXSize(),
               .height = band_->GetYSize(),
               .type = SampleTypeOf(*band_),
               .has_mask = mask_ != nullptr,
               .scale = band_->GetScale(),
               .offset = band_->GetOffset(),
               .crs = CrsOf(dataset_->GetSpatialRef())};
      type_ = GdalTypeOf(about.type);
      int block_width = 0;
      int block_height = 0;
      band_->GetBlockSize(&block_width, &block_height);
      Require(block_width > 0 && block_height > 0 && about.width > 0, "the band has no cells");
      about.rows_per_read =
          RowsPerRead(int64_t{about.width} * GDALGetDataTypeSizeBytes(type_), block_height);
      int has_no_data = 0;
      const double no_data = band_->GetNoDataValue(&has_no_data);
      if (has_no_data != 0) about.no_data = no_data;
      // GDAL gives this for a raster that is nowhere.
      constexpr GeoTransform kNone = {0, 1, 0, 0, 0, 1};
      if (GeoTransform t = kNone;
          GDALGetGeoTransform(dataset_.get(), t.data()) == CE_None && t != kNone) {
        about.transform = t;
      }
      about.has_control_points = dataset_->GetGCPCount() > 0 ||
                                 dataset_->GetMetadata("RPC") != nullptr ||
                                 dataset_->GetMetadata("GEOLOCATION") != nullptr;
    });
  }

  void StartRows(int32_t first, int32_t count, void* samples, uint8_t* mask) override {
    thread_.Start([=, this] {
      ReadBand(*band_, type_, first, count, static_cast<char*>(samples));
      if (mask != nullptr) ReadBand(*mask_, GDT_Byte, first, count, reinterpret_cast<char*>(mask));
    });
  }

  GisError WaitForRows() override { return thread_.Wait(); }

  GisError OpenLayer(size_t place, GisCrs& crs) override {
    return thread_.Run([&] {
      layer_ = layers_[place];
      layer_->ResetReading();
      crs = CrsOf(layer_->GetSpatialRef());
    });
  }

  GisError ReadShapes(std::vector<Shape>& shapes, std::vector<double>* costs, bool& more) override {
    return thread_.Run([&] {
      constexpr int kFeaturesAtOnce = 1024;
      for (int i = 0; i < kFeaturesAtOnce; ++i) {
        const OGRFeatureUniquePtr feature(layer_->GetNextFeature());
        more = feature != nullptr;
        if (!more) return;
        if (const OGRGeometry* geometry = feature->GetGeometryRef()) AddShapes(*geometry, shapes);
        if (costs != nullptr && costs->size() < shapes.size())
          costs->resize(shapes.size(), CostOf(*feature));
      }
    });
  }

 private:
  void ListContents() {
    contents_ = {};
    parts_.clear();
    bands_.clear();
    layers_.clear();
    for (GDALRasterBand* band : dataset_->GetBands()) {
      if (band->GetColorInterpretation() == GCI_AlphaBand && dataset_->GetRasterCount() > 1)
        continue;
      bands_.push_back(band);
      contents_.bands.push_back(std::to_string(band->GetBand()));
    }
    while (bands_.empty()) {
      const std::string key = "SUBDATASET_" + std::to_string(parts_.size() + 1) + "_NAME";
      const char* const part = CSLFetchNameValue(dataset_->GetMetadata("SUBDATASETS"), key.c_str());
      if (part == nullptr) break;
      contents_.parts.push_back(ShortNameOf(parts_.emplace_back(part)));
    }
    for (OGRLayer* layer : dataset_->GetLayers()) {
      if (layer->GetGeomType() == wkbNone) continue;
      layers_.push_back(layer);
      contents_.layers.emplace_back(layer->GetName());
    }
    const CPLStringList files(dataset_->GetFileList());
    for (int i = 0; i < files.size(); ++i) contents_.files.emplace_back(files[i]);
  }

  void ReadBand(GDALRasterBand& band, GDALDataType type, int first, int count, char* rows) {
    int block_width = 0;
    int block_height = 0;
    band.GetBlockSize(&block_width, &block_height);
    const int64_t width = band.GetXSize();
    const int64_t size = GDALGetDataTypeSizeBytes(type);
    const bool ends_blocks = (first + count) % block_height == 0;
    const auto check = [](CPLErr result) {
      Require(result == CE_None, "GDAL cannot read its cells");
    };

    // Strips are laid out as the rows are, so they need no copy.
    if (block_width == width && type == band.GetRasterDataType() && first % block_height == 0 &&
        ends_blocks) {
      for (int y = 0; y < count; y += block_height) {
        check(band.ReadBlock(0, (first + y) / block_height, rows + y * width * size));
      }
      if (dataset_->GetRasterCount() > 1) DropBlocks(band);
      return;
    }
    // A few blocks at a time, and then they are dropped, so GDAL's cache stays small and warm.
    constexpr int64_t kCellsAtOnce = 1 << 18;
    const int64_t step = block_width * std::max<int64_t>(1, kCellsAtOnce / count / block_width);
    for (int64_t x = 0; x < width; x += step) {
      const int columns = static_cast<int>(std::min(step, width - x));
      check(band.RasterIO(GF_Read, static_cast<int>(x), first, columns, count, rows + x * size,
                          columns, count, type, size, size * width, nullptr));
      if (ends_blocks) DropBlocks(band);
    }
  }

  // Reading one band may have unpacked the others.
  void DropBlocks(GDALRasterBand& read) {
    read.FlushCache();
    for (GDALRasterBand* band : dataset_->GetBands()) band->FlushCache();
  }

  OfflineThread thread_;
  GDALDatasetUniquePtr dataset_;
  GisContents contents_;
  std::vector<std::string> parts_;  // These three are in the order of contents_.
  std::vector<GDALRasterBand*> bands_;
  std::vector<OGRLayer*> layers_;

  GDALRasterBand* band_ = nullptr;
  GDALRasterBand* mask_ = nullptr;
  GDALDataType type_ = GDT_Unknown;
  OGRLayer* layer_ = nullptr;
};

}  // namespace

GisError OpenGdalFile(const std::string& path, std::unique_ptr<GisFile>& file) {
  auto opened = std::make_unique<GdalFile>();
  GisError error = opened->Open(path);
  file = std::move(opened);
  return error;
}

}  // namespace gridreach
