# Writes examples.cpp, a program that runs every ```cpp block of PAGES and fails if one of their asserts does.
#
# A block is the body of a function of its own, or a whole program if it has `int main()`. Its #include lines move to
# the top. <vantage/vantage.hpp>, the usual standard headers and `namespace vt = vantage` are always there.
# Comments on the lines just before a block, which readers do not see, change that:
#
#   <!-- continue -->      it goes on in the function of the block before
#   <!-- global -->        it lies at file scope, as a specialisation must
#   <!-- needs: glm -->    it is left out unless that package is in AVAILABLE
#   <!-- setup: code -->   this code, on any number of lines, comes first
cmake_minimum_required(VERSION 4.4)

# Splits the variable `text` at the first `mark`: what lay before goes to `head`, and `text` keeps what follows.
function(take_until mark head)
  string(FIND "${text}" "${mark}" at ${ARGN})
  if(at EQUAL -1)
    message(FATAL_ERROR "${page}: a code block or comment is not closed")
  endif()
  string(LENGTH "${mark}" length)
  math(EXPR after "${at} + ${length}")
  string(SUBSTRING "${text}" 0 ${at} before)
  string(SUBSTRING "${text}" ${after} -1 rest)
  set(${head} "${before}" PARENT_SCOPE)
  set(text "${rest}" PARENT_SCOPE)
endfunction()

# Reads the comments at the end of `text`.
function(read_comments text)
  set(placement function PARENT_SCOPE)
  set(setup "" PARENT_SCOPE)
  set(wanted TRUE PARENT_SCOPE)
  while(text MATCHES "-->[ \n]*$")
    take_until("<!--" before REVERSE)
    take_until("-->" comment)
    string(STRIP "${comment}" comment)
    if(comment MATCHES "^(continue|global)$")
      set(placement ${comment} PARENT_SCOPE)
    elseif(comment MATCHES "^needs: *(.*)")
      if(NOT CMAKE_MATCH_1 IN_LIST AVAILABLE)
        set(wanted FALSE PARENT_SCOPE)
      endif()
    elseif(comment MATCHES "^setup:(.*)")
      set(setup "${CMAKE_MATCH_1}\n" PARENT_SCOPE)
    endif()
    set(text "${before}")
  endwhile()
endfunction()

set(includes "")
foreach(header algorithm array cassert cmath cstdint cstdio limits span vector vantage/vantage.hpp)
  string(APPEND includes "#include <${header}>\n")
endforeach()
set(definitions "")
set(runs "")
set(closing "")
set(count 0)

foreach(page IN LISTS PAGES)
  file(READ ${page} text)
  get_filename_component(page_name ${page} NAME)
  set(line 1)
  while(text MATCHES "```cpp\n")
    take_until("```cpp\n" prose)
    take_until("```" block)
    string(REGEX REPLACE "[^\n]" "" prose_lines "${prose}\n")
    string(REGEX REPLACE "[^\n]" "" block_lines "${block}")
    string(LENGTH "${prose_lines}" prose_lines)
    string(LENGTH "${block_lines}" block_lines)
    math(EXPR first_line "${line} + ${prose_lines}")
    math(EXPR line "${first_line} + ${block_lines}")

    read_comments("${prose}")
    if(NOT wanted)
      continue()
    endif()
    set(code "${setup}#line ${first_line} \"${page}\"\n${block}")
    string(REGEX MATCHALL "#include *<[^>]*>" found "${code}")
    list(JOIN found "\n" found)
    string(APPEND includes "${found}\n")
    string(REGEX REPLACE "#include *<[^>]*>" "" code "${code}")

    if(placement STREQUAL "continue")
      string(APPEND definitions "${code}")
      continue()
    endif()
    string(APPEND definitions "${closing}")
    set(closing "")
    if(placement STREQUAL "global")
      string(APPEND definitions "${code}")
      continue()
    endif()
    math(EXPR count "${count} + 1")
    if(code MATCHES "int main\\(\\)")
      # Only the real main may end without a return.
      string(REGEX REPLACE "}[ \n]*$" "return 0; }\n" code "${code}")
      string(APPEND definitions "namespace example_${count} {\n${code}}\n")
    else()
      string(APPEND definitions "namespace example_${count} { int main() {\n${code}")
      set(closing "return 0; } }\n")
    endif()
    string(APPEND runs "  std::puts(\"${page_name}:${first_line}\");\n  if (example_${count}::main() != 0) return 1;\n")
  endwhile()
endforeach()

if(count EQUAL 0)
  message(FATAL_ERROR "The manual has no examples")
endif()
file(WRITE examples.cpp
  "#undef NDEBUG\n${includes}namespace vt = vantage;\n${definitions}${closing}int main() {\n${runs}}\n")
