add_executable(throng_bench battle.cpp crowd.cpp grids.cpp load.cpp main.cpp minds.cpp mmo.cpp
                            ours.cpp paths.cpp peer.cpp replay.cpp stream.cpp traffic.cpp
                            walk.cpp world.cpp zone.cpp)
target_link_libraries(throng_bench PRIVATE throng::client throng_sim throng_test_nats
                                           throng_test_scenario recast::DetourCrowd
                                           recast::Detour)
set_target_properties(throng_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
