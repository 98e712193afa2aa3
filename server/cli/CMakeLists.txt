add_executable(throng
  bake.cpp bot.cpp bots.cpp check.cpp cluster.cpp cluster_flags.cpp cluster_logs.cpp command.cpp
  command_line.cpp connecting.cpp csv_row.cpp ctl.cpp debug_json.cpp debug_text.cpp describe.cpp
  generate.cpp graph.cpp init.cpp json_object.cpp layer_picture.cpp listening.cpp loading.cpp
  main.cpp moments.cpp opened_log.cpp output.cpp path.cpp plot.cpp replay.cpp replay_cut.cpp
  replay_diff.cpp replay_export.cpp replay_find.cpp replay_fork.cpp replay_inspect.cpp
  replay_serve.cpp replay_why.cpp replies.cpp run.cpp serve.cpp serve_flags.cpp serve_start.cpp
  server_log.cpp stop_signals.cpp test.cpp trace.cpp watch.cpp worker.cpp world_source.cpp)
target_link_libraries(throng PRIVATE
  throng::client throng_authoring throng_cluster throng_nav throng_scenario
  CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog)
set_target_properties(throng PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Optimising CLI11 takes longer than it could ever save.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
