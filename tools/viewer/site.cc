#include "site.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "assets.h"

namespace gridreach::viewer {
namespace {

HttpResponse PageFile(const std::string& name) {
  const std::string_view bytes = Asset(name);
  if (bytes.empty()) return HttpResponse::Of(absl::NotFoundError("the viewer has no such page"));
  const char* type = absl::EndsWith(name, ".html")  ? "html"
                     : absl::EndsWith(name, ".css") ? "css"
                                                    : "javascript";
  return {.type = absl::StrCat("text/", type, "; charset=utf-8"), .body = std::string(bytes)};
}

}  // namespace

HttpResponse Site::Respond(const HttpRequest& request) {
  const std::string target = request.target.substr(0, request.target.find('?'));
  if (request.method == "GET") return PageFile(target.empty() ? "index.html" : target);
  if (request.method == "POST") {
    if (target == "ask") return Await(jobs_.Start(request.body), /*stop=*/false);
    const std::pair<std::string, std::string> parts = absl::StrSplit(target, '/');
    if (int64_t job = 0;
        (parts.first == "wait" || parts.first == "stop") && absl::SimpleAtoi(parts.second, &job)) {
      return Await(job, parts.first == "stop");
    }
  }
  return HttpResponse::Of(absl::NotFoundError("the viewer takes no such request"));
}

// A tile's pixels go as they are: on loopback, that is many times faster than compressing them.
HttpResponse Site::Await(int64_t job, bool stop) {
  const absl::StatusOr<Jobs::News> news = jobs_.Await(job, stop);
  if (!news.ok()) return HttpResponse::Of(news.status());
  if (!news->answer) return {.status = 202, .type = "application/json", .body = news->progress};
  return {.type = "application/octet-stream",
          .body = absl::StrCat(news->answer->json, "\n", news->answer->bytes)};
}

}  // namespace gridreach::viewer
