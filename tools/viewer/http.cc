#include "http.h"

#include <fcntl.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/strand.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <chrono>
#include <thread>

#include "absl/strings/str_cat.h"

namespace gridreach::viewer {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr uint32_t kMaxHeaderBytes = 1 << 16;  // Cookies of other local servers come here too.
constexpr std::chrono::seconds kTimeout(30);
constexpr int kThreads = 8;  // A browser opens six connections.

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
  } catch (const std::exception& error) {  // The system is short of memory or threads.
    return HttpResponse::Of(absl::ResourceExhaustedError(error.what()));
  }
}

HttpResponse Refusal(const ErrorCode& error) {
  if (error == http::error::body_limit || error == http::error::header_limit ||
      error == http::error::buffer_overflow) {
    return {.status = 413,
            .body = absl::StrCat("the request is past the limit of ", kMaxRequestBytes, " bytes")};
  }
  return {.status = 400, .body = "that is not an HTTP request"};
}

// It lives for as long as one of its operations is under way.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Tcp::socket socket, const Listener::Handler& handler)
      : stream_(std::move(socket)), handler_(handler) {}

  void Read() {
    parser_.emplace();
    parser_->header_limit(kMaxHeaderBytes);
    parser_->body_limit(kMaxRequestBytes);
    stream_.expires_after(kTimeout);
    http::async_read(stream_, buffer_, *parser_,
                     beast::bind_front_handler(&Connection::Answer, shared_from_this()));
  }

 private:
  void Answer(ErrorCode error, size_t /*bytes*/) {
    if (error == http::error::end_of_stream || error == beast::error::timeout) return;
    if (error) return Write(Refusal(error), /*keep_alive=*/false);
    // A reply to any other method may be read as having no body.
    const http::verb method = parser_->get().method();
    const bool keep_alive =
        parser_->keep_alive() && (method == http::verb::get || method == http::verb::post);
    Write(Handle(handler_, parser_->release()), keep_alive);
  }

  void Write(HttpResponse response, bool keep_alive) {
    reply_ = {};
    reply_.result(response.status);
    reply_.keep_alive(keep_alive);
    reply_.set("Content-Type", response.type);
    // The page runs only its own scripts, cannot be framed, and never passes on its address.
    reply_.set("Content-Security-Policy",
               "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'");
    reply_.set("Cross-Origin-Resource-Policy", "same-origin");
    reply_.set("Referrer-Policy", "same-origin");
    reply_.set("X-Content-Type-Options", "nosniff");
    reply_.set("Cache-Control", "no-store");
    reply_.body() = std::move(response.body);
    reply_.prepare_payload();
    stream_.expires_after(kTimeout);
    http::async_write(stream_, reply_,
                      beast::bind_front_handler(&Connection::GoOn, shared_from_this()));
  }

  void GoOn(ErrorCode error, size_t /*bytes*/) {
    if (error) return;
    if (reply_.keep_alive()) return Read();
    // Closing with bytes unread would reset the connection, and lose the reply.
    stream_.socket().shutdown(Tcp::socket::shutdown_send, error);
    asio::async_read(stream_, asio::dynamic_buffer(unread_, 16 * kMaxRequestBytes),
                     [self = shared_from_this()](ErrorCode, size_t) {});
  }

  beast::tcp_stream stream_;
  const Listener::Handler& handler_;
  beast::flat_buffer buffer_{2 * size_t{kMaxHeaderBytes}};
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> reply_;
  std::string unread_;
};

}  // namespace

HttpResponse HttpResponse::Of(const absl::Status& error) {
  const int status = absl::IsPermissionDenied(error) ? 403 : absl::IsNotFound(error) ? 404 : 400;
  return {.status = status, .body = std::string(error.message())};
}

struct Listener::Acceptor {
  explicit Acceptor(uint16_t port) : socket(context, {asio::ip::address_v4::loopback(), port}) {}

  void Accept(const Handler& handler) {
    socket.async_accept(asio::make_strand(context), [&](ErrorCode error, Tcp::socket accepted) {
      Accept(handler);
      if (!error) accepted.set_option(Tcp::no_delay(true), error);
      if (!error) std::make_shared<Connection>(std::move(accepted), handler)->Read();
    });
  }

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
  acceptor_->Accept(handler);
  for (int i = 1; i < kThreads; ++i) std::thread([this] { acceptor_->context.run(); }).detach();
  while (true) acceptor_->context.run();
}

}  // namespace gridreach::viewer
