// An HTTP server for one page: Boost.Beast, on a few threads.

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
  std::string body;

  static HttpResponse Of(const absl::Status& error);
};

class Listener {
 public:
  // Called on several threads at once. It must return soon, as they serve every connection.
  using Handler = std::function<HttpResponse(HttpRequest)>;

  // Port 0 means any that is free.
  static absl::StatusOr<Listener> OnLoopback(int port);

  int port() const;

  [[noreturn]] void Run(const Handler& handler) const;

 private:
  struct Acceptor;

  explicit Listener(std::shared_ptr<Acceptor> acceptor) : acceptor_(std::move(acceptor)) {}

  std::shared_ptr<Acceptor> acceptor_;
};

}  // namespace gridreach::viewer
