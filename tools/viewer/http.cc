#include "http.h"

#include <fcntl.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <chrono>
#include <thread>

#include "absl/strings/str_cat.h"

namespace gridreach::viewer {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr uint32_t kMaxHeaderBytes = 1 << 16;  // Cookies of other local servers come here too.
constexpr int kMaxConnections = 64;            // A browser opens six.

HttpResponse Handle(const Listener::Handler& handler, http::request<http::string_body> message) {
  HttpRequest request = {.method = std::string(message.method_string()),
                         .target = std::string(message.target()),
                         .host = std::string(message[http::field::host]),
                         .body = std::move(message.body())};
  if (message.count(http::field::origin) > 0) {
    request.origin = std::string(message[http::field::origin]);
  }
  try {
    return handler(std::move(request));
  } catch (const std::bad_alloc&) {
    return HttpResponse::Of(absl::ResourceExhaustedError("out of memory"));
  }
}

class Connection {
 public:
  Tcp::socket& socket() { return stream_.socket(); }

  void Converse(const Listener::Handler& handler) {
    socket().set_option(Tcp::no_delay(true));
    for (bool is_open = true; is_open;) {
      http::request_parser<http::string_body> parser;
      parser.header_limit(kMaxHeaderBytes);
      parser.body_limit(kMaxRequestBytes);
      const ErrorCode error =
          Await([&](auto done) { http::async_read(stream_, buffer_, parser, done); });
      if (error == http::error::end_of_stream || error == boost::beast::error::timeout) return;
      if (error) return Refuse(error);
      // A reply to any other method may be read as having no body.
      const http::verb method = parser.get().method();
      const bool keep_alive =
          parser.keep_alive() && (method == http::verb::get || method == http::verb::post);
      is_open = Reply(Handle(handler, parser.release()), keep_alive) && keep_alive;
    }
  }

 private:
  // Runs one operation to its end. Only Beast's asynchronous ones can time out.
  template <typename Start>
  ErrorCode Await(const Start& start) {
    ErrorCode result;
    stream_.expires_after(std::chrono::seconds(30));
    start([&result](ErrorCode error, size_t /*bytes*/) { result = error; });
    context_.restart();
    context_.run();
    return result;
  }

  bool Reply(HttpResponse response, bool keep_alive) {
    http::response<http::string_body> message;
    message.result(response.status);
    message.keep_alive(keep_alive);
    message.set("Content-Type", response.type);
    // The page runs only its own scripts, cannot be framed, and never passes on its address.
    message.set("Content-Security-Policy",
                "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'");
    message.set("Cross-Origin-Resource-Policy", "same-origin");
    message.set("Referrer-Policy", "same-origin");
    message.set("X-Content-Type-Options", "nosniff");
    message.set("Cache-Control", "no-store");
    for (const auto& [name, value] : response.headers) message.set(name, value);
    message.body() = std::move(response.body);
    message.prepare_payload();
    return !Await([&](auto done) { http::async_write(stream_, message, done); });
  }

  void Refuse(const ErrorCode& error) {
    const bool is_too_big = error == http::error::body_limit ||
                            error == http::error::header_limit ||
                            error == http::error::buffer_overflow;
    const std::string too_big =
        absl::StrCat("the request is past the limit of ", kMaxRequestBytes, " bytes");
    Reply({.status = is_too_big ? 413 : 400,
           .body = is_too_big ? too_big : "that is not an HTTP request"},
          /*keep_alive=*/false);
    // Closing with bytes unread would reset the connection, and lose the reply.
    socket().shutdown(Tcp::socket::shutdown_send);
    std::string unread;
    Await([&](auto done) {
      asio::async_read(stream_, asio::dynamic_buffer(unread, 16 * kMaxRequestBytes), done);
    });
  }

  asio::io_context context_;
  boost::beast::tcp_stream stream_{context_};
  boost::beast::flat_buffer buffer_{2 * size_t{kMaxHeaderBytes}};
};

}  // namespace

HttpResponse HttpResponse::Of(const absl::Status& error) {
  const int status = absl::IsPermissionDenied(error) ? 403 : absl::IsNotFound(error) ? 404 : 400;
  return {.status = status, .body = std::string(error.message())};
}

struct Listener::Acceptor {
  explicit Acceptor(uint16_t port) : socket(context, {asio::ip::address_v4::loopback(), port}) {}

  asio::io_context context;
  Tcp::acceptor socket;
};

absl::StatusOr<Listener> Listener::OnLoopback(int port) try {
  auto acceptor = std::make_shared<Acceptor>(port);
  fcntl(acceptor->socket.native_handle(), F_SETFD, FD_CLOEXEC);  // Or the browser would keep it.
  return Listener(std::move(acceptor));
} catch (const boost::system::system_error& error) {
  return absl::UnavailableError(absl::StrCat("cannot listen on 127.0.0.1:", port, ": ",
                                             error.code().message(),
                                             "; choose another `port`, or none"));
}

int Listener::port() const { return acceptor_->socket.local_endpoint().port(); }

void Listener::Run(const Handler& handler) const {
  constexpr std::chrono::milliseconds kPause(20);
  const auto shared = std::make_shared<const Handler>(handler);  // Each connection holds a copy.
  while (true) {
    while (shared.use_count() > kMaxConnections) std::this_thread::sleep_for(kPause);
    try {
      auto connection = std::make_unique<Connection>();
      acceptor_->socket.accept(connection->socket());
      std::thread([connection = std::move(connection), shared] {
        try {
          connection->Converse(*shared);
        } catch (const std::exception&) {
          return;  // Only this connection is lost, which the page shows as an error.
        }
      }).detach();
    } catch (const std::exception&) {  // The system is short of something, for now.
      std::this_thread::sleep_for(kPause);
    }
  }
}

}  // namespace gridreach::viewer
