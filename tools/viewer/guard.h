#pragma once

#include <string>

#include "absl/status/status.h"
#include "http.h"

namespace gridreach::viewer {

// Keeps other sites in the same browser, and other users of the machine, from the map.
//
// Neither knows the token. A site that points its own name at this machine shows in Host, and one
// that calls this address from its own page shows in Origin.
class Guard {
 public:
  Guard(int port, std::string token) : port_(port), token_(std::move(token)) {}

  // Of the page.
  std::string Address() const;

  // If it lets the request in, it takes the token off the front of the target.
  absl::Status Admit(HttpRequest& request) const;

 private:
  int port_;
  std::string token_;
};

}  // namespace gridreach::viewer
