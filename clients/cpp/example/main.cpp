// Walks a player east for five seconds, and tells what it sees.
#include <iostream>

#include <throng/client.hpp>

int main(int argc, char** argv) try {
  namespace v1 = throng::v1;
  throng::client::Client client(
      {.address = argc > 1 ? argv[1] : "127.0.0.1:7420", .name = "example"});
  client.on_event = [](const throng::client::Event& event) {
    std::cout << "event " << event.number << ": " << v1::EventKind_Name(event.body.kind()) << "\n";
  };
  client.listen();

  v1::Subscribe view;
  view.set_encoding(v1::ENCODING_PACKED);
  view.add_around()->mutable_entity()->set_key("ada");
  view.mutable_around(0)->set_radius(40);
  client.subscribe(view);

  for (int step = 0; step < 50; ++step) {
    v1::Command move;
    move.mutable_set_actor()->set_key("ada");
    move.mutable_set_actor()->mutable_position()->set_x(0.3F * static_cast<float>(step));
    client.send({move});
    client.poll_for(std::chrono::milliseconds(100));
  }
  std::cout << "ada sees " << client.mirror().entities().size() << " entities\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
