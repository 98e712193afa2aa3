#include "core/error.hpp"
#include "net/live_world.hpp"
#include "support/catch.hpp"

namespace throng::net {
namespace {

Tokens tokens_in(const std::string& text) {
  const test::ScratchFolder folder;
  Tokens tokens;
  tokens.add_file(folder.write("tokens", text));
  return tokens;
}

}  // namespace

TEST_CASE("a token grants its role and those below, and nothing else grants any") {
  test::LiveWorld live({.tokens = tokens_in("\xEF\xBB\xBF# ours\r\nobserver eye\r\n\r\ngame: old # "
                                            "until May\r\ngame new\r\nadmin key\r\n")});
  const auto role_for = [&](const std::string& hello) {
    return test::RawClient(live.address()).greet(test::from_text<v1::Hello>(hello)).role();
  };
  CHECK(role_for("token: 'eye'") == v1::ROLE_OBSERVER);
  CHECK(role_for("token: 'old'") == v1::ROLE_GAME);
  CHECK(role_for("token: 'new'") == v1::ROLE_GAME);
  CHECK(role_for("token: 'key'") == v1::ROLE_ADMIN);
  CHECK(role_for("token: 'key' role: ROLE_OBSERVER") == v1::ROLE_OBSERVER);
  CHECK_THROWS_WITH(role_for(""), contains("needs a token"));
  CHECK_THROWS_WITH(role_for("token: 'keys-guess'"), contains("is wrong"));
  CHECK_THROWS_WITH(role_for("token: 'eye' role: ROLE_GAME"), contains("of the role observer"));
  CHECK_THAT(live.notices(), !contains("keys-guess"));

  const auto game = live.connect("token: 'new' name: 'realm'");
  const auto observer = live.connect("token: 'eye' name: 'realm'");
  observer->send_batch(std::vector{test::despawn("ox")});
  CHECK(observer->next_refusal().code() == v1::REFUSAL_CODE_UNAUTHORISED);
  CHECK(game->sync().empty());
  CHECK(live.tick().commands.empty());
}

TEST_CASE("a faulty file of tokens is refused by its line, with no token quoted") {
  CHECK_THROWS_WITH(tokens_in("s3cret"),
                    contains("tokens:1: write observer") && !contains("s3cret"));
  CHECK_THROWS_WITH(tokens_in("\ngame s3cret s3cret"), contains("tokens:2") && !contains("s3cret"));
  CHECK_THROWS_WITH(tokens_in("game s3cret\nadmin s3cret"),
                    contains("tokens:2: the role game has the same") && !contains("s3cret"));
  CHECK_THROWS_WITH(tokens_in("game s3cret\xC3\xA9"), contains("ASCII") && !contains("s3cret"));
  CHECK_THROWS_WITH(tokens_in("# s3cret"), contains("holds no token") && !contains("s3cret"));
}

TEST_CASE("with no tokens neither port may be one that other machines reach") {
  const Address any{"0.0.0.0", 0};
  CHECK_THROWS_WITH(Server(ServerOptions{{any}}),
                    contains("--listen") && contains("--open-to-anyone"));
  CHECK_THROWS_WITH(Server(ServerOptions{{{"127.0.0.1", 0}, any}}),
                    contains("--http") && contains("--open-to-anyone"));
}

TEST_CASE("a WebSocket is for this server's own pages and names, and those that are allowed") {
  const WebGuard guard{{"https://Tools.example"}, {"npcs.example"}};
  for (const char* host : {"localhost:7421", "LOCALHOST", "127.0.0.1:7421", "[::1]:7421", "[::1]",
                           "npcs.example:443"}) {
    CAPTURE(host);
    CHECK(guard.objection_to(host, std::nullopt).empty());
    CHECK(guard.objection_to(host, std::string("http://") + host).empty());
    CHECK(guard.objection_to(host, "https://tools.example").empty());
  }
  for (const char* host :
       {"rebound.example:7421", "localhost.rebound.example", "127.0.0.1.rebound.example", ""}) {
    CHECK_THAT(guard.objection_to(host, std::string("http://") + host), contains("--allow-host"));
  }
  for (const char* origin : {"https://stray.example", "http://localhost:3000", "null", "",
                             "https://tools.example.stray.example"}) {
    CHECK_THAT(guard.objection_to("localhost:7421", origin), contains("--allow-origin"));
  }
  CHECK_THROWS_AS(check_origin("https://tools.example/"), InputError);
  CHECK_THROWS_AS(check_host("npcs.example:443"), InputError);
}

}  // namespace throng::net
