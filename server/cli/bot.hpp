/// One made-up player on a connection of its own: it walks, strikes what comes near, and times the
/// server's answers.
#pragma once

#include <deque>
#include <random>
#include <throng/client.hpp>

#include "core/vec.hpp"

namespace throng::cli {

/// What all the bots of a run do.
struct BotPlan {
  /// Its `around` is left to each bot.
  v1::Subscribe view;
  float view_radius_m = 40;
  std::string faction = "players";
  /// They keep within this square.
  Vec2 low;
  Vec2 high;
  /// Of the server's clock, which they keep up with.
  float speed = 1;
  float moves_per_s = 5;
  float damage = 10;
};

/// What all of them have met with.
struct BotTally {
  /// From the sending of a batch to its acknowledgement, and to the first snapshot that shows it.
  std::vector<float> acknowledged_ms;
  std::vector<float> shown_ms;
  std::uint64_t commands = 0;
  std::uint64_t refused = 0;
  std::uint64_t blows = 0;
  std::uint64_t reconnections = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
  /// Sums over the times that a bot has looked about.
  std::uint64_t looks = 0;
  std::uint64_t entities_seen = 0;
  std::uint64_t npcs_seen = 0;
};

class Bot {
 public:
  using Clock = std::chrono::steady_clock;

  /// `key` is its actor's. An observer has none, and sees what that actor sees. `plan` and `tally`
  /// must outlive it.
  Bot(client::Options options, std::string key, const BotPlan& plan, BotTally& tally,
      std::uint64_t seed);

  /// Does what is due. Throws an InputError if the server will not have its actor.
  void act(Clock::time_point now, bool has_input);
  /// Stops, and takes its actor out of the world.
  void leave();

  bool is_playing() const { return is_playing_; }
  /// How many ticks its snapshots have spanned.
  std::uint64_t ticks_seen() const { return ticks_seen_; }
  client::Client& client() { return *client_; }

 private:
  /// To the zone in `options_`.
  void connect();
  Vec3 random_point(Vec2 low, Vec2 high);
  void find_ground();
  void find_way(Vec3 goal);
  void walk(float seconds);
  /// Now and then. It returns the nearest that it could hurt, if one is in reach.
  const client::Entity* look_about(Clock::time_point now);
  void send_move(Clock::time_point now);
  void on_results(const v1::Acknowledgement& answer, Clock::time_point sent_at);
  void on_snapshot(std::uint64_t tick);
  void count_bytes();

  const BotPlan& plan_;
  BotTally& tally_;
  std::string key_;
  bool is_spectator_;
  client::Options options_;
  std::unique_ptr<client::Client> client_;
  std::mt19937_64 random_;

  std::optional<Vec3> position_;
  /// In a cluster: whether its actor has gone to another zone, and then its id until it is there.
  bool must_move_ = false;
  std::uint64_t travelling_id_ = 0;
  Clock::time_point set_out_at_;
  /// The rest of its way.
  std::deque<Vec3> way_;
  bool is_asking_ = false;
  bool is_playing_ = false;
  bool has_left_ = false;
  Clock::time_point next_move_;
  Clock::time_point next_look_;
  Clock::time_point polled_at_;

  /// The tick that applied each batch that no snapshot has shown yet, and when it was sent.
  std::deque<std::pair<std::uint64_t, Clock::time_point>> unshown_;
  std::uint64_t tick_ = 0;
  std::uint64_t ticks_seen_ = 0;
  /// Of the present connection: what the tally already has.
  std::uint64_t counted_sent_ = 0;
  std::uint64_t counted_received_ = 0;
};

}  // namespace throng::cli
