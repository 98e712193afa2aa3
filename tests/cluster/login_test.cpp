#include <csignal>

#include "cluster/nats_operator.hpp"
#include "cluster/rig.hpp"
#include "support/catch.hpp"

namespace throng::test {

TEST_CASE("a worker reaches NATS by TLS, with a certificate and a password") {
  const ScratchFolder folder;
  const std::string certificate = folder.path("cert.pem");
  const std::string key = folder.path("key.pem");
  const std::string make =
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1 "
      "-addext subjectAltName=IP:127.0.0.1 -days 2 -out '" +
      certificate + "' -keyout '" + key + "' 2>/dev/null";
  REQUIRE(std::system(make.c_str()) == 0);
  Rig rig({}, 1,
          "authorization { user: zone, password: s3cret }\ntls { cert_file: '" + certificate +
              "', key_file: '" + key + "', ca_file: '" + certificate + "', verify: true }");
  const Arguments tls{"--nats-ca", certificate, "--nats-cert", certificate, "--nats-key", key};

  const Outcome refused =
      run_throng(rig.serve(tls), {{"THRONG_NATS_USER=zone", "THRONG_NATS_PASSWORD=gu3ss"}});
  CHECK(refused.code == 3);
  CHECK_THAT(refused.err, contains("THRONG_NATS_") && !contains("gu3ss"));
  const Launch user{{"THRONG_NATS_USER=zone", "THRONG_NATS_PASSWORD=s3cret"}};
  CHECK_THAT(run_throng(rig.serve(), user).err, contains("--nats-"));

  Program& worker = rig.add_worker(tls, user);
  worker.wait_for("leading the zone");
  CHECK_THAT(worker.stop(SIGTERM).err, contains("drained") && !contains("s3cret"));
}

TEST_CASE("a worker logs in to NATS with a token") {
  Rig rig({}, 1, "authorization { token: s3cret }");
  const Outcome refused = run_throng(rig.serve(), {{"THRONG_NATS_TOKEN=gu3ss"}});
  CHECK(refused.code == 3);
  CHECK_THAT(refused.err, contains("THRONG_NATS_") && !contains("gu3ss"));

  Program& worker = rig.add_worker({}, {{"THRONG_NATS_TOKEN=s3cret"}});
  worker.wait_for("leading the zone");
  CHECK_THAT(worker.stop(SIGTERM).err, contains("drained") && !contains("s3cret"));
}

TEST_CASE("a worker and the debugger log in to NATS with a credentials file") {
  const NatsOperator owner = make_nats_operator();
  Rig rig({.grid = "[1, 1]"}, 1, owner.settings);
  const auto serve_with = [&](const std::string& path) {
    return run_throng(rig.serve({"--nats-credentials", path}));
  };
  const Outcome stranger =
      serve_with(rig.folder.write("stranger.creds", make_nats_operator().credentials));
  CHECK(stranger.code == 3);
  CHECK_THAT(stranger.err, contains("--nats-"));
  CHECK_THAT(serve_with(rig.folder.path("absent.creds")).err, contains("absent.creds"));
  CHECK_THAT(serve_with(rig.folder.write("empty.creds", "")).err, contains("--nats-"));

  const std::string path = rig.folder.write("user.creds", owner.credentials);
  Program& worker = rig.add_worker({"--nats-credentials", path});
  worker.wait_for("leading the zone");
  REQUIRE(worker.stop(SIGTERM).code == 0);
  CHECK(run_for_json(
            {"replay", "verify", rig.nats.urls(), "--zone", "0-0", "--nats-credentials", path})
            .flag("ok"));
}

TEST_CASE("a worker whose login is refused for a while says so, and then goes on") {
  Rig rig({.grid = "[1, 1]"}, 1, "authorization { token: s3cret }");
  const Launch token{{"THRONG_NATS_TOKEN=s3cret"}};
  Program& worker = rig.add_worker({}, token);
  worker.wait_for("leading the zone");
  const auto change_token = [&](const std::string& from, const std::string& to) {
    rig.nats.stop(0);
    rig.nats.edit_settings(0, from, to);
    rig.nats.start(0);
  };
  change_token("s3cret", "another");
  worker.wait_for("check the --nats-* flags");
  worker.wait_for("cannot collect letters: ");
  change_token("another", "s3cret");
  const auto tick = [&] {
    const Outcome status = run_throng({"cluster", "status", rig.nats.urls(), "--json"}, token);
    return status.code == 0 ? Json(status.out).count("zones/0/tick") : 0;
  };
  std::uint64_t first = 0;
  rig.wait_until("a lease", [&] { return (first = tick()) > 0; });
  rig.wait_until("ticks", [&] { return tick() > first + 20; });
  const Outcome end = worker.stop(SIGTERM);
  CHECK(end.code == 0);
  CHECK_THAT(end.err, contains("drained") && !contains("s3cret"));
}

TEST_CASE("a worker does not join a NATS whose messages are too small") {
  const Rig rig({}, 1, "max_payload: 64KB");
  const Outcome refused = run_throng(rig.serve());
  CHECK(refused.code == 3);
  CHECK_THAT(refused.err, contains("65536 bytes; raise its max_payload"));
}

}  // namespace throng::test
