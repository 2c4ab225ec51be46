#include "serve.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <thread>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "guard.h"
#include "http.h"
#include "site.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it.

namespace gridreach::viewer {
namespace {

absl::StatusOr<std::string> RandomToken() {
  std::array<char, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) {
    return absl::UnavailableError("the system gave no random bytes for the page's address");
  }
  return absl::BytesToHexString({bytes.data(), bytes.size()});
}

// If there is no browser, the user still has the address.
void OpenInBrowser(std::string address) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
  // Without a display, it would start a text browser in our terminal.
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return;
#endif
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  // In a group of its own, so that Ctrl-C does not close the browser too.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const std::array<char*, 3> arguments = {opener.data(), address.data(), nullptr};
  pid_t child = 0;
  if (posix_spawnp(&child, opener.c_str(), &files, &attributes, arguments.data(), environ) == 0) {
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  }
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
}

}  // namespace

absl::Status Serve(const Request& request, Console& console) {
  // The port first: it is quicker to find taken than a big map is to read.
  const absl::StatusOr<Listener> listener = Listener::OnLoopback(request.port);
  if (!listener.ok()) return listener.status();
  const absl::StatusOr<std::string> token = RandomToken();
  if (!token.ok()) return token.status();
  absl::StatusOr<Session> session = Session::Open(request);
  if (!session.ok()) return session.status();
  // A map that cannot be built is an error here, as in any other command.
  if (const absl::StatusOr<Index> index = session->Snapshot(); !index.ok()) return index.status();

  const Guard guard(listener->port(), *token);
  const auto site = std::make_shared<Site>(*std::move(session));
  if (absl::Status written = console.Write(guard.Address() + "\n"); !written.ok()) return written;
  if (console.is_terminal)
    console.Note("Press Ctrl-C to stop. Edits are kept only if you download them.");
  if (!request.no_browser) OpenInBrowser(guard.Address());
  listener->Run([guard, site](HttpRequest http) {
    const absl::Status admitted = guard.Admit(http);
    return admitted.ok() ? site->Respond(http) : HttpResponse::Of(admitted);
  });
}

}  // namespace gridreach::viewer
