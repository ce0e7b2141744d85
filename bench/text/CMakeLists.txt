# The gate and the scenes can each be built alone, so whichever comes first adds this folder.
find_path(VANTAGE_UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

add_library(vantage_text STATIC printable.cpp)
target_compile_features(vantage_text PUBLIC cxx_std_23)
target_include_directories(vantage_text PUBLIC ..)
target_include_directories(vantage_text SYSTEM PRIVATE ${VANTAGE_UTFCPP_INCLUDE_DIR})
# Optimising std::format would take most of the time to compile.
target_compile_options(vantage_text PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
if(COMMAND vantage_warnings)
  vantage_warnings(vantage_text)
endif()
