/// One worker's lease, and its view of the others, kept up by a thread of their own. A lease only
/// says who should try to lead: what keeps out a second leader is the zone's log.
#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "cluster/roll.hpp"
#include "core/function_ref.hpp"
#include "net/cluster_board.hpp"

namespace throng::cluster {

class Leases {
 public:
  /// It keeps `board` up to date.
  Leases(const Site& site, v1::ClusterCharter charter, const v1::Worker& self,
         std::chrono::milliseconds period, net::ClusterBoard& board, Warn warn);
  /// Gives up all that it holds.
  ~Leases();

  std::uint64_t holder() const { return holder_; }
  std::chrono::milliseconds period() const { return period_; }

  /// Briefly, and not at all until it has read the bucket once.
  void look(FunctionRef<void(const Roll&)> visit) const;

  /// False if another has changed the lease since that revision, or NATS does not answer.
  bool claim(const std::string& zone, std::uint64_t revision);
  /// Without waiting for it to lapse, if NATS answers.
  void release();
  /// Throws ZoneLost if another has taken the zone that it claimed.
  void require_held() const {
    if (is_lost_) {
      throw ZoneLost("another worker has taken its lease");
    }
  }

  /// What its next renewals say.
  void report_leading(std::uint64_t content_key, Tick tick);
  void report_following(const std::map<std::string, Tick>& zones);

 private:
  void keep(const std::stop_token& stop);
  void renew();
  void read();
  /// These two need `writing_`.
  bool write_zone(const v1::Lease& lease);
  std::optional<std::uint64_t> write(const std::string& key, const v1::Lease& lease, After after);

  Stream bucket_;
  v1::ClusterCharter charter_;
  std::uint64_t holder_;
  std::chrono::milliseconds period_;
  net::ClusterBoard& board_;
  Warn warn_;

  /// Held across requests.
  std::mutex writing_;
  std::string zone_;
  std::uint64_t revision_ = 0;
  std::atomic<bool> is_lost_ = false;

  mutable std::mutex mutex_;
  v1::Lease own_;
  bool has_news_ = true;
  Roll roll_;
  bool has_read_ = false;
  /// Its own writes are noted ahead of this.
  std::uint64_t read_up_to_ = 0;

  std::jthread thread_;
};

}  // namespace throng::cluster
