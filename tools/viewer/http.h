// Just enough of an HTTP server for one page: Boost.Beast's parser, and a thread a connection.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"

namespace gridreach::viewer {

inline constexpr size_t kMaxRequestBytes = size_t{1} << 20;

struct HttpRequest {
  std::string method;
  std::string target;  // The path, and any query.
  std::string host;
  std::optional<std::string> origin;
  std::string body;
};

struct HttpResponse {
  int status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string headers;  // Any others, each with its line end.
  std::string body;

  static HttpResponse Of(const absl::Status& error);
};

class Listener {
 public:
  // Called on many threads at once.
  using Handler = std::function<HttpResponse(HttpRequest)>;

  // Port 0 means any that is free.
  static absl::StatusOr<Listener> OnLoopback(int port);

  int port() const { return port_; }

  // Returns only if the socket fails.
  absl::Status Run(const Handler& handler) const;

 private:
  Listener(std::shared_ptr<const class Socket> socket, int port)
      : socket_(std::move(socket)), port_(port) {}

  std::shared_ptr<const Socket> socket_;
  int port_;
};

}  // namespace gridreach::viewer
