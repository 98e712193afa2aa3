#include "cli/cluster_flags.hpp"

#include <algorithm>
#include <cstdlib>

#include "cluster/site.hpp"

namespace throng::cli {

cluster::NatsOptions ClusterFlags::nats_options() const {
  cluster::NatsOptions options = nats;
  for (const auto& [variable, out] : {std::pair{"THRONG_NATS_TOKEN", &options.token},
                                      {"THRONG_NATS_USER", &options.user},
                                      {"THRONG_NATS_PASSWORD", &options.password}}) {
    const char* value = std::getenv(variable);
    *out = value != nullptr ? value : "";
  }
  return options;
}

std::vector<Option> cluster_options(ClusterFlags& flags) {
  cluster::NatsOptions& nats = flags.nats;
  std::vector<Option> options{
      {"--cluster-name", "NAME", "Among those that share one NATS (default: throng)",
       [&flags](const std::string& text) {
         cluster::check_cluster_name(text);
         flags.name = text;
       }},
      path_option("--nats-credentials", "FILE",
                  "A .creds file; see also THRONG_NATS_TOKEN, THRONG_NATS_USER and "
                  "THRONG_NATS_PASSWORD",
                  nats.credentials),
      path_option("--nats-ca", "FILE", "Reach NATS by TLS, and trust the certificates in this file",
                  nats.ca),
      path_option("--nats-cert", "FILE", "Show NATS this PEM certificate", nats.certificate),
      path_option("--nats-key", "FILE", "Its private key", nats.key)};
  std::transform(options.begin(), options.end(), options.begin(), with_variable);
  return options;
}

Option urls_option(std::string names, std::string help, ClusterFlags& flags) {
  const bool is_flag = names.starts_with('-');
  return {std::move(names), is_flag ? "URLS" : "", std::move(help),
          [&flags](const std::string& text) {
            if (!cluster::is_nats_url(text)) {
              throw InputError("write nats://HOST:PORT, or several with commas between");
            }
            flags.nats.urls = text;
          }};
}

Option zone_option(std::string help, std::string& zone) {
  return {"--zone", "NAME", std::move(help), [&zone](const std::string& text) { zone = text; }};
}

}  // namespace throng::cli
