# Sets vantage_tools to the folder where scripts/toolchains.sh keeps its conda-forge environments.
if("$ENV{VANTAGE_TOOLS}" STREQUAL "")
  set(vantage_tools "$ENV{HOME}/.cache/vantage")
else()
  set(vantage_tools "$ENV{VANTAGE_TOOLS}")
endif()
