#include "cluster/nats_operator.hpp"

#include <fmt/core.h>
#include <openssl/evp.h>

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <vector>

namespace throng::test {
namespace {

using Octets = std::vector<unsigned char>;

/// Without padding.
std::string spell(const Octets& octets, int bits, std::string_view alphabet) {
  std::string text;
  std::uint32_t held = 0;
  int count = 0;
  for (const unsigned char octet : octets) {
    held = (held << 8U) | octet;
    for (count += 8; count >= bits; count -= bits) {
      text += alphabet[(held >> (count - bits)) % alphabet.size()];
    }
  }
  if (count > 0) {
    text += alphabet[(held << (bits - count)) % alphabet.size()];
  }
  return text;
}

std::string base64_url(const Octets& octets) {
  return spell(octets, 6, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_");
}

Octets octets_of(const std::string& text) {
  return {text.begin(), text.end()};
}

/// Base 32 of the octets and their CRC-16 (XMODEM), low byte first.
std::string nkey(Octets octets) {
  std::uint32_t crc = 0;
  for (const unsigned char octet : octets) {
    crc ^= std::uint32_t{octet} << 8U;
    for (int bit = 0; bit < 8; ++bit) {
      crc = (crc << 1U) ^ ((crc & 0x8000U) != 0 ? 0x1021U : 0U);
    }
  }
  octets.push_back(static_cast<unsigned char>(crc));
  octets.push_back(static_cast<unsigned char>(crc >> 8U));
  return spell(octets, 5, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567");
}

/// An Ed25519 pair. `letter` begins its public name: O, A or U for operator, account or user.
class Signer {
 public:
  explicit Signer(char letter) : kind_(static_cast<unsigned>(letter - 'A')) {}

  std::string name() const {
    return encode({static_cast<unsigned char>(kind_ << 3U)}, EVP_PKEY_get_raw_public_key);
  }

  std::string seed() const {
    return encode({static_cast<unsigned char>((unsigned{'S' - 'A'} << 3U) | (kind_ >> 2U)),
                   static_cast<unsigned char>(kind_ << 6U)},
                  EVP_PKEY_get_raw_private_key);
  }

  /// A JWT about `subject`, whose `nats` claim has these fields.
  std::string vouch(const Signer& subject, std::string_view fields) const {
    const std::string claims =
        fmt::format(R"({{"iat":1,"iss":"{}","sub":"{}","nats":{{"version":2,{}}}}})", name(),
                    subject.name(), fields);
    const std::string text = base64_url(octets_of(R"({"typ":"JWT","alg":"ed25519-nkey"})")) + "." +
                             base64_url(octets_of(claims));
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(),
                                                                     EVP_MD_CTX_free);
    const Octets message = octets_of(text);
    Octets signature(64);
    std::size_t size = signature.size();
    if (EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, key_.get()) != 1 ||
        EVP_DigestSign(context.get(), signature.data(), &size, message.data(), message.size()) !=
            1) {
      throw std::runtime_error("OpenSSL cannot sign with Ed25519");
    }
    return text + "." + base64_url(signature);
  }

 private:
  std::string encode(Octets prefix,
                     int (*get)(const EVP_PKEY*, unsigned char*, std::size_t*)) const {
    std::size_t size = 32;
    prefix.resize(prefix.size() + size);
    get(key_.get(), &prefix[prefix.size() - size], &size);
    return nkey(std::move(prefix));
  }

  unsigned kind_;
  std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key_{
      EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"), EVP_PKEY_free};
};

}  // namespace

NatsOperator make_nats_operator() {
  const Signer owner('O');
  const Signer system('A');
  const Signer account('A');
  const Signer user('U');
  const std::string unlimited = R"("subs":-1,"data":-1,"payload":-1)";
  const std::string limits = R"("type":"account","limits":{"conn":-1,)" + unlimited;
  return {fmt::format("operator: \"{}\"\nsystem_account: {}\nresolver: MEMORY\n"
                      "resolver_preload: {{\n{}: \"{}\"\n{}: \"{}\"\n}}",
                      owner.vouch(owner, R"("type":"operator")"), system.name(), system.name(),
                      owner.vouch(system, limits + "}"), account.name(),
                      owner.vouch(account, limits + R"(,"disk_storage":-1,"streams":-1})")),
          fmt::format("-----BEGIN NATS USER JWT-----\n{}\n------END NATS USER JWT------\n\n"
                      "-----BEGIN USER NKEY SEED-----\n{}\n------END USER NKEY SEED------\n",
                      account.vouch(user, R"("type":"user",)" + unlimited), user.seed())};
}

}  // namespace throng::test
