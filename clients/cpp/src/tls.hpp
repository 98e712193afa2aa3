/// The client's side of TLS, from bytes to bytes. It touches no socket, so it never blocks and
/// never raises SIGPIPE.
#pragma once

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "throng/error.hpp"

namespace throng::client {

class Tls {
 public:
  Tls(std::string address, const std::string& host, const std::string& ca_file)
      : address_(std::move(address)) {
    const std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> context(SSL_CTX_new(TLS_client_method()),
                                                               &SSL_CTX_free);
    if (ca_file.empty()
            ? SSL_CTX_set_default_verify_paths(context.get()) != 1
            : SSL_CTX_load_verify_locations(context.get(), ca_file.c_str(), nullptr) != 1) {
      ERR_clear_error();
      throw std::invalid_argument(ca_file + ": cannot read it as certificates in PEM form");
    }
    SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
    SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
    SSL_CTX_set_mode(context.get(), SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    session_.reset(SSL_new(context.get()));
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session_.get()), host.c_str()) != 1) {
      SSL_set1_host(session_.get(), host.c_str());
      SSL_set_tlsext_host_name(session_.get(), host.c_str());
    }
    SSL_set_bio(session_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    SSL_set_connect_state(session_.get());
  }

  /// Takes all of `clear` once the handshake is done, and adds what must be sent to `sealed`.
  void encrypt(std::string& clear, std::string& sealed) {
    ERR_clear_error();
    std::size_t size = 0;
    if (succeeds(SSL_do_handshake(session_.get())) && !clear.empty() &&
        succeeds(SSL_write_ex(session_.get(), clear.data(), clear.size(), &size))) {
      clear.erase(0, size);
    }
    std::array<char, 16384> block;
    while (BIO_read_ex(SSL_get_wbio(session_.get()), block.data(), block.size(), &size) == 1) {
      sealed.append(block.data(), size);
    }
  }

  void decrypt(std::string_view sealed, std::string& clear) {
    ERR_clear_error();
    std::size_t size = 0;
    BIO_write_ex(SSL_get_rbio(session_.get()), sealed.data(), sealed.size(), &size);
    std::array<char, 16384> block;
    while (succeeds(SSL_read_ex(session_.get(), block.data(), block.size(), &size))) {
      clear.append(block.data(), size);
    }
  }

 private:
  /// False if it needs more from the server, or that has closed, as the socket will then tell.
  bool succeeds(int result) const {
    const int error = SSL_get_error(session_.get(), result);
    if (error == SSL_ERROR_NONE || error == SSL_ERROR_WANT_READ || error == SSL_ERROR_ZERO_RETURN) {
      return error == SSL_ERROR_NONE;
    }
    const long verdict = SSL_get_verify_result(session_.get());
    const char* reason = ERR_reason_error_string(ERR_get_error());
    if (verdict != X509_V_OK) {
      throw Error("the certificate of " + address_ +
                  " is not trusted: " + X509_verify_cert_error_string(verdict));
    }
    const bool is_established = SSL_is_init_finished(session_.get()) == 1;
    throw Error("TLS with " + address_ + " failed: " + (reason != nullptr ? reason : "no reason") +
                    (is_established ? "" : "; check that the server has TLS"),
                is_established);
  }

  std::string address_;
  std::unique_ptr<SSL, void (*)(SSL*)> session_{nullptr, &SSL_free};
};

}  // namespace throng::client
