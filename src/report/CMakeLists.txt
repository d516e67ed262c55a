# What only the command line writes. The words are part of the library.
add_library(goldrast_reports STATIC html.cpp json.cpp junit.cpp)
goldrast_embed(goldrast_reports report_page.inc . page.html)
goldrast_optimize_lightly(goldrast_reports)
target_include_directories(goldrast_reports PUBLIC ..)
target_link_libraries(goldrast_reports
  PUBLIC goldrast goldrast_options fmt::fmt nlohmann_json::nlohmann_json)
