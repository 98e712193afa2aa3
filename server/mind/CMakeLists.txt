throng_library(mind
  SOURCES action.cpp brain_reader.cpp decide.cpp library_reader.cpp machine.cpp movement.cpp
          orders.cpp words.cpp
  PUBLIC throng_motion throng_tactics)
