throng_test(structure SOURCES structure_test.cpp)
