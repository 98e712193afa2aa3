#include "cluster/nats.hpp"

#include <fmt/core.h>
#include <nats/nats.h>

#include <sstream>
#include <vector>

namespace throng::cluster {
namespace {

/// A request that goes to a node that has just died is never answered, so it is soon made again.
constexpr std::int64_t answer_ms = 1000;
constexpr std::int64_t creation_ms = 5000;
constexpr std::int64_t reconnect_ms = 100;
constexpr std::int64_t ping_ms = 1000;
constexpr int unanswered_pings = 3;
constexpr std::chrono::seconds login_pause{1};

template <typename Handle, void (*destroy)(Handle*)>
struct Owned {
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { destroy(handle); }

  Handle* handle = nullptr;
};

using OwnedMessage = Owned<natsMsg, natsMsg_Destroy>;

/// The library's own words, without the place in its source that they begin with.
std::string cause_of(natsStatus status) {
  natsStatus last = NATS_OK;
  const char* detail = nats_GetLastError(&last);
  const std::string_view text = detail != nullptr && last == status ? detail : "";
  const std::size_t start = text.find("): ");
  return without_secrets(start == std::string_view::npos ? natsStatus_GetText(status)
                                                         : std::string(text.substr(start + 3)));
}

void require_answer(natsStatus status, std::string_view stream) {
  if (status != NATS_OK) {
    throw Unreachable(fmt::format("NATS does not serve {}: {}", stream, cause_of(status)));
  }
}

void require_option(natsStatus status, std::string_view flag) {
  if (status != NATS_OK) {
    throw InputError(fmt::format("{}: {}", flag, cause_of(status)));
  }
}

void set_servers(natsOptions* out, const std::string& urls) {
  std::vector<std::string> list;
  std::istringstream items(urls);
  for (std::string url; std::getline(items, url, ',');) {
    if (!is_nats_url(url)) {
      throw InputError(fmt::format("'{}' is not a NATS server; write nats://HOST:PORT or tls://...",
                                   without_secrets(url)));
    }
    list.push_back(url);
  }
  std::vector<const char*> pointers;
  pointers.reserve(list.size());
  for (const std::string& url : list) {
    pointers.push_back(url.c_str());
  }
  require_option(natsOptions_SetServers(out, pointers.data(), static_cast<int>(pointers.size())),
                 "--cluster");
}

void set_identity(natsOptions* out, const NatsOptions& options) {
  if (options.certificate.empty() != options.key.empty()) {
    throw InputError("a certificate for NATS needs both --nats-cert and --nats-key");
  }
  if (!options.ca.empty() || !options.key.empty() || options.urls.starts_with("tls://")) {
    require_option(natsOptions_SetSecure(out, true), "TLS");
  }
  if (!options.ca.empty()) {
    require_option(natsOptions_LoadCATrustedCertificates(out, options.ca.c_str()), "--nats-ca");
  }
  if (!options.key.empty()) {
    require_option(
        natsOptions_LoadCertificatesChain(out, options.certificate.c_str(), options.key.c_str()),
        "--nats-cert");
  }
  if (!options.credentials.empty()) {
    require_option(
        natsOptions_SetUserCredentialsFromFiles(out, options.credentials.c_str(), nullptr),
        "--nats-credentials");
  }
  if (!options.token.empty()) {
    require_option(natsOptions_SetToken(out, options.token.c_str()), "THRONG_NATS_TOKEN");
  }
  if (!options.user.empty()) {
    require_option(natsOptions_SetUserInfo(out, options.user.c_str(), options.password.c_str()),
                   "THRONG_NATS_USER");
  }
}

std::optional<Message> take_message(natsStatus status, const OwnedMessage& message,
                                    const std::string& stream, const std::string& prefix) {
  if (status == NATS_NOT_FOUND) {
    return std::nullopt;
  }
  require_answer(status, stream);
  const std::string_view subject = natsMsg_GetSubject(message.handle);
  const auto size = static_cast<std::size_t>(natsMsg_GetDataLength(message.handle));
  return Message{natsMsg_GetSequence(message.handle),
                 std::string(subject.substr(std::min(prefix.size(), subject.size()))),
                 size == 0 ? std::string() : std::string(natsMsg_GetData(message.handle), size)};
}

jsOptions waiting(std::int64_t milliseconds) {
  jsOptions options;
  jsOptions_Init(&options);
  options.Wait = milliseconds;
  return options;
}

}  // namespace

bool is_nats_url(std::string_view text) {
  return text.starts_with("nats://") || text.starts_with("tls://");
}

std::string without_secrets(std::string urls) {
  for (std::size_t at = urls.find("://"); at != std::string::npos; at = urls.find("://", at + 1)) {
    const std::size_t sign = urls.rfind('@', urls.find("://", at + 1));
    if (sign != std::string::npos && sign > at) {
      urls.erase(at + 3, sign - at - 2);
    }
  }
  return urls;
}

struct Nats::Handles {
  explicit Handles(const NatsOptions& options);

  Owned<natsConnection, natsConnection_Destroy> connection;
  Owned<jsCtx, jsCtx_Destroy> context;
  /// For what may have to wait for an election.
  Owned<jsCtx, jsCtx_Destroy> patient_context;
};

Nats::Handles::Handles(const NatsOptions& options) {
  Owned<natsOptions, natsOptions_Destroy> settings;
  require_option(natsOptions_Create(&settings.handle), "NATS");
  set_servers(settings.handle, options.urls);
  set_identity(settings.handle, options);
  natsOptions_SetName(settings.handle, "throng");
  natsOptions_SetSendAsap(settings.handle, true);
  natsOptions_SetMaxReconnect(settings.handle, -1);
  natsOptions_SetReconnectWait(settings.handle, reconnect_ms);
  natsOptions_SetReconnectJitter(settings.handle, reconnect_ms, reconnect_ms);
  natsOptions_SetPingInterval(settings.handle, ping_ms);
  natsOptions_SetMaxPingsOut(settings.handle, unanswered_pings);
  natsOptions_SetWriteDeadline(settings.handle, creation_ms);
  // Otherwise it prints them. The requests that they spoil fail anyway.
  natsOptions_SetErrorHandler(
      settings.handle, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr);

  const natsStatus status = natsConnection_Connect(&connection.handle, settings.handle);
  if (status != NATS_OK) {
    const std::string failure =
        fmt::format("cannot connect to {}: {}", without_secrets(options.urls), cause_of(status));
    if (status == NATS_NO_SERVER || status == NATS_TIMEOUT || status == NATS_IO_ERROR ||
        status == NATS_SYS_ERROR || status == NATS_CONNECTION_CLOSED) {
      throw Unreachable(failure);
    }
    throw EnvironmentError(failure + "; check the --nats-* flags and the THRONG_NATS_* variables");
  }
  for (const auto& [made, wait_ms] :
       {std::pair{&context.handle, answer_ms}, {&patient_context.handle, creation_ms}}) {
    jsOptions defaults = waiting(wait_ms);
    require_answer(natsConnection_JetStream(made, connection.handle, &defaults), "JetStream");
  }
}

Nats::Nats(const NatsOptions& options)
    : options_(options), handles_(std::make_shared<Handles>(options)) {}

Nats::~Nats() = default;

std::shared_ptr<const Nats::Handles> Nats::handles() {
  const std::scoped_lock lock(mutex_);
  if (!natsConnection_IsClosed(handles_->connection.handle)) {
    return handles_;
  }
  if (std::chrono::steady_clock::now() - failed_at_ > login_pause) {
    try {
      return handles_ = std::make_shared<Handles>(options_);
    } catch (const std::runtime_error& error) {
      failure_ = error.what();
      failed_at_ = std::chrono::steady_clock::now();
    }
  }
  throw Unreachable(failure_);
}

std::uint64_t Nats::max_payload() {
  return static_cast<std::uint64_t>(natsConnection_GetMaxPayload(handles()->connection.handle));
}

Stream Stream::bucket(Nats& nats, const std::string& name) {
  Stream stream(nats, "KV_" + name, "$KV." + name + ".");
  stream.bucket_ = name;
  return stream;
}

std::optional<Stream::Extent> Stream::extent() const {
  Owned<jsStreamInfo, jsStreamInfo_Destroy> info;
  const natsStatus status = js_GetStreamInfo(&info.handle, nats_->handles()->context.handle,
                                             name_.c_str(), nullptr, nullptr);
  if (status == NATS_NOT_FOUND) {
    return std::nullopt;
  }
  require_answer(status, status == NATS_NO_RESPONDERS ? "JetStream, which must be on" : name_);
  const jsStreamState& state = info.handle->State;
  return Extent{state.FirstSeq, state.LastSeq, state.Bytes};
}

void Stream::create(unsigned replicas) const {
  if (extent()) {
    return;
  }
  const auto handles = nats_->handles();
  jsCtx* context = handles->patient_context.handle;
  natsStatus status = NATS_OK;
  if (bucket_.empty()) {
    const std::string subjects = prefix_ + ">";
    const char* list = subjects.c_str();
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = name_.c_str();
    config.Subjects = &list;
    config.SubjectsLen = 1;
    config.Replicas = replicas;
    config.AllowDirect = true;
    status = js_AddStream(nullptr, context, &config, nullptr, nullptr);
  } else {
    kvConfig config;
    kvConfig_Init(&config);
    config.Bucket = bucket_.c_str();
    config.Replicas = static_cast<int>(replicas);
    Owned<kvStore, kvStore_Destroy> store;
    status = js_CreateKeyValue(&store.handle, context, &config);
  }
  // For a bucket, the library gives only the server's words.
  if (status != NATS_OK && cause_of(status).find("non-clustered") != std::string::npos) {
    throw InputError(
        fmt::format("--nats-replicas is {}, but this NATS server is alone; give --nats-replicas 1, "
                    "or run three",
                    replicas));
  }
  require_answer(status, name_);
}

std::optional<std::uint64_t> Stream::append(const std::string& subject, std::string_view bytes,
                                            After after) const {
  jsPubOptions options;
  jsPubOptions_Init(&options);
  options.ExpectLastSeq = after.scope == After::Scope::stream ? after.sequence : 0;
  options.ExpectLastSubjectSeq = after.scope == After::Scope::subject ? after.sequence : 0;
  // This goes by the subject, so all who may write a stream's first message must use the same.
  options.ExpectNoMessage = after.scope != After::Scope::anything && after.sequence == 0;
  Owned<jsPubAck, jsPubAck_Destroy> answer;
  jsErrCode code{};
  const natsStatus status =
      js_Publish(&answer.handle, nats_->handles()->context.handle, (prefix_ + subject).c_str(),
                 bytes.data(), static_cast<int>(bytes.size()), &options, &code);
  if (status != NATS_OK && code == JSStreamWrongLastSequenceErr) {
    return std::nullopt;
  }
  require_answer(status, name_);
  return answer.handle->Sequence;
}

std::optional<Message> Stream::next(std::uint64_t from, const std::string& subject) const {
  const std::string filter = prefix_ + subject;
  jsDirectGetMsgOptions options{std::max<std::uint64_t>(from, 1), filter.c_str(), nullptr};
  OwnedMessage message;
  return take_message(js_DirectGetMsg(&message.handle, nats_->handles()->context.handle,
                                      name_.c_str(), nullptr, &options),
                      message, name_, prefix_);
}

std::optional<Message> Stream::at(std::uint64_t sequence) const {
  OwnedMessage message;
  return take_message(js_GetMsg(&message.handle, nats_->handles()->context.handle, name_.c_str(),
                                sequence, nullptr, nullptr),
                      message, name_, prefix_);
}

std::optional<Message> Stream::last(const std::string& subject) const {
  OwnedMessage message;
  return take_message(js_GetLastMsg(&message.handle, nats_->handles()->context.handle,
                                    name_.c_str(), (prefix_ + subject).c_str(), nullptr, nullptr),
                      message, name_, prefix_);
}

void Stream::drop_before(std::uint64_t sequence) const {
  // A purge up to 0 would take everything.
  if (sequence > 1) {
    jsOptions options = waiting(creation_ms);
    options.Stream.Purge.Sequence = sequence;
    require_answer(
        js_PurgeStream(nats_->handles()->context.handle, name_.c_str(), &options, nullptr), name_);
  }
}

void Stream::drop(const std::string& subject) const {
  const std::string filter = prefix_ + subject;
  jsOptions options = waiting(answer_ms);
  options.Stream.Purge.Subject = filter.c_str();
  require_answer(js_PurgeStream(nats_->handles()->context.handle, name_.c_str(), &options, nullptr),
                 name_);
}

}  // namespace throng::cluster
