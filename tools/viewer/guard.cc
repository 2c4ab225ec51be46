#include "guard.h"

#include "absl/strings/str_cat.h"

namespace gridreach::viewer {
namespace {

// In a time that does not tell how much of it matched.
bool StartsWithSecret(const std::string& text, const std::string& secret) {
  if (text.size() < secret.size()) return false;
  int differences = 0;
  for (size_t i = 0; i < secret.size(); ++i) differences |= text[i] ^ secret[i];
  return differences == 0;
}

}  // namespace

std::string Guard::Address() const {
  return absl::StrCat("http://127.0.0.1:", port_, "/", token_, "/");
}

absl::Status Guard::Admit(HttpRequest& request) const {
  constexpr int kUnspokenPort = 80;
  const std::string port = port_ == kUnspokenPort ? "" : absl::StrCat(":", port_);
  if (request.host != "127.0.0.1" + port && request.host != "localhost" + port) {
    return absl::PermissionDeniedError(
        "the viewer answers only to 127.0.0.1 and localhost, on its own port");
  }
  if (request.origin && *request.origin != "http://" + request.host) {
    return absl::PermissionDeniedError("the viewer answers only its own page");
  }
  const std::string prefix = absl::StrCat("/", token_, "/");
  if (!StartsWithSecret(request.target, prefix)) {
    return absl::PermissionDeniedError(
        "open the whole address that gridreach view printed; it changes with each run");
  }
  request.target.erase(0, prefix.size());
  return absl::OkStatus();
}

}  // namespace gridreach::viewer
