find_package(ICU REQUIRED COMPONENTS uc)
find_package(SQLite3 REQUIRED)

weightroom_library(progress)
target_link_libraries(progress PRIVATE ICU::uc SQLite::SQLite3)
