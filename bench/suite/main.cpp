#include "suite/harness/program.hpp"

int main(int argc, char** argv) { return vantage::bench::run_program(argc, argv); }
