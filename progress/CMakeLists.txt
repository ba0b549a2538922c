find_package(SQLite3 REQUIRED)

weightroom_library(progress)
target_link_libraries(progress PRIVATE SQLite::SQLite3)
