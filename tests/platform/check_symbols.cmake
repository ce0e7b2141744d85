# cmake -DNM=nm -DOBJECTS=... -DOWN=REGEX -P check_symbols.cmake
# Fails if an object runs code before main, or offers the linker a function whose name does not match OWN: the linker
# could pick that copy, with its wide instructions, for code that has to run on any CPU.
execute_process(COMMAND ${NM} --demangle --defined-only ${OBJECTS} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES "vantage::")
  message(FATAL_ERROR "${NM} lists none of the library's symbols in ${OBJECTS}")
endif()

string(REGEX MATCHALL "(_GLOBAL__sub_I|guard variable for|_ZGV)[^\n]*" initialisers "${symbols}")
if(initialisers)
  list(JOIN initialisers "\n" initialisers)
  message(SEND_ERROR "Static data that is initialised at run time:\n${initialisers}")
endif()

# Brackets would upset CMake's lists.
string(REGEX REPLACE "[][]" "|" symbols "${symbols}")
string(REGEX MATCHALL "[0-9a-f]+ [TW] [^\n]*" shared "${symbols}")
list(FILTER shared EXCLUDE REGEX "${OWN}|__clang_call_terminate")
if(shared)
  list(JOIN shared "\n" shared)
  message(SEND_ERROR "Functions that other objects may share:\n${shared}")
endif()
