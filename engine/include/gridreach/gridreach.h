// The whole library.

#pragma once

#include "gridreach/draw.h"
#include "gridreach/frame.h"
#include "gridreach/generate.h"
#include "gridreach/geometry.h"
#include "gridreach/index.h"
#include "gridreach/io.h"
#include "gridreach/limits.h"
#include "gridreach/live.h"
#include "gridreach/map.h"
#include "gridreach/model.h"
#include "gridreach/path.h"
#include "gridreach/roads.h"
#include "gridreach/version.h"
#include "gridreach/watcher.h"
