#pragma once

namespace gridreach {

// Such as "0.1.0".
const char* Version();

}  // namespace gridreach
