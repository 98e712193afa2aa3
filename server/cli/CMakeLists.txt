add_executable(throng
  bake.cpp bot.cpp bots.cpp check.cpp command.cpp command_line.cpp connecting.cpp ctl.cpp
  describe.cpp generate.cpp graph.cpp init.cpp json_object.cpp layer_picture.cpp loading.cpp main.cpp
  output.cpp path.cpp plot.cpp replay.cpp replies.cpp run.cpp serve.cpp serve_flags.cpp
  serve_start.cpp server_log.cpp stop_signals.cpp test.cpp trace.cpp watch.cpp world_source.cpp)
target_link_libraries(throng PRIVATE
  throng::client throng_authoring throng_nav throng_net throng_scenario
  CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog)
set_target_properties(throng PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Optimising CLI11 takes longer than it could ever save.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
