weightroom_library(assets)
target_link_libraries(assets PUBLIC engine)
