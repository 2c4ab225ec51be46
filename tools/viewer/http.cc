#include "http.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>

#include "absl/strings/str_cat.h"

namespace gridreach::viewer {

class Socket {
 public:
  explicit Socket(int descriptor) : descriptor_(descriptor) {}
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket() { close(descriptor_); }

  int descriptor() const { return descriptor_; }

  template <typename Value>
  void Set(int level, int option, const Value& value) const {
    setsockopt(descriptor_, level, option, &value, sizeof value);
  }

  // Appends what arrives next. False at the end, or after too long a wait.
  bool Receive(std::string& bytes) const {
    std::array<char, 1 << 14> chunk;
    const ssize_t count = recv(descriptor_, chunk.data(), chunk.size(), 0);
    if (count > 0) bytes.append(chunk.data(), count);
    return count > 0 || (count < 0 && errno == EINTR);
  }

  bool Send(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = send(descriptor_, bytes.data(), bytes.size(), 0);
      if (count < 0 && errno != EINTR) return false;
      if (count > 0) bytes.remove_prefix(count);
    }
    return true;
  }

 private:
  int descriptor_;
};

namespace {

namespace http = boost::beast::http;
using Parser = http::request_parser<http::string_body>;

constexpr size_t kMaxHeaderBytes = size_t{1}
                                   << 16;  // Cookies of other local servers come here too.
constexpr int kMaxConnections = 64;        // A browser opens six.
constexpr timeval kLongestSilence = {.tv_sec = 30};

// The page runs only its own scripts, cannot be framed, and never passes on its address.
constexpr char kPolicyHeaders[] =
    "Content-Security-Policy: default-src 'self'; img-src 'self' data:; frame-ancestors 'none'\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "Referrer-Policy: same-origin\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Cache-Control: no-store\r\n";

bool Reply(const Socket& socket, const HttpResponse& response, bool keep_alive) {
  const std::string reason(http::obsolete_reason(http::int_to_status(response.status)));
  return socket.Send(absl::StrCat(
             "HTTP/1.1 ", response.status, " ", reason, "\r\nContent-Type: ", response.type,
             "\r\nContent-Length: ", response.body.size(), "\r\n", kPolicyHeaders, response.headers,
             keep_alive ? "" : "Connection: close\r\n", "\r\n")) &&
         socket.Send(response.body);
}

// Feeds `parser` one request. What arrived after that stays in `bytes`.
boost::beast::error_code ReadRequest(const Socket& socket, std::string& bytes, Parser& parser) {
  parser.header_limit(kMaxHeaderBytes);
  parser.body_limit(kMaxRequestBytes);
  while (!parser.is_done()) {
    boost::beast::error_code error = http::error::need_more;
    if (!bytes.empty()) {
      error = {};
      bytes.erase(0, parser.put(boost::asio::buffer(bytes), error));
    }
    if (error != http::error::need_more) {
      if (error) return error;
    } else if (bytes.size() > kMaxHeaderBytes) {  // The parser has no limit for a chunk's header.
      return http::error::header_limit;
    } else if (!socket.Receive(bytes)) {
      return http::error::end_of_stream;
    }
  }
  return {};
}

void Refuse(const Socket& socket, const boost::beast::error_code& error) {
  const bool is_too_big = error == http::error::body_limit || error == http::error::header_limit;
  Reply(socket,
        is_too_big ? HttpResponse{.status = 413,
                                  .body = absl::StrCat("the request is past the limit of ",
                                                       kMaxRequestBytes, " bytes")}
                   : HttpResponse{.status = 400, .body = "that is not an HTTP request"},
        /*keep_alive=*/false);
  // Closing with bytes unread would reset the connection, and lose the reply.
  shutdown(socket.descriptor(), SHUT_WR);
  std::string unread;
  for (size_t total = 0; total < 16 * kMaxRequestBytes && socket.Receive(unread); unread.clear()) {
    total += unread.size();
  }
}

HttpResponse Handle(const Listener::Handler& handler, Parser::value_type message) {
  HttpRequest request = {.method = std::string(message.method_string()),
                         .target = std::string(message.target()),
                         .host = std::string(message[http::field::host]),
                         .body = std::move(message.body())};
  if (message.count(http::field::origin) > 0)
    request.origin = std::string(message[http::field::origin]);
  try {
    return handler(std::move(request));
  } catch (const std::bad_alloc&) {
    return HttpResponse::Of(absl::ResourceExhaustedError("out of memory"));
  }
}

void Converse(const Socket& socket, const Listener::Handler& handler) try {
  socket.Set(SOL_SOCKET, SO_RCVTIMEO, kLongestSilence);
  socket.Set(SOL_SOCKET, SO_SNDTIMEO, kLongestSilence);
  socket.Set(IPPROTO_TCP, TCP_NODELAY, 1);
  std::string bytes;
  for (bool is_open = true; is_open;) {
    Parser parser;
    const boost::beast::error_code error = ReadRequest(socket, bytes, parser);
    if (error == http::error::end_of_stream) return;
    if (error) return Refuse(socket, error);
    // A reply to any other method may be read as having no body.
    const http::verb method = parser.get().method();
    const bool keep_alive =
        parser.keep_alive() && (method == http::verb::get || method == http::verb::post);
    is_open = Reply(socket, Handle(handler, parser.release()), keep_alive) && keep_alive;
  }
} catch (const std::exception&) {
  return;  // Only this connection is lost, which the page shows as an error.
}

absl::Status SocketError(absl::string_view doing) {
  const char* cure =
      errno == EADDRINUSE || errno == EACCES ? "; choose another `port`, or none" : "";
  return absl::UnavailableError(absl::StrCat("cannot ", doing, ": ", std::strerror(errno), cure));
}

}  // namespace

HttpResponse HttpResponse::Of(const absl::Status& error) {
  const int status = absl::IsPermissionDenied(error) ? 403 : absl::IsNotFound(error) ? 404 : 400;
  return {.status = status, .body = std::string(error.message())};
}

absl::StatusOr<Listener> Listener::OnLoopback(int port) {
  const std::string doing = absl::StrCat("listen on 127.0.0.1:", port);
  const int descriptor = ::socket(AF_INET, SOCK_STREAM, 0);
  if (descriptor < 0) return SocketError(doing);
  auto socket = std::make_shared<const Socket>(descriptor);
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);  // Or the browser would keep the port.
  socket->Set(SOL_SOCKET, SO_REUSEADDR, 1);
  sockaddr_in address = {};
  address.sin_family = AF_INET;
  address.sin_port = htons(static_cast<uint16_t>(port));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(descriptor, generic, size) != 0 || listen(descriptor, kMaxConnections) != 0 ||
      getsockname(descriptor, generic, &size) != 0) {
    return SocketError(doing);
  }
  return Listener(std::move(socket), ntohs(address.sin_port));
}

absl::Status Listener::Run(const Handler& handler) const {
  constexpr std::chrono::milliseconds kPause(20);
  std::signal(SIGPIPE, SIG_IGN);  // A page may be closed in the middle of a reply.
  const auto shared = std::make_shared<const Handler>(handler);  // Each connection holds a copy.
  while (true) {
    while (shared.use_count() > kMaxConnections) std::this_thread::sleep_for(kPause);
    const int descriptor = accept(socket_->descriptor(), nullptr, nullptr);
    if (descriptor < 0 && (errno == EBADF || errno == EINVAL))
      return SocketError("accept a connection");
    if (descriptor < 0) {  // The client gave up, or the system is short of something.
      std::this_thread::sleep_for(kPause);
      continue;
    }
    try {
      std::thread([client = std::make_unique<Socket>(descriptor), shared] {
        Converse(*client, *shared);
      }).detach();
    } catch (const std::exception&) {
      std::this_thread::sleep_for(kPause);
    }
  }
}

}  // namespace gridreach::viewer
