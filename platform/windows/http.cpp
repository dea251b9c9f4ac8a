// GETs by WinHTTP, which knows the user's proxy and the authorities that the system trusts.
#include "platform/http.hpp"

#include <fmt/format.h>

#include <atomic>
#include <future>
#include <memory>

#include "morris/errors.hpp"
#include "platform/reception.hpp"
#include "platform/windows/win32.hpp"
// This header needs windows.h before it.
#include <winhttp.h>

namespace morris {
namespace {

using Internet = std::unique_ptr<void, decltype(&::WinHttpCloseHandle)>;

/// A call that has failed, which ends its own transfer and no other.
struct HttpFailure {
  DWORD code = ::GetLastError();
};

void check_call(BOOL succeeded) {
  if (succeeded == 0) throw HttpFailure();
}

Internet opened(HINTERNET handle) {
  if (handle == nullptr) throw HttpFailure();
  return {handle, ::WinHttpCloseHandle};
}

// The system has no words of its own for the codes of WinHTTP.
std::string cause_of(DWORD code) {
  switch (code) {
    case ERROR_WINHTTP_INVALID_URL:
    case ERROR_WINHTTP_UNRECOGNIZED_SCHEME: return "the URL is malformed";
    case ERROR_WINHTTP_NAME_NOT_RESOLVED: return "the host's name is unknown";
    case ERROR_WINHTTP_CANNOT_CONNECT: return "the host takes no connection";
    case ERROR_WINHTTP_CONNECTION_ERROR:
    case ERROR_WINHTTP_INVALID_SERVER_RESPONSE: return broken_off;
    case ERROR_WINHTTP_SECURE_FAILURE:
    case ERROR_WINHTTP_SECURE_CHANNEL_ERROR: return "the host's certificate or encryption is not trusted";
    case ERROR_WINHTTP_REDIRECT_FAILED: return "a redirect leads in circles, or drops the encryption";
    default: return windows_error(code).message();
  }
}

/// The session keeps the connections for all threads, and lasts as long as the process.
HINTERNET http_session() {
  static HINTERNET session =
      opened(::WinHttpOpen(L"morris", WINHTTP_ACCESS_TYPE_AUTOMATIC_PROXY, nullptr, nullptr, 0)).release();
  return session;
}

/// One GET, whose calls wait.
class HttpGet {
 public:
  HttpGet(const Transfer& transfer, std::chrono::milliseconds patience) {
    const std::wstring url = to_utf16(transfer.url.substr(0, transfer.url.find('#')));
    // A length other than 0 asks for that part. The path is followed by the query.
    URL_COMPONENTSW parts{.dwStructSize = sizeof parts,
                          .dwHostNameLength = 1,
                          .dwUserNameLength = 1,
                          .dwPasswordLength = 1,
                          .dwUrlPathLength = 1};
    check_call(::WinHttpCrackUrl(url.c_str(), 0, 0, &parts));
    const auto part = [](const wchar_t* text, DWORD length) { return std::wstring(text, text + length); };
    connection_ = opened(::WinHttpConnect(
        http_session(), part(parts.lpszHostName, parts.dwHostNameLength).c_str(), parts.nPort, 0));
    request_ =
        opened(::WinHttpOpenRequest(connection_.get(), L"GET", parts.lpszUrlPath, nullptr, nullptr, nullptr,
                                    parts.nScheme == INTERNET_SCHEME_HTTPS ? WINHTTP_FLAG_SECURE : 0));
    if (parts.dwUserNameLength != 0) {
      check_call(::WinHttpSetCredentials(request_.get(), WINHTTP_AUTH_TARGET_SERVER,
                                         WINHTTP_AUTH_SCHEME_BASIC,
                                         part(parts.lpszUserName, parts.dwUserNameLength).c_str(),
                                         part(parts.lpszPassword, parts.dwPasswordLength).c_str(), nullptr));
    }
    const auto limit = static_cast<int>(patience.count());
    check_call(::WinHttpSetTimeouts(request_.get(), limit, limit, limit, limit));
    set(WINHTTP_OPTION_RECEIVE_RESPONSE_TIMEOUT, limit);
    set(WINHTTP_OPTION_MAX_HTTP_AUTOMATIC_REDIRECTS, most_redirects);
    set(WINHTTP_OPTION_DISABLE_FEATURE, WINHTTP_DISABLE_COOKIES);
    // A host that asks for the user's login to Windows does not get it.
    set(WINHTTP_OPTION_AUTOLOGON_POLICY, WINHTTP_AUTOLOGON_SECURITY_LEVEL_HIGH);
    const std::wstring range =
        to_utf16(fmt::format("Range: bytes={}-{}", transfer.offset, transfer.offset + transfer.size - 1));
    const bool ranged = transfer.size != 0;
    check_call(::WinHttpSendRequest(request_.get(), ranged ? range.c_str() : nullptr,
                                    ranged ? static_cast<DWORD>(range.size()) : 0, nullptr, 0, 0, 0));
    check_call(::WinHttpReceiveResponse(request_.get(), nullptr));
  }

  /// The number in a header of the reply, or 0.
  [[nodiscard]] std::uint64_t number(DWORD header) const {
    std::wstring text(32, 0);
    DWORD bytes = 60;
    ::WinHttpQueryHeaders(request_.get(), header, nullptr, text.data(), &bytes, nullptr);
    return std::wcstoull(text.c_str(), nullptr, 10);
  }

  /// The next piece of the body, which is empty at the end.
  std::span<const std::uint8_t> read() {
    DWORD size = 0;
    check_call(::WinHttpQueryDataAvailable(request_.get(), &size));
    piece_.resize(size);
    if (size != 0) check_call(::WinHttpReadData(request_.get(), piece_.data(), size, &size));
    return {piece_.data(), size};
  }

 private:
  void set(DWORD option, DWORD value) const {
    ::WinHttpSetOption(request_.get(), option, &value, sizeof value);
  }

  Internet connection_{nullptr, ::WinHttpCloseHandle};
  Internet request_{nullptr, ::WinHttpCloseHandle};
  std::vector<std::uint8_t> piece_;
};

/// Once one transfer has `stalled`, the others do not wait as long again.
void run_transfer(Transfer& transfer, std::atomic<bool>& stalled) {
  StallWatch watch;
  try {
    if (stalled) throw HttpFailure{ERROR_WINHTTP_TIMEOUT};
    HttpGet get(transfer, watch.patience());
    transfer.status = static_cast<int>(get.number(WINHTTP_QUERY_STATUS_CODE));
    const std::uint64_t stated_length = get.number(WINHTTP_QUERY_CONTENT_LENGTH);
    Reception reception(transfer);
    for (auto piece = get.read(); !piece.empty(); piece = get.read()) {
      reception.take(piece, stated_length);
      if (reception.is_stopped()) return;
      if (watch.has_stalled(reception.received())) throw HttpFailure{ERROR_WINHTTP_TIMEOUT};
    }
    if (reception.received() < stated_length) throw HttpFailure{ERROR_WINHTTP_CONNECTION_ERROR};
  } catch (const HttpFailure& failure) {
    const bool timed_out = failure.code == ERROR_WINHTTP_TIMEOUT || failure.code == WSAETIMEDOUT;
    if (timed_out) stalled = true;
    transfer.failure = timed_out ? watch.complaint() : cause_of(failure.code);
  }
}

}  // namespace

void run_transfers(std::span<Transfer> transfers) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> stalled = false;
  const auto work = [&] {
    for (std::size_t i = next++; i < transfers.size(); i = next++) run_transfer(transfers[i], stalled);
  };
  // A drain must run on the caller's thread. It takes large ranges, which one connection brings fast enough.
  const bool drains =
      std::ranges::any_of(transfers, [](const Transfer& each) { return each.drain != nullptr; });
  const std::size_t threads = drains ? 1 : std::min<std::size_t>(transfers.size(), connections_per_host);
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < threads) helpers.push_back(std::async(work));
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace morris
